"""The one random stream that every function draws from, as in an R session."""

import contextlib
import functools
import os
import re
import secrets
import threading
from collections.abc import Callable, Iterator
from contextvars import ContextVar

import numpy as np
from numpy.typing import NDArray

from rstyle.declarations import declare
from rstyle.runtime.arguments import match_arg, one_integer
from rstyle.runtime.docstrings import shares_arguments
from rstyle.runtime.warnings import warn
from rstyle.values.arrays import Vector

# Few enough words to stay in the processor's cache.
WORDS_PER_STEP = 1 << 15

# R's codes for its default generators, and for those with the sampler of before R 3.6.
_DEFAULT_KINDS, _ROUNDING_KINDS = 10403, 403
_KEY_WORDS = 624
_WARM_UP_STEPS = 51
_LARGEST_SEED = 2**31 - 1
_WORD_SCALE = 2.0**-32
# R keeps uniforms inside (0, 1). This is what it gives for a word of zero.
_SMALLEST_UNIFORM = 0.5 * 2.328306437080797e-10

# Step k of x -> 69069 x + 1 (mod 2^32) is multiplier[k] x + increment[k].
_POWERS = np.cumprod(np.r_[1, np.full(_WARM_UP_STEPS + _KEY_WORDS, 69069)], dtype=np.uint32)
_MULTIPLIERS = _POWERS[1:][_WARM_UP_STEPS:]
_INCREMENTS = np.cumsum(_POWERS[:-1], dtype=np.uint32)[_WARM_UP_STEPS:]


class Stream:
    """The 32-bit words of R's Mersenne Twister.

    Rejection sampling cannot know how many words it needs, so a reader may `peek` at more than it
    will use, and then `skip` those that it did.

    Attributes:
        rounding: Whether indices are drawn as they were before R 3.6.
        changes: How often the stream has moved, which shows whether some code draws from it.
    """

    def __init__(self, seed: int) -> None:
        self.rounding = False
        self.changes = 0
        self._twister = np.random.MT19937(0)
        self.restart(seed)

    def restart(self, seed: int) -> None:
        """Go to the state that R's `set.seed(seed)` gives."""
        self._go_to(_MULTIPLIERS * np.uint32(seed % 2**32) + _INCREMENTS, _KEY_WORDS)

    def resume(self, saved: NDArray[np.int64]) -> None:
        """Go to the state in R's `.Random.seed`: the kinds of generator, a position and a key."""
        is_ours = len(saved) == _KEY_WORDS + 2 and saved[0] in (_ROUNDING_KINDS, _DEFAULT_KINDS)
        if not (is_ours and 0 < saved[1] <= _KEY_WORDS):
            warn("the saved random stream is of another kind than R's default, and is not resumed")
            return
        self.rounding = bool(saved[0] == _ROUNDING_KINDS)
        self._go_to(saved[2:].astype(np.uint32), int(saved[1]))

    def _go_to(self, key: NDArray[np.uint32], position: int) -> None:
        self._twister.state = {"bit_generator": "MT19937", "state": {"key": key, "pos": position}}
        self._ahead: NDArray[np.int64] = np.empty(0, np.int64)
        self.changes += 1

    def peek(self, count: int) -> NDArray[np.int64]:
        """The next `count` words, which stay in the stream."""
        missing = count - len(self._ahead)
        if missing > 0:
            more = self._twister.random_raw(max(missing, _KEY_WORDS)).view(np.int64)
            self._ahead = np.concatenate([self._ahead, more]) if len(self._ahead) else more
        return self._ahead[:count]

    def peek_for(self, draws: int) -> NDArray[np.int64]:
        """Peek at a step's worth of words, or at about enough for so many draws by rejection."""
        return self.peek(min(2 * draws + 16, WORDS_PER_STEP))

    def skip(self, count: int) -> None:
        """Use up `count` of the words that were peeked at."""
        self.changes += 1
        rest = self._ahead[count:]
        self._ahead = rest if len(rest) else rest.copy()  # An empty view would pin its whole block.

    def twister(self) -> NDArray[np.int64]:
        """A key and then a position in it, from which a kernel can make the next words itself."""
        # Any 624 words in a row are a key, once the twister's final scrambling is undone.
        key = self.peek(_KEY_WORDS).copy()
        key ^= key >> 18
        key ^= (key << 15) & 0xEFC60000
        scrambled = key
        for _ in range(4):
            key = scrambled ^ ((key << 7) & 0x9D2C5680)
        return np.append(key ^ (key >> 11) ^ (key >> 22), 0)

    def follow(self, twister: NDArray[np.int64]) -> None:
        """Go to where a kernel left such a `twister`. Its position may be past the key's end."""
        position = min(int(twister[-1]), _KEY_WORDS)
        self._go_to(twister[:-1].astype(np.uint32), position)
        self._twister.random_raw(int(twister[-1]) - position, output=False)

    def uniforms(self, count: int) -> NDArray[np.float64]:
        """Draw `count` numbers between 0 and 1, one word each."""
        values = np.empty(count)
        for start in range(0, count, WORDS_PER_STEP):
            step = values[start : start + WORDS_PER_STEP]
            as_uniforms(self.peek(len(step)), out=step)
            self.skip(len(step))
        return values


