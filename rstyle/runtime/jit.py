"""How kernels are compiled and cached: the only module that sets numba's options.

Kernels live in a package's ``kernels/`` folder, and use only that folder, `rstyle.kernels` and this
module. They release the GIL and never allocate: Python passes in every work array, calls them in
bounded steps (see `rstyle.runtime.jobs`), and gets back a scalar at most. A kernel that returned a
tuple of arrays would turn Ctrl-C into a SystemError.
"""

import functools
import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import ArrayLike, DTypeLike, NDArray

from rstyle.runtime.caching import cache_of
from rstyle.runtime.compiling import listen_to_compiler

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath, because the order of operations decides R's results. `error_model` makes x / 0
# follow IEEE, as in R. `_nrt` is private to numba: turning its runtime off drops the atomic
# reference count from each array slice and argument, and makes any allocation a compile error.
# Nothing is called through a C pointer, and a wrapper for that would be a second copy to compile.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_SHARED_KERNELS = Path(__file__).parents[1] / "kernels"

# With NUMBA_DISABLE_JIT=1 kernels run as plain Python, for a debugger. Those that use `lanes`, as
# svm's do, exist only compiled.
INTERPRETED = bool(numba.config.DISABLE_JIT)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls: on first use, and then from numba's disk cache."""
    # numba names a cache file after the function, and watches only that function's own source
    # file. With the digest in the name, an edit to a callee in another file is a new kernel too.
    function.__qualname__ += "_" + _sources_digest(Path(inspect.getfile(function)).parent)
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    if not INTERPRETED:
        compiled._cache = cache_of(function)
    return cast(Function, compiled)


def subroutine(function: Function) -> Function:
    """Let kernels call a function. Called from Python, as tests may, it runs uncompiled."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Like `subroutine`, for a small function of a hot loop, which LLVM must always inline."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def spliced(function: Function) -> Function:
    """Like `subroutine`, for a function with one caller that mostly calls others.

    numba pastes its body into the caller. Compiled apart, it would make LLVM optimise all of its
    callees once more.
    """
    return cast(Function, numba.njit(inline="always", **_OPTIONS)(function))


def read_only(values: ArrayLike, dtype: DTypeLike) -> NDArray[Any]:
    """A kernel's input as a contiguous read-only array, copied only if its layout differs.

    numba compiles a function again for each layout and for read-only arrays, which pandas hands
    out. Passing every input through here keeps to one signature, and the caller's data intact.
    """
    view = np.ascontiguousarray(values, dtype=dtype).view()
    view.flags.writeable = False
    return view


@functools.cache
def _sources_digest(folder: Path) -> str:
    """A digest of all that shapes a folder's machine code and that numba's cache overlooks."""
    digest = hashlib.sha256(repr(numba.config.BOUNDSCHECK).encode())
    for path in [Path(__file__), *sorted({*folder.glob("*.py"), *_SHARED_KERNELS.glob("*.py")})]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


listen_to_compiler()
