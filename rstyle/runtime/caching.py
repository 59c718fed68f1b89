"""numba's disk cache, such that a damaged or a full one costs a compilation and never an error."""

import contextlib
import pickle
import zlib
from typing import Any

from numba.core import caching, serialize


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


class ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """The cache of one kernel."""

    _impl_class = _CheckedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            compiled = super().load_overload(signature, context)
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
