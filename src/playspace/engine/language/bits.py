"""Bitboards: unsigned 64-bit integers that wrap alike in Python and in compiled code."""

from collections.abc import Iterator

WRAP = 2**64


class Bits(int):
    """Mixed with an int, it gives Bits; `int(bits)` leads back."""

    def __new__(cls, value: int = 0) -> "Bits":
        return super().__new__(cls, value % WRAP)

    def lowest(self) -> int:
        """The position of the lowest bit that is set, or 64 if none is."""
        return (self & -self).bit_length() - 1 if self else 64

    def nth(self, n: int) -> int:
        """The position of the set bit that has `n` set bits below it, or 64 if there is none."""
        return [*self][n] if 0 <= n < self.bit_count() else 64

    def __iter__(self) -> Iterator[int]:
        """The positions of the bits that are set, from the lowest."""
        rest = int(self)
        while rest:
            yield (rest & -rest).bit_length() - 1
            rest &= rest - 1

    def __and__(self, other: int) -> "Bits":
        return Bits(int(self) & int(other))

    def __or__(self, other: int) -> "Bits":
        return Bits(int(self) | int(other))

    def __xor__(self, other: int) -> "Bits":
        return Bits(int(self) ^ int(other))

    def __add__(self, other: int) -> "Bits":
        return Bits(int(self) + int(other))

    def __sub__(self, other: int) -> "Bits":
        return Bits(int(self) - int(other))

    def __mul__(self, other: int) -> "Bits":
        return Bits(int(self) * int(other))

    def __lshift__(self, other: int) -> "Bits":
        return Bits(int(self) << int(other))

    def __rshift__(self, other: int) -> "Bits":
        return Bits(int(self) >> int(other))

    def __rsub__(self, other: int) -> "Bits":
        return Bits(other) - self

    def __rlshift__(self, other: int) -> "Bits":
        return Bits(other) << self

    def __rrshift__(self, other: int) -> "Bits":
        return Bits(other) >> self

    def __invert__(self) -> "Bits":
        return Bits(~int(self))

    def __neg__(self) -> "Bits":
        return Bits(-int(self))

    __rand__, __ror__, __rxor__, __radd__, __rmul__ = __and__, __or__, __xor__, __add__, __mul__
