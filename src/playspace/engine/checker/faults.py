"""What the checker reports."""

from typing import Literal, NamedTuple

from ..loading.blame import blamed_frame, explain
from ..play.turns import NoLegalMove
from ..play.watchdog import Stall

Kind = Literal[
    "no_legal_move",
    "illegal_move",
    "endless_game",
    "endless_move",
    "broken_invariant",
    "changed_state",
    "crash",
    "index_out_of_range",
    "redeal_leaks",
    "redeal_alters",
    "modes_differ",
    "does_not_compile",
]


class Fault(NamedTuple):
    kind: Kind
    message: str
    key: str = ""  # Faults of one kind and key are the same fault.
    moment: str = ""  # When it came up, in its game.
    agents: tuple[str, ...] = ()  # If one game shows it: its line-up,
    number: int = 0  # and its number.

    @property
    def text(self) -> str:
        return ", ".join(filter(None, [self.message, self.moment]))


def fault_of(error: Exception) -> Fault:
    """The fault that an exception from the rules stands for."""
    frame = blamed_frame(error)
    if isinstance(error, NoLegalMove):
        return Fault("no_legal_move", str(error))
    if isinstance(error, Stall):  # One is enough, as each costs a wait.
        return Fault("endless_move", explain(error))
    key = f"{frame.filename} {frame.lineno}" if frame else str(error)
    kind: Kind = "index_out_of_range" if isinstance(error, IndexError) else "crash"
    return Fault(kind, explain(error), key)
