"""The 80-bit long double of x86, in which the reference R sums and reads numbers, on any processor.

Each operation finds its exact result in integers, and rounds that to 64 bits, with ties to even.
Python and kernels both call these functions; see `rstyle.kernels.x87` for the shortcut.
"""

import math
from typing import NamedTuple, SupportsInt

from rstyle.kernels.wide_integers import bit_length, low_bits, wide
from rstyle.kernels.x87 import instruction
from rstyle.runtime.jit import inlined

_BITS, _DOUBLE_BITS = 64, 53
_LOWEST_DOUBLE_BIT, _HIGHEST_DOUBLE_BIT = -1074, 1023
_HIGHEST_BIT = 16383
# A quotient or a root gets two bits more than it keeps, and the last says if anything is left over.
_WORKING_BITS = _BITS + 2


class Extended(NamedTuple):
    """sign * significand * 2 ** exponent, where the significand has exactly 64 bits.

    The sign is 1 or -1. A zero, an infinity or a NaN is held in the sign, with a significand of 0.
    """

    sign: float
    significand: int
    exponent: int


@instruction("fpext")
def widen(a: float) -> Extended:
    """A double, exactly."""
    if a == 0 or not math.isfinite(a):
        return _special(float(a))
    fraction, exponent = math.frexp(abs(a))
    significand = wide(int(fraction * 2.0**_DOUBLE_BITS)) << _BITS - _DOUBLE_BITS
    return Extended(math.copysign(1.0, a), significand, exponent - _BITS)


@instruction("uitofp")
def widen_unsigned(a: SupportsInt) -> Extended:
    """An unsigned integer of up to 64 bits, exactly."""
    return _rounded(1.0 if a else 0.0, wide(a), 0)


@instruction("fptrunc")
def narrow(a: Extended) -> float:
    """The nearest double."""
    if a.significand == 0:
        return a.sign
    excess = min(max(_BITS - _DOUBLE_BITS, _LOWEST_DOUBLE_BIT - a.exponent), _BITS + 1)
    kept, exponent = _shortened(a.significand, excess), a.exponent + excess
    if exponent + bit_length(kept) - 1 > _HIGHEST_DOUBLE_BIT:
        return a.sign * math.inf
    return a.sign * math.ldexp(float(low_bits(kept)), exponent)


@instruction("fadd")
def add(a: Extended, b: Extended) -> Extended:
    """a + b."""
    if a.significand == 0 or b.significand == 0:
        if a.sign == 0 and b.significand != 0:
            return b
        return a if b.sign == 0 and a.significand != 0 else _special(a.sign + b.sign)
    if a.exponent < b.exponent or (a.exponent == b.exponent and a.significand < b.significand):
        a, b = b, a
    gap = a.exponent - b.exponent
    if gap > _BITS + 1:
        return a
    larger = a.significand << gap
    exact = larger + b.significand if a.sign == b.sign else larger - b.significand
    return _rounded(a.sign if exact != 0 else 0.0, exact, b.exponent)


@instruction("fsub")
def subtract(a: Extended, b: Extended) -> Extended:
    """a - b."""
    return add(a, Extended(-b.sign, b.significand, b.exponent))


@instruction("fmul")
def multiply(a: Extended, b: Extended) -> Extended:
    """a * b. Past about 10 ** 4932 it is infinite, and below 10 ** -4932 it is 0."""
    product = _rounded(a.sign * b.sign, a.significand * b.significand, a.exponent + b.exponent)
    if product.significand != 0 and abs(product.exponent + _BITS - 1) > _HIGHEST_BIT:
        return _special(product.sign * (math.inf if product.exponent > 0 else 0.0))
    return product


@instruction("fdiv")
def divide(a: Extended, b: Extended) -> Extended:
    """a / b."""
    if b.significand == 0:
        return _special(a.sign * (1 / b.sign if b.sign else math.copysign(math.inf, b.sign)))
    # Long division, because the LLVM of numba 0.61 cannot divide integers this wide.
    quotient, rest = wide(0), a.significand
    for _ in range(_WORKING_BITS + 1):
        fits = not rest < b.significand
        quotient, rest = quotient << 1 | fits, (rest - b.significand if fits else rest) << 1
    exponent = a.exponent - b.exponent - _WORKING_BITS
    return _rounded(a.sign * b.sign, quotient | (rest != 0), exponent)


@instruction("sqrt")
def square_root(a: Extended) -> Extended:
    """The square root of a number that is not negative."""
    shift = _WORKING_BITS + 2 + a.exponent % 2
    square, root = a.significand << shift, wide(0)
    for bit in range(_WORKING_BITS, -1, -1):
        trial = root | wide(1) << bit
        root = root if square < trial * trial else trial
    return _rounded(a.sign, root | (root * root != square), (a.exponent - shift) // 2)


@inlined
def _special(value: float) -> Extended:
    return Extended(value, wide(0), 0)


@inlined
def _rounded(sign: float, exact: int, exponent: int) -> Extended:
    """The number nearest to sign * exact * 2 ** exponent; or `sign` itself, if `exact` is 0."""
    excess = bit_length(exact) - _BITS
    if excess <= 0:
        return Extended(sign, exact << -excess, exponent + excess)
    kept = _shortened(exact, excess)
    if kept >> _BITS != 0:  # It was rounded up to a power of two.
        return Extended(sign, kept >> 1, exponent + excess + 1)
    return Extended(sign, kept, exponent + excess)


@inlined
def _shortened(exact: int, excess: int) -> int:
    """`exact` without its last `excess` bits, rounded to the nearest, or else the even."""
    below_half = (wide(1) << excess - 1) - 1
    return (exact + below_half + (exact >> excess & 1)) >> excess
