"""A compiled MoveSet: a table of answers, which calls back into Python for a move that is new."""

from dataclasses import replace
from typing import Any

from ...language.fields import Field, field, move_pile
from ...language.move_sets import MoveSet
from ...language.moves import unpack
from ..callbacks import asking, call
from ..jit import rule
from .numbers import packed
from .structs import METHODS, Block

SLOT_BITS = 16
UNASKED, NO, YES = range(3)


def compiled_set(moves: MoveSet, parts: int) -> Block:
    def answer(code: int) -> int:
        try:
            return YES if moves.has(unpack(code, parts)) else NO
        except Exception:  # It cannot pass through compiled code. Playing as Python will show it.
            return UNASKED

    table = Field("int64", 0, (1 << SLOT_BITS,), outside=True)
    fields = {"ask": field(0), "like": move_pile(0, parts), "codes": table}
    fields["answers"] = replace(table, kind="int8")
    values = {name: fields[name].blank() for name in ("codes", "answers")}
    return Block("MoveSet", fields, values | asking(answer))


def _has(self: Any, move: Any) -> bool:
    code = packed(self.like, move)
    slot = code * 0x2545F4914F6CDD1D >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1
    if self.answers[slot] == UNASKED or self.codes[slot] != code:
        self.codes[slot], self.answers[slot] = code, call(self.ask, code)
        if self.answers[slot] == UNASKED:
            raise ValueError("a move cannot be named")
    return self.answers[slot] == YES


METHODS["MoveSet"] = {"has": rule(_has)}
