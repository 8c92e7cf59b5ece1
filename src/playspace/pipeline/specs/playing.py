"""The specs of the stages that run a game."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from ...studies.pieces import Piece, Values
from ...studies.subjects import Source, Subject
from ..jobs import Job

P = TypeVar("P", bound=Piece)


@dataclass(frozen=True)
class Play(Generic[P]):
    """For `generate`, `solve`, `simulate` and `measure`."""

    source: Source
    seed: int
    pieces: list[P]
    trained: dict[str, dict[str, str]] = field(default_factory=dict)  # Files, by design and agent.
    is_checked: bool = False  # Whether the rules have had their quick check.


@dataclass(frozen=True)
class Train:
    source: Source
    design: Values
    agent: str
    parent: Values | None = None  # A design whose agents this one may go on from.


@dataclass(frozen=True)
class Derive:
    source: Source
    reading: str
    designs: list[Values]


def subject_of(job: Job[Any]) -> Subject:
    return job.subject or Subject.load(job.spec.source, job.cores)
