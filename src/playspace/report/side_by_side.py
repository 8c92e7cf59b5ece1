"""Set the verdicts of studies that judge the same claims side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..analysis.statistics.claims import DIFFERS
from .causes import UNKNOWN


@dataclass(frozen=True)
class Column:
    study: str
    label: str
    claims: Sequence[Any]


def numbered_causes(columns: Sequence[Column]) -> dict[str, int]:
    """Each cause is given once, below the table. The first column's come first."""
    causes = [cause_of(claim) for column in columns for claim in column.claims]
    return {cause: number for number, cause in enumerate(dict.fromkeys(filter(None, causes)), 1)}


def cause_of(claim: Any) -> str:
    """It is empty for a claim that does not differ."""
    return (claim.cause or UNKNOWN) if claim.verdict == DIFFERS else ""
