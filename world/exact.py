"""exp, log and pow from arithmetic alone. The C library's versions differ in the last bit between processors."""

import math

import numpy as np

from world.kernel import fragment, kernel

LN_2 = 0.6931471805599453
# ln 2 in two parts. The first has trailing zero bits, so its product with any exponent is exact.
_LN_2_HIGH = 0.693147180369123816490
_LN_2_LOW = 1.90821492927058770002e-10
_EXPONENT_BIAS = 1023
_MANTISSA_BITS = 52
_SMALLEST_NORMAL = 2.2250738585072014e-308
_EXP_SERIES = tuple(1.0 / math.factorial(order) for order in range(2, 14))
_LOG_SERIES = tuple(2.0 / order for order in range(3, 27, 2))


@kernel
def _power_of_two(exponent: int) -> float:
    return float(np.int64((exponent + _EXPONENT_BIAS) << _MANTISSA_BITS).view(np.float64))


@fragment
def _series(terms: tuple[float, ...], x: float) -> float:
    """Sum twelve powers in Estrin's order, whose short chains the processor works on side by side."""
    square = x * x
    low = (terms[0] + terms[1] * x) + (terms[2] + terms[3] * x) * square
    middle = (terms[4] + terms[5] * x) + (terms[6] + terms[7] * x) * square
    high = (terms[8] + terms[9] * x) + (terms[10] + terms[11] * x) * square
    fourth = square * square
    return low + (middle + high * fourth) * fourth


@fragment
def _expm1_near_zero(x: float) -> float:
    return x + (x * x) * _series(_EXP_SERIES, x)


@kernel
def exp(x: float) -> float:
    """Return e to the power x, to about one unit in the last place."""
    if not -745.2 < x < 709.79:
        return 0.0 if x < 0.0 else x * math.inf
    twos = math.floor(x * (1.0 / LN_2) + 0.5)
    rest = (x - twos * _LN_2_HIGH) - twos * _LN_2_LOW
    # Two factors, because the exponent alone may lie outside the range of a float.
    return (1.0 + _expm1_near_zero(rest)) * _power_of_two(twos // 2) * _power_of_two(twos - twos // 2)


@kernel
def expm1(x: float) -> float:
    """Return exp(x) − 1, without losing digits near zero."""
    return _expm1_near_zero(x) if abs(x) < 0.5 * LN_2 else exp(x) - 1.0


@kernel
def log(x: float) -> float:
    """Return the natural logarithm: −inf at zero, and nan below it."""
    if not 0.0 < x < math.inf:
        return -math.inf if x == 0.0 else (x if x > 0.0 else math.nan)
    twos = 0
    if x < _SMALLEST_NORMAL:
        x *= _power_of_two(64)
        twos = -64
    bits = int(np.float64(x).view(np.int64))
    twos += (bits >> _MANTISSA_BITS) - _EXPONENT_BIAS
    mantissa = 1.0 + (bits & ((1 << _MANTISSA_BITS) - 1)) * _power_of_two(-_MANTISSA_BITS)
    if mantissa > math.sqrt(2.0):
        mantissa *= 0.5
        twos += 1
    ratio = (mantissa - 1.0) / (mantissa + 1.0)
    square = ratio * ratio
    return twos * _LN_2_HIGH + (2.0 * ratio + (ratio * square * _series(_LOG_SERIES, square) + twos * _LN_2_LOW))


@kernel
def power(base: float, exponent: float) -> float:
    """Return a base that is not negative to any power."""
    return 1.0 if exponent == 0.0 else exp(exponent * log(base))
