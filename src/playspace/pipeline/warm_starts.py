"""Find the design whose experts a playtest may go on from, after a small edit."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..engine.design import Design
from ..studies.printed import settings_of
from ..studies.recipes.experts import can_start_from, has_own_expert
from ..studies.recipes.playtesting.sizing import Budget
from ..studies.subjects import Subject
from ..tables.labels import spell, unspelt
from .earlier import playtests_of

PLAYTESTS = Path("playtests")
MOST_EDITS, MOST_TRIED = 5, 20  # Numbers that differ, and earlier designs.


def earlier_settings(subject: Subject, design: Design, minutes: float) -> dict[str, Any]:
    """The settings that make it an earlier playtest's design again, or none.

    That design's expert was trained from nothing, so no edit builds on another edit's habits.
    """
    if subject.interpret or not minutes > 0:
        return {}
    effort, now, tried = Budget(minutes).effort, settings_of(design), list[dict[str, Any]]()
    for playtest in playtests_of(PLAYTESTS, subject.source.game):
        earlier = _other_numbers(now, playtest.settings)
        if not earlier or earlier in tried:
            continue
        if can_start_from(subject, design, earlier, effort):
            return {} if has_own_expert(subject, design, effort) else earlier
        tried.append(earlier)
        if len(tried) == MOST_TRIED:
            break
    return {}


def _other_numbers(now: Mapping[str, Any], before: Mapping[str, Any]) -> dict[str, Any]:
    """It is empty unless just a few numbers differ."""
    if not now.keys() <= before.keys():
        return {}
    other = {name: unspelt(str(before[name])) for name in now if before[name] != spell(now[name])}
    are_numbers = all(type(value) in (int, float) for value in other.values())
    return other if are_numbers and len(other) <= MOST_EDITS and "players" not in other else {}
