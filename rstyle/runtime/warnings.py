"""Warnings that point at the user's own line."""

import contextlib
import functools
import sys
import warnings
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from types import FrameType

Deferred = list[tuple[str, type[Warning]]]
Listener = Callable[[object], bool]

_deferred: ContextVar[Deferred | None] = ContextVar("deferred", default=None)
_listeners: ContextVar[tuple[Listener, ...]] = ContextVar("listeners", default=())


class RWarning(UserWarning):
    """A warning that R gives too, and that `tryCatch` therefore catches. Others are advice."""


class DiffersFromRWarning(UserWarning):
    """rstyle's numbers differ from R's here on purpose, because R's are wrong.

    Examples:
        >>> import warnings
        >>> with warnings.catch_warnings():
        ...     warnings.simplefilter("ignore", DiffersFromRWarning)
    """


def is_ours(frame: FrameType) -> bool:
    """Whether the frame runs rstyle's code rather than the user's."""
    return str(frame.f_globals.get("__name__")).startswith("rstyle.")


@contextlib.contextmanager
def deferred() -> Iterator[Deferred]:
    """Collect this thread's calls of `warn`, for a worker to hand back to the user's thread."""
    collected: Deferred = []
    token = _deferred.set(collected)
    try:
        yield collected
    finally:
        _deferred.reset(token)


@contextlib.contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Offer `listener` each warning and message. It returns True to silence one, or raises."""
    token = _listeners.set((listener, *_listeners.get()))
    try:
        yield
    finally:
        _listeners.reset(token)


def is_silenced(signal: object) -> bool:
    """Offer a warning or a message to the listeners, from the innermost, until one silences it."""
    return any(listener(signal) for listener in _listeners.get())


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn from the nearest line outside rstyle, however deep the call is."""
    if (collected := _deferred.get()) is not None:
        collected.append((message, category))
        return
    if is_silenced(category(message)):
        return
    warnings.warn(message, category, stacklevel=_nearest_outside()[1])


def users_frame() -> FrameType:
    """The frame of the nearest line outside rstyle."""
    return _nearest_outside()[0]


def _nearest_outside() -> tuple[FrameType, int]:
    """That frame, and its level, which is 1 for the caller of this function."""
    frame, level = sys._getframe(1), 1
    # R's generics dispatch through a frame of functools.
    while frame.f_back and (is_ours(frame) or frame.f_globals is vars(functools)):
        frame, level = frame.f_back, level + 1
    return frame, level


def differs_from_r(reason: str) -> None:
    """Warn that R gives another result here, and say why."""
    warn(reason, DiffersFromRWarning)
