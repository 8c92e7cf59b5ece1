"""Gather the claims that differ for one cause, so that a page gives it once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..analysis.statistics.claims import DIFFERS

UNKNOWN = "The cause is unknown."


@dataclass(frozen=True)
class Group:
    cause: str  # Empty for a claim that does not differ.
    claims: dict[int, Any] = field(default_factory=dict)  # By their numbers in the study, from 1.


def by_cause(claims: Sequence[Any]) -> list[Group]:
    """A group stands where its first claim does. A claim with no cause stands alone."""
    groups: dict[str | int, Group] = {}
    for number, claim in enumerate(claims, 1):
        if claim.verdict != DIFFERS:
            group = groups.setdefault(number, Group(""))
        elif claim.cause:
            group = groups.setdefault(claim.cause, Group(claim.cause))
        else:
            group = groups.setdefault(number, Group(UNKNOWN))
        group.claims[number] = claim
    return list(groups.values())
