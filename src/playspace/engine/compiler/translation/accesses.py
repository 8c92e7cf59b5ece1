"""What a stretch of code reads and changes, to tell whether it may be run ahead of another.

A generator that calls itself has its deeper items listed before any is used. Python takes turns
between it and the loop, which comes to the same only if neither changes what the other touches.
"""

from dataclasses import dataclass, field
from typing import Any

from .cells import Node

Place = Node | tuple[str, str]  # Some lists or objects, or a field by its record's family and name.
INTERLEAVED = (
    "this generator calls itself, and it or the loop over it changes what the other uses; "
    "put list(...) around its calls"
)


@dataclass
class Accesses:
    reads: set[Place] = field(default_factory=set)
    changes: set[Place] = field(default_factory=set)
    callees: set[Any] = field(default_factory=set)

    def with_those_of(self, others: list["Accesses"]) -> "Accesses":
        reads = {_root(place) for each in (self, *others) for place in each.reads}
        changes = {_root(place) for each in (self, *others) for place in each.changes}
        return Accesses(reads | changes, changes)


@dataclass
class RunAhead:
    line: tuple[str, int]
    generator: Accesses
    loop: Accesses
    may_stop_early: bool

    def shows(self, generator: Accesses, loop: Accesses) -> bool:
        """It is given the two with all that their callees do."""
        is_cut_short = self.may_stop_early and generator.changes
        return bool(
            is_cut_short or generator.changes & loop.reads or loop.changes & generator.reads
        )


def _root(place: Place) -> Place:
    return place.root if isinstance(place, Node) else place
