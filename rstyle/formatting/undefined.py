"""R's NaN, an undefined number, as against NA, a missing one. Python has one word for both.

Any NaN is NA, as it is to pandas, unless its payload marks it as undefined. Arithmetic passes a
payload on. The sign of a NaN means nothing: negation flips it, and processors disagree about it.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rstyle.runtime.warnings import differs_from_r

_UNDEFINED_BITS = np.uint64(0x7FFC_0000_0000_0000)
_ALL_BUT_THE_SIGN = np.uint64(2**63 - 1)

NOT_A_NUMBER = float(_UNDEFINED_BITS.view(np.float64))


def is_undefined(values: ArrayLike) -> NDArray[np.bool_]:
    """Where R has NaN."""
    bits = np.asarray(values, dtype=np.float64).view(np.uint64)
    return np.asarray(bits & _ALL_BUT_THE_SIGN == _UNDEFINED_BITS)


def is_not_available(values: NDArray[Any]) -> NDArray[np.bool_]:
    """Where R has NA, and not NaN."""
    return np.asarray(np.isnan(values) & ~is_undefined(values))


def with_undefined(results: ArrayLike, missing: ArrayLike = False) -> NDArray[np.float64]:
    """Results in which what is not a number is NaN, or NA where it comes of a `missing` input."""
    return np.where(np.isnan(results), np.where(missing, np.nan, NOT_A_NUMBER), results)


def settled(results: NDArray[np.float64], *operands: NDArray[Any]) -> NDArray[np.float64]:
    """`with_undefined` for a function of single cells, whose operands broadcast together."""
    if not np.isnan(results).any():
        return results
    missing = np.zeros(np.shape(results), dtype=bool)
    for operand in operands:
        missing |= is_not_available(operand)
    return with_undefined(results, missing)


def warn_that_r_gives_either() -> None:
    """Where NA meets NaN in a sum or a product, R's answer depends on how it was compiled."""
    differs_from_r("NA meets NaN here, which gives NA; R may give either of them")
