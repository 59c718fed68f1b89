"""numba's disk cache, such that a damaged or a full one costs a compilation and never an error."""

import contextlib
import pickle
import zlib
from collections.abc import Callable
from typing import Any

from numba.core import caching, config, serialize
from numba.core.runtime import rtsys


class _CheckedCode(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Stores a checksum with the machine code, because running damaged code would crash Python."""

    def reduce(self, compiled: Any) -> tuple[int, bytes]:
        stored = serialize.dumps(super().reduce(compiled))
        return zlib.crc32(stored), stored

    def rebuild(self, context: Any, entry: tuple[int, bytes]) -> Any:
        checksum, stored = entry
        if zlib.crc32(stored) != checksum:
            raise ValueError("the cached code is damaged")
        return super().rebuild(context, pickle.loads(stored))


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """The cache of one kernel, in the first of numba's usual folders that can be written to."""

    _impl_class = _CheckedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        # numba's own method first imports all that a compilation needs, a fifth of a later start.
        rtsys.initialize(context)
        try:
            compiled = self._load_overload(signature, context)
        except Exception:  # Unpickling damaged bytes can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None
        # A save that failed halfway can leave the index pointing at another signature's code.
        return compiled if compiled and compiled.signature.args == tuple(signature) else None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        # Saving also reads the index, which may be damaged and impossible to replace.
        with contextlib.suppress(Exception):
            super().save_overload(signature, compiled)


_BesideSource = getattr(caching, "InTreeCacheLocator", None) or caching._InTreeCacheLocator


class _ReadOnlyFolder(_BesideSource):  # type: ignore[misc, valid-type]
    def ensure_cache_path(self) -> None:
        """numba would pass over a folder that it cannot write to."""


class _InstalledCode(_CheckedCode):
    _locator_classes = (_ReadOnlyFolder,)


class _InstalledCache(_ForgivingCache):
    """What `rstyle compile` left beside the package, for users who may only read it."""

    _impl_class = _InstalledCode


class _UsersCache(_ForgivingCache):
    def load_overload(self, signature: Any, context: Any) -> Any:
        own = super().load_overload(signature, context)
        if own or config.CACHE_DIR:
            return own
        with contextlib.suppress(RuntimeError):  # The source is no file, as in a notebook.
            return _InstalledCache(self._py_func).load_overload(signature, context)


def cache_of(function: Callable[..., Any]) -> Any:
    """The cache of a kernel."""
    for kind in _UsersCache, _InstalledCache:
        with contextlib.suppress(RuntimeError):  # It found no folder that it can use.
            return kind(function)
    return caching.NullCache()
