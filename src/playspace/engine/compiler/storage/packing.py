"""Python's values to and from their stored form. `saving.py` is the compiled twin.

A value is written part by part, as its shape has them. A field of a state gives each part a word.
A move gives each as few bits as it can, and must fit in one word.
"""

import struct
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any

from ...language.bits import Bits
from ...language.ordering import in_order
from ...loading.inventory import Inventory
from ..translation.kinds import (
    BITS,
    BOOL,
    FLOAT,
    INT,
    PLAIN,
    Atoms,
    Frozen,
    Kind,
    Member,
    Tuple,
    Type,
)
from .shapes import Stored

CHUNK = 8  # Words that are copied at once. So many at the end of a field's room stay spare.
MOVE_BITS = 63
SHORTEST_NUMBER = 3  # Bits, for those from -2 to 1. Each doubling of the range takes two more.
THOUSANDTHS = 1000  # A fraction in a move must be a whole number of them.
NUMBERS: dict[Kind, type] = {BOOL: bool, INT: int, FLOAT: float, BITS: Bits}
TOO_LARGE = f"legal gives a move of over {MOVE_BITS} bits; let the player choose in several steps"


class Misfit(ValueError):
    pass


class Words:
    def __init__(self, words: Iterable[int] = ()) -> None:
        self.words = deque(words)

    def put_choice(self, place: int, count: int) -> None:
        self.words += [place] if count > 1 else []

    def get_choice(self, count: int) -> int:
        return self.words.popleft() if count > 1 else 0

    def put_atom(self, number: int, numbers: Sequence[int]) -> None:
        self.words.append(number)

    def get_atom(self, numbers: Sequence[int]) -> int:
        return self.words.popleft()

    def put_integer(self, number: int) -> None:
        if not -(2**63) <= number < 2**63:
            raise Misfit(f"{number} needs more than 64 bits")
        self.words.append(number)

    def get_integer(self) -> int:
        return self.words.popleft()

    def put_float(self, number: float) -> None:
        self.words += struct.unpack("q", struct.pack("d", number))

    def get_float(self) -> float:
        return struct.unpack("d", struct.pack("q", self.words.popleft()))[0]


class MoveBits(Words):
    def __init__(self, code: int = 0) -> None:
        self.code, self.used = code, 0

    def _put(self, bits: int, count: int) -> None:
        self.code, self.used = self.code | bits << self.used, self.used + count
        if self.used > MOVE_BITS:
            raise Misfit(TOO_LARGE)

    def _get(self, count: int) -> int:
        bits, self.code = self.code & (1 << count) - 1, self.code >> count
        return bits

    def put_choice(self, place: int, count: int) -> None:
        self._put(place, (count - 1).bit_length())

    def get_choice(self, count: int) -> int:
        return self._get((count - 1).bit_length())

    def put_atom(self, number: int, numbers: Sequence[int]) -> None:
        self.put_choice(numbers.index(number), len(numbers))

    def get_atom(self, numbers: Sequence[int]) -> int:
        return numbers[self.get_choice(len(numbers))]

    def put_integer(self, number: int) -> None:
        """An exponential Golomb code: zeros that give the length, a one, and the lower bits."""
        shifted = (2 * number if number >= 0 else -2 * number - 1) + (1 << SHORTEST_NUMBER - 1)
        zeros, lower = shifted.bit_length() - SHORTEST_NUMBER, shifted.bit_length() - 1
        self._put(1 << zeros, zeros + 1)
        self._put(shifted - (1 << lower), lower)

    def get_integer(self) -> int:
        zeros = (self.code & -self.code).bit_length() - 1
        self._get(zeros + 1)
        lower = zeros + SHORTEST_NUMBER - 1
        folded = (1 << lower) + self._get(lower) - (1 << SHORTEST_NUMBER - 1)
        return folded >> 1 ^ -(folded & 1)

    def put_float(self, number: float) -> None:
        self.put_integer(round(number * THOUSANDTHS))

    def get_float(self) -> float:
        return self.get_integer() / THOUSANDTHS


def bits_of(number: int) -> tuple[int, int]:
    """Its code in a move, and how long that is."""
    (bits := MoveBits()).put_integer(number)
    return bits.code, bits.used


@cache
def ordered(numbers: frozenset[int]) -> tuple[int, ...]:
    return tuple(sorted(numbers))