def as_uniforms(
    words: NDArray[np.int64], out: NDArray[np.float64] | None = None
) -> NDArray[np.float64]:
    """The number between 0 and 1 that R makes of each word."""
    values: NDArray[np.float64] = np.multiply(words, _WORD_SCALE, out=out)
    np.maximum(values, _SMALLEST_UNIFORM, out=values)
    return values


class SealedStreamError(BaseException):
    """A draw inside `sealed`. Like Ctrl-C, it passes through a user's `except Exception`."""


_stream = Stream(secrets.randbits(32))
_lock = threading.RLock()
_is_sealed = ContextVar("is_sealed", default=False)
_side_stream: ContextVar[Callable[[], Stream] | None] = ContextVar("side_stream", default=None)

if hasattr(os, "register_at_fork"):
    # A child must not inherit a half-made draw, nor a lock held by a thread that it lacks.
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


@contextlib.contextmanager
def held() -> Iterator[Stream]:
    """The session's stream, for a run of draws that no other thread may come between."""
    if _is_sealed.get():
        raise SealedStreamError
    if (side := _side_stream.get()) is not None:
        yield side()
    else:
        with _lock:
            yield _stream


@contextlib.contextmanager
def side_stream(seed: int, rounding: bool) -> Iterator[None]:
    """Give this thread's draws a stream of their own, which starts as after `set.seed(seed)`."""

    @functools.cache  # Most work never draws, and so need not pay for the seeding.
    def stream() -> Stream:
        started = Stream(seed)
        started.rounding = rounding
        return started

    token = _side_stream.set(stream)
    try:
        yield
    finally:
        _side_stream.reset(token)


@contextlib.contextmanager
def sealed() -> Iterator[None]:
    """Make this thread's draws raise `SealedStreamError`, for work that runs out of R's order."""
    token = _is_sealed.set(True)
    try:
        yield
    finally:
        _is_sealed.reset(token)


def changes() -> int:
    """A number that grows whenever the stream moves."""
    side = _side_stream.get()
    return (side() if side else _stream).changes


def uniforms(count: int) -> NDArray[np.float64]:
    """The draws of R's `runif(count)`."""
    with held() as stream:
        return stream.uniforms(count)


@declare("base", visible=False)
def set_seed(
    seed: int | None,
    kind: str | None = None,
    normal_kind: str | None = None,
    sample_kind: str | None = None,
) -> None:
    """Start the random stream where R's `set.seed` does.

    Args:
        seed: A whole number, or None for an unpredictable start.
        kind: Only R's default, "Mersenne-Twister".
        normal_kind: Only R's default, "Inversion".
        sample_kind: "Rounding" samples as R did before version 3.6, and "Rejection" as it does
            now. As in R, the choice lasts until it is changed.

    Examples:
        >>> set_seed(1)
        >>> sample(10).tolist()
        [9, 4, 7, 1, 2, 5, 3, 10, 6, 8]
        >>> set_seed(1, sample_kind="Rounding")
        >>> sample(10).tolist()
        [3, 4, 5, 7, 2, 8, 9, 6, 10, 1]
        >>> set_seed(1, sample_kind="default")
    """
    if seed is None:
        start = secrets.randbits(32)
    else:
        start = one_integer(seed, "seed", at_least=-_LARGEST_SEED, at_most=_LARGEST_SEED)
    with held() as stream:
        RNGkind(kind, normal_kind, sample_kind)
        stream.restart(start)


@declare("base", visible=False, visible_if=lambda call: not call.arguments)
@shares_arguments(set_seed)
def RNGkind(
    kind: str | None = None, normal_kind: str | None = None, sample_kind: str | None = None
) -> Vector:
    """Choose how `sample` draws. The arguments are those of `set_seed`.

    Returns:
        The three kinds that were in use before the call.

    Examples:
        >>> RNGkind()
        [1] "Mersenne-Twister" "Inversion"        "Rejection"
    """
    if kind is not None:
        match_arg(kind, ["Mersenne-Twister", "default"], "kind")
    if normal_kind is not None:
        match_arg(normal_kind, ["Inversion", "default"], "normal_kind")
    with held() as stream:
        before = ["Mersenne-Twister", "Inversion", "Rounding" if stream.rounding else "Rejection"]
        if sample_kind is not None:
            chosen = match_arg(sample_kind, ["Rejection", "Rounding", "default"], "sample_kind")
            stream.rounding = chosen == "Rounding"
    return Vector(before)


@declare("base", visible=False)
def RNGversion(vstr: str) -> Vector:
    """Make `sample` draw as in the version `vstr` of R, from 1.7 on. Returns as `RNGkind` does.

    Examples:
        >>> before = RNGversion("3.5.2")
        >>> RNGversion("4.0.0").rloc[3]
        'Rounding'
    """
    version = tuple(map(int, re.findall(r"\d+", str(vstr))[:2]))
    if len(version) < 2 or version < (1, 7):
        raise ValueError(f'vstr must be a version from "1.7.0" on, not {vstr!r}')
    return RNGkind(sample_kind="Rounding" if version < (3, 6) else "Rejection")
