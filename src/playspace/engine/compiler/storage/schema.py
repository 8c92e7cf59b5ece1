"""How a game's states and moves are stored. It follows from the types that its rules give them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...language.fields import Field, field
from ..translation.kinds import Type
from .packing import MoveForm
from .shapes import is_one_word

FIRST_ROOM = 271  # Words. With the length it makes 17 cache lines, so fields share no cache set.
OPEN = "_open"


def box_of(name: str) -> str:
    return f"_box_{name}"


@dataclass(frozen=True)
class Schema:
    words: tuple[str, ...]  # That the rules make and store. They follow the design's own atoms.
    objects: Mapping[str, Type]  # The shapes of the fields that are more than declared numbers.
    # Of one that has an item for each player, it is the shape of an item.
    changed: tuple[str, ...]  # Those with an item for each player, whose outer list rules change.
    moves: MoveForm

    def boxed(self, declared: Mapping[str, Field]) -> list[str]:
        """The fields that are unpacked when a rule asks for them, and saved when it returns."""
        objects = self.objects.items()
        return [name for name, shape in objects if declared[name].seated or not is_one_word(shape)]

    def fields(self, declared: Mapping[str, Field], players: int, room: int) -> dict[str, Field]:
        """Of a state's record. A copy takes those before `_notes`, and the boxed ones at the end.

        Each of those is a pile of words, or one for each player. Machine code reads their size from
        `_room`, so they can grow with no compile.
        """
        boxed = self.boxed(declared)
        fields = {"_players": field(players)}
        for name, each in declared.items():
            if name not in self.objects:
                fields[name] = each
            elif name not in boxed:
                fields[name] = replace(each, kind="int64", fill=0)
        fields |= {"_notes": field(0), "_room": field(room), OPEN: field(0)}
        fields |= {box_of(name): field(0) for name in boxed}
        for name in boxed:
            shape = (players, room) if declared[name].seated else (room,)
            fields[name] = replace(declared[name], kind="int64", fill=0, shape=shape, grows=True)
        return fields
