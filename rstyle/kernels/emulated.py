"""The arithmetic of x86's 80-bit long double, in integers, so that it is the same on any processor.

Each operation finds its exact result, and rounds that to 64 bits, with ties to even.
"""

import math
from typing import NamedTuple

_BITS, _DOUBLE_BITS = 64, 53
_LOWEST_DOUBLE_BIT, _DOUBLE_EXPONENT_LIMIT = -1074, 1024


class Number(NamedTuple):
    """sign * significand * 2 ** exponent, where the significand has its highest bit set.

    The sign is 1 or -1. A zero, an infinity or a NaN is held in the sign, with a significand of 0.
    """

    sign: float
    significand: int
    exponent: int


def widen(x: float) -> Number:
    """A double, exactly."""
    if x == 0 or not math.isfinite(x):
        return Number(x, 0, 0)
    fraction, exponent = math.frexp(abs(x))
    return Number(math.copysign(1.0, x), int(fraction * 2.0**_BITS), exponent - _BITS)


def narrow(x: Number) -> float:
    """The nearest double."""
    if not x.significand:
        return x.sign
    excess = min(max(_BITS - _DOUBLE_BITS, _LOWEST_DOUBLE_BIT - x.exponent), _BITS + 1)
    kept = _shortened(x.significand, excess)
    if kept.bit_length() + x.exponent + excess > _DOUBLE_EXPONENT_LIMIT:
        return x.sign * math.inf
    return x.sign * math.ldexp(kept, x.exponent + excess)


def add(a: Number, b: Number) -> Number:
    """a + b."""
    if not (a.significand and b.significand):
        if a.sign == 0 and b.significand:
            return b
        return a if b.sign == 0 and a.significand else Number(a.sign + b.sign, 0, 0)
    if (a.exponent, a.significand) < (b.exponent, b.significand):
        a, b = b, a
    gap = a.exponent - b.exponent
    if gap > _BITS + 1:
        return a
    larger = a.significand << gap
    exact = larger + b.significand if a.sign == b.sign else larger - b.significand
    return rounded(a.sign, exact, b.exponent) if exact else Number(0.0, 0, 0)


def multiply(a: Number, b: Number) -> Number:
    """a * b."""
    return rounded(a.sign * b.sign, a.significand * b.significand, a.exponent + b.exponent)


def divide(a: Number, b: Number) -> Number:
    """a / b."""
    if not b.significand:
        return Number(
            a.sign * math.copysign(math.inf, b.sign) if b.sign == 0 else a.sign / b.sign, 0, 0
        )
    quotient, rest = divmod(a.significand << _BITS + 2, b.significand)
    return rounded(a.sign * b.sign, quotient | (rest > 0), a.exponent - b.exponent - _BITS - 2)


def rounded(sign: float, exact: int, exponent: int) -> Number:
    """The number nearest to sign * exact * 2 ** exponent."""
    if not exact:
        return Number(sign, 0, 0)
    excess = exact.bit_length() - _BITS
    if excess <= 0:
        return Number(sign, exact << -excess, exponent + excess)
    kept = _shortened(exact, excess)
    carry = kept >> _BITS
    return Number(sign, kept >> carry, exponent + excess + carry)


def _shortened(exact: int, excess: int) -> int:
    """`exact` without its last `excess` bits, rounded to the nearest, or else the even."""
    return (exact + (1 << excess - 1) - 1 + (exact >> excess & 1)) >> excess
