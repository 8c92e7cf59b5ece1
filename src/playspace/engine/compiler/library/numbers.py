"""Functions of numbers. Unlike the rest of the library, their arithmetic is checked."""

import math
import sys
from collections.abc import Iterator
from typing import Any

from ...language.bits import Bits
from .primitives import count_ones, float_function, inline, leading_zeros, nth_bit, trailing_zeros

IS_COMPENSATED = sys.version_info >= (3, 12)  # Whether `sum` keeps what floats round away.


class Integer:
    @inline
    def bit_count(self: Any) -> int:
        return count_ones(abs(self))

    @inline
    def bit_length(self: Any) -> int:
        return 64 - leading_zeros(abs(self))


class Float:
    @inline
    def is_integer(self: Any) -> bool:
        return isfinite(self) and self == float_function("floor", self)


class BitSet:
    bit_count, lowest, nth = count_ones, trailing_zeros, nth_bit

    @inline
    def bit_length(self: Any) -> int:
        return 64 - leading_zeros(self)


def nth_by_steps(bits: Bits, n: int) -> int:
    for position in bits:
        if n == 0:
            return position
        n -= 1
    return 64


@inline
def total(values: Any, start: Any = 0) -> Any:
    lost = 0.0
    for value in values:
        if IS_COMPENSATED and isinstance(value, float) and isinstance(start, float):
            large, small = (start, value) if abs(start) >= abs(value) else (value, start)
            lost += (large - (start + value)) + small
        start = start + value
    return (
        start + lost
        if IS_COMPENSATED and isinstance(start, float) and math.isfinite(lost)
        else start
    )


@inline
def product_of(values: Any, *, start: Any = 1) -> Any:
    for value in values:
        start = start * value
    return start


def accumulate(values: Any, func: Any = None, *, initial: Any = None) -> Iterator[Any]:
    is_first = initial is None
    if initial is not None:
        so_far = initial
        yield so_far
    for value in values:
        if is_first:
            so_far, is_first = value, False
        else:
            so_far = so_far + value if func is None else func(so_far, value)
        yield so_far


@inline
def absolute(x: Any) -> Any:
    if isinstance(x, float):
        return float_function("fabs", x)
    return -x if x < 0 else +x


@inline
def quotient_and_remainder(x: Any, y: Any) -> Any:
    return x // y, x % y


@inline
def power(base: int, exponent: int) -> Any:
    return (
        float_power(float(base), float(exponent)) if exponent < 0 else _whole_power(base, exponent)
    )


@inline
def raised(base: Any, exp: Any, mod: Any = None) -> Any:
    return base**exp if mod is None else _modular_power(base, exp, mod)


def _modular_power(base: int, exponent: int, modulus: int) -> int:
    if exponent < 0:
        raise ValueError("a negative power with a modulus does not compile")
    base, result = base % modulus, 1 % modulus
    while exponent:
        if exponent & 1:
            result = result * base % modulus
        base, exponent = base * base % modulus, exponent >> 1
    return result


def _whole_power(base: int, exponent: int) -> int:
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        base, exponent = base * base, exponent >> 1
    return result


def float_power(base: float, exponent: float) -> float:
    if base == 0 and exponent < 0:
        raise ZeroDivisionError("0 cannot be raised to a negative power")
    if base < 0 and exponent != float_function("floor", exponent):
        raise ValueError("this power is a complex number")
    result = float_function("pow", base, exponent)
    if math.isinf(result) and math.isfinite(base) and math.isfinite(exponent):
        raise OverflowError("this power is too large")
    return result


def float_remainder(x: float, y: float) -> float:
    rest = float_function("fmod", x, y)
    if not rest:
        return copysign(0.0, y)
    return rest + y if (y < 0) != (rest < 0) else rest


def float_quotient(x: float, y: float) -> float:
    rest = float_function("fmod", x, y)
    quotient = (x - rest) / y - (1.0 if rest and (y < 0) != (rest < 0) else 0.0)
    if not quotient:
        return copysign(0.0, x / y)
    below = float_function("floor", quotient)
    return below + 1 if quotient - below > 0.5 else below


@inline
def rounded(number: Any, ndigits: Any = None) -> Any:
    if ndigits is None:
        return int(float_function("rint", number)) if isinstance(number, float) else +number
    if isinstance(number, float):
        return _rounded_to(number, ndigits)
    return +number if ndigits >= 0 else int(_rounded_to(float(number), ndigits))


def _rounded_to(number: float, digits: int) -> float:
    """A product that is rounded to a half was not one, and what was lost says which way it lay."""
    scale = 10.0 ** abs(digits)
    scaled = number * scale if digits >= 0 else number / scale
    nearest = float_function("rint", scaled)
    lost = (
        float_function("fma", number, scale, -scaled)
        if digits >= 0
        else float_function("fma", -scaled, scale, number)
    )
    if abs(scaled - nearest) == 0.5 and lost:
        nearest = scaled + (0.5 if lost > 0 else -0.5)
    if not abs(scaled) < 2.0**52:
        return number
    return nearest / scale if digits >= 0 else nearest * scale


@inline
def floor(x: Any) -> int:
    return int(float_function("floor", x)) if isinstance(x, float) else +x


@inline
def ceil(x: Any) -> int:
    return int(float_function("ceil", x)) if isinstance(x, float) else +x


def sqrt(x: float) -> float:
    if x < 0:
        raise ValueError("math domain error")
    return float_function("sqrt", x)


def exp(x: float) -> float:
    if math.isinf(result := float_function("exp", x)) and math.isfinite(x):
        raise OverflowError("math range error")
    return result


@inline
def _logarithm(name: str, x: float) -> float:
    if x <= 0:
        raise ValueError("math domain error")
    return float_function(name, x)


@inline
def log(x: float, base: Any = None) -> float:
    return _logarithm("log", x) if base is None else _logarithm("log", x) / _logarithm("log", base)


def log2(x: float) -> float:
    return _logarithm("log2", x)


def log10(x: float) -> float:
    return _logarithm("log10", x)


def tanh(x: float) -> float:
    return float_function("tanh", x)


def sin(x: float) -> float:
    return float_function("sin", x)


def cos(x: float) -> float:
    return float_function("cos", x)


def isfinite(x: float) -> bool:
    return abs(x) < math.inf


def isinf(x: float) -> bool:
    return abs(x) == math.inf


def isnan(x: float) -> bool:
    return x != x


def copysign(x: float, y: float) -> float:
    return float_function("copysign", x, y)


def fabs(x: float) -> float:
    return float_function("fabs", x)


def isclose(a: float, b: float, *, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if a == b or isinf(a) or isinf(b):
        return a == b
    return abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


def isqrt(n: int) -> int:
    root = int(sqrt(n))
    return root - 1 if root * root > n else root


def gcd(x: int, y: int) -> int:
    while y:
        x, y = y, x % y
    return abs(x)


def lcm(x: int, y: int) -> int:
    return abs(x // gcd(x, y) * y) if x and y else 0


def factorial(n: int) -> int:
    if n < 0:
        raise ValueError("factorial takes no negative number")
    return product_of(range(2, n + 1))


def comb(n: int, k: int) -> int:
    if n < 0 or k < 0:
        raise ValueError("comb takes no negative number")
    ways = int(k <= n)
    for taken in range(min(k, n - k)):
        ways = ways * (n - taken) // (taken + 1)
    return ways
