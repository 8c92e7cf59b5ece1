"""A compiled MoveSet: a table of answers, which calls back into Python for a move that is new."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...language.fields import Field, field
from ...language.moves import Move
from ..blocks import Block
from ..callbacks import asking
from ..library.primitives import call_python, code_of

SLOT_BITS = 16
UNASKED, NO, YES = range(3)


def slot_of(code: int) -> int:
    return code * 0x2545F4914F6CDD1D >> 64 - SLOT_BITS & (1 << SLOT_BITS) - 1


class Answers:
    def has(self: Any, move: Move) -> bool:
        code = code_of(move)
        slot = slot_of(code)
        if self.answers[slot] == UNASKED or self.codes[slot] != code:
            self.codes[slot], self.answers[slot] = code, call_python(self.ask, code)
            if self.answers[slot] == UNASKED:
                raise ValueError("a move cannot be named")
        return self.answers[slot] == YES


def compiled_set(has_code: Callable[[int], bool]) -> Block:
    def answer(code: int) -> int:
        try:
            return YES if has_code(code) else NO
        except Exception:  # It cannot pass through compiled code. Playing as Python will show it.
            return UNASKED

    table = Field("int64", 0, (1 << SLOT_BITS,), outside=True)
    fields = {"ask": field(0), "codes": table, "answers": replace(table, kind="int8")}
    values = {name: fields[name].blank() for name in ("codes", "answers")}
    return Block("MoveSet", fields, values | asking(answer), holder=Answers)