@dataclass
class Packer:
    inventory: Inventory

    def write(self, out: Words, value: Any, shape: Type) -> None:
        if isinstance(out, MoveBits) and (is_dataclass(value) or type(value) is frozenset):
            numbers = (n for x in shape if isinstance(x, Atoms) for n in ordered(x.numbers))
            listed = (self.inventory.atoms[number] for number in numbers)
            value = next((x for x in listed if type(x) is type(value) and x == value), value)
        fitting = [kind for kind in shape if self._fits(value, kind)]
        if not fitting and isinstance(value, int):
            fitting = [kind for kind in shape if kind == INT]
        if not fitting:
            raise Misfit(f"the rules never put {value!r:.60} there")
        kind = min(fitting, key=lambda each: isinstance(each, Frozen))
        out.put_choice(shape.index(kind), len(shape))
        if isinstance(kind, Atoms):
            out.put_atom(self.inventory.number(value), ordered(kind.numbers))
        elif isinstance(kind, Tuple):
            for item, inner in zip(value, kind.items, strict=True):
                self.write(out, item, inner)
        elif isinstance(kind, Frozen):
            self._write_items(out, value, kind.item)
        elif isinstance(kind, Stored):
            self._write_stored(out, value, kind)
        elif kind == FLOAT:
            out.put_float(value)
        elif kind == BOOL:
            out.put_choice(int(value), 2)
        else:
            out.put_integer(int(value) - (2**64 if kind == BITS and value >= 2**63 else 0))

    def _fits(self, value: Any, kind: Kind) -> bool:
        atoms = self.inventory.atoms
        match kind:
            case Atoms(numbers):
                return self.inventory.find(value) in numbers
            case Member(holder):
                return type(value) is atoms[holder]
            case Tuple(items, holder):
                return type(value) is (atoms[holder] if holder > PLAIN else tuple) and len(
                    value
                ) == len(items)
            case Frozen(_, is_list):
                return type(value) is (list if is_list else tuple)
            case Stored():
                holder = kind.holder_in(atoms)
                return type(value) is vars(holder).get("python", holder)
        return type(value) is NUMBERS[kind]

    def _write_items(self, out: Words, items: Any, shape: Type) -> None:
        out.put_integer(len(items))
        for item in items:
            self.write(out, item, shape)

    def _write_stored(self, out: Words, value: Any, kind: Stored) -> None:
        for name, shape in kind.parts:
            if kind.is_list:
                self._write_items(out, value, shape)
            elif isinstance(kind.holder, str) and name in ("_keys", "_values"):
                self.write(out, [*(in_order(value) if name == "_keys" else value.values())], shape)
            else:
                self.write(out, getattr(value, name), shape)

    def read(self, source: Words, shape: Type) -> Any:
        kind, atoms = shape[source.get_choice(len(shape))], self.inventory.atoms
        match kind:
            case Atoms(numbers):
                return atoms[source.get_atom(ordered(numbers))]
            case Member(holder):
                return atoms[holder](source.get_integer())
            case Tuple(items, holder):
                parts = [self.read(source, item) for item in items]
                return atoms[holder](*parts) if holder > PLAIN else tuple(parts)
            case Frozen(item, is_list):
                return (list if is_list else tuple)(self._read_items(source, item))
            case Stored():
                return self._read_stored(source, kind)
        if kind in (BOOL, FLOAT):
            return bool(source.get_choice(2)) if kind == BOOL else source.get_float()
        return Bits(source.get_integer()) if kind == BITS else source.get_integer()

    def _read_items(self, source: Words, shape: Type) -> list[Any]:
        return [self.read(source, shape) for _ in range(source.get_integer())]

    def _read_stored(self, source: Words, kind: Stored) -> Any:
        holder = kind.holder_in(self.inventory.atoms)
        if kind.is_list:
            return holder(self._read_items(source, kind.parts[0][1]))
        parts = {name: self.read(source, shape) for name, shape in kind.parts}
        if isinstance(kind.holder, int):
            made = object.__new__(holder)
            for name, part in parts.items():
                object.__setattr__(made, name, part)
            return made
        if "_values" not in parts:
            return holder.python(parts["_keys"])
        made = holder.python(*([parts["default_factory"]] if "default_factory" in parts else []))
        for key, value in zip(parts["_keys"], parts["_values"], strict=True):
            made[key] = value
        return made


@dataclass(frozen=True)
class MoveForm:
    """Whole numbers are their own codes, and tuples of them share the bits equally if they can.

    `parts` is then the length of the tuples, or 0, and the code of a tuple that does not fit is
    negative. For moves of any other shape it is None.
    """

    shape: Type
    parts: int | None

    @property
    def width(self) -> int:
        return MOVE_BITS // max(self.parts or 0, 1)

    @property
    def numbers(self) -> Sequence[Type]:
        """The shape of each part."""
        return self.shape[0].items if self.parts else [self.shape]  # type: ignore[attr-defined]

    def pack(self, move: Any, inventory: Inventory) -> int:
        if self.parts == 0:
            return int(move)
        if self.parts and all(0 <= part < 1 << self.width for part in move):
            return sum(int(part) << self.width * place for place, part in enumerate(move))
        Packer(inventory).write(bits := MoveBits(), move, self.shape)
        return bits.code - (2**63 if self.parts else 0)

    def unpack(self, code: int, inventory: Inventory) -> Any:
        if self.parts is None or (self.parts and code < 0):
            return Packer(inventory).read(MoveBits(code % 2**63), self.shape)
        places = range(self.parts)
        numbers = [code >> self.width * at & (1 << self.width) - 1 for at in places] or [code]
        parts = [_as(kind, x, inventory) for x, (kind,) in zip(numbers, self.numbers, strict=True)]
        holder = self.shape[0].holder if self.parts else PLAIN  # type: ignore[attr-defined]
        if holder > PLAIN:
            return inventory.atoms[holder](*parts)
        return tuple(parts) if self.parts else parts[0]


def _as(kind: Kind, number: int, inventory: Inventory) -> Any:
    if isinstance(kind, Member):
        return inventory.atoms[kind.holder](number)
    return bool(number) if kind == BOOL else Bits(number) if kind == BITS else number
