"""The experts' own networks, without the search. They are quick enough for large samples."""

from ....analysis.findings.evidence import Evidence
from ..experts import other_seed
from .arena import Arena


def seeds_of(arena: Arena, evidence: Evidence) -> list[int]:
    """Of the expert's training, and of the second's if there is one."""
    return [0, other_seed(arena.seed)] if evidence.panel.second else [0]


def adaptable(arena: Arena, seed: int = 0) -> str:
    return _seeded(f"adaptable:{arena.budget.effort:g}", seed)


def dealt(arena: Arena, moves: int, seed: int = 0) -> str:
    return _seeded(f"dealt:{moves}:{arena.budget.effort:g}", seed)


def _seeded(name: str, seed: int) -> str:
    return f"{name}:{seed}" if seed else name
