"""Find the design whose experts a playtest may go on from, after a small edit."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..agents.learning.continuing import has_network
from ..engine.compiler.matches.designs import compilation_of
from ..engine.design import Design
from ..errors import InputError
from ..studies.printed import settings_of
from ..studies.recipes.experts import expert_name
from ..studies.recipes.playtesting.sizing import Budget
from ..studies.subjects import Subject
from ..tables.labels import spell, unspelt
from .earlier import playtests_of

PLAYTESTS = Path("playtests")
MOST_EDITS, MOST_TRIED = 5, 20  # Numbers that differ, and earlier designs.


def warm_start(subject: Subject, design: Design, minutes: float) -> dict[str, Any]:
    """The settings that make it an earlier playtest's design again, or none.

    That design's expert was trained from nothing, so no edit builds on another edit's habits.
    """
    if subject.interpret or not minutes > 0:
        return {}
    name, now = expert_name(Budget(minutes).effort), settings_of(design)
    earlier = (_undoing(now, x.settings) for x in playtests_of(PLAYTESTS, subject.source.game))
    edits = [*{spell(each): each for each in earlier if each}.values()][:MOST_TRIED]
    for edit in edits:
        with suppress(InputError):  # The rules may have changed since.
            parent = subject.design({**design.values, **edit})
            if compilation_of(parent).key != compilation_of(design).key:
                continue
            if _has_network(subject, design, name):
                return {}
            if _has_network(subject, parent, name):
                return edit
    return {}


def _undoing(now: Mapping[str, Any], before: Mapping[str, str]) -> dict[str, Any]:
    """It is empty unless just a few numbers differ."""
    if not now.keys() <= before.keys():
        return {}
    edit = {name: unspelt(before[name]) for name in now if before[name] != spell(now[name])}
    are_numbers = all(isinstance(value, int | float) for value in edit.values())
    return edit if are_numbers and len(edit) <= MOST_EDITS and "players" not in edit else {}


def _has_network(subject: Subject, design: Design, name: str) -> bool:
    """Without training one now."""
    trainer = subject.trainer(design)
    agent = trainer.find(name)
    return trainer.cache_file(agent).exists() and has_network(trainer.training(agent))
