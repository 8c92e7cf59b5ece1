"""How two playtests of a game differ."""

from collections.abc import Iterator, Mapping, Sequence
from math import hypot
from typing import Any, NamedTuple

import pandas as pd

from ..statistics.estimates import keys_of
from ..wording import written
from .published import EXPERTS
from .verdicts import FAULT, FINE, PROBLEM, SEVERITIES, UNSURE, Finding
from .words import ORDINALS

MOST_MOVED = 12
NOT_FOUND, NOT_TESTED = "not found", "not tested"
RULES = "(rules)"  # Among the settings: a digest of the code.
SURELY = 1.5  # Times the 95% interval of a difference, since many figures are looked at.
NOTABLE = 0.02  # The least change: in a share, or as a share of any other number.
FIGURES = {
    "role_win_rate": "The wins of “{role}”",
    "seat_share": "The share of the {seat} of {player_count} players",
    "turns": "The turns of a game",
    "draw_rate": "Draws",
    "no_winner_rate": "Games that nobody wins",
    "unfinished_rate": "Games that never end",
    "comeback_rate": "Comebacks",
    "worth": "The worth of “{action}”",
}


class Playtest(NamedTuple):
    settings: Mapping[str, str]  # Every parameter and cell.
    findings: Sequence[Finding]
    estimates: pd.DataFrame

    def is_like(self, other: "Playtest") -> bool:
        said = [[found[:3] for found in each.findings] for each in (self, other)]
        return self.settings == other.settings and said[0] == said[1]


class Change(NamedTuple):
    what: str
    before: str
    after: str


class Changes(NamedTuple):
    is_edited: bool  # The code of the rules.
    settings: list[Change]
    verdicts: list[Change]  # Each has the heading of the graver finding, and two severities.
    figures: list[Change]


def changes(before: Playtest, after: Playtest) -> Changes:
    names = dict.fromkeys([*after.settings, *before.settings])
    values = ((k, *(each.settings.get(k, "none") for each in (before, after))) for k in names)
    settings = [Change(*each) for each in values if each[1] != each[2] and each[0] != RULES]
    figures = [*_figures(before.estimates, after.estimates)][:MOST_MOVED]
    is_edited = before.settings.get(RULES) != after.settings.get(RULES)
    return Changes(is_edited, settings, [*_verdicts(before, after)], figures)


def gravest(findings: Sequence[Finding]) -> dict[str, Finding]:
    """Of the verdicts of each kind."""
    verdicts = [found for found in findings if found.severity in (FAULT, PROBLEM, UNSURE, FINE)]
    verdicts.sort(key=lambda found: -SEVERITIES.index(found.severity))
    return {found.kind: found for found in verdicts}


def _verdicts(before: Playtest, after: Playtest) -> Iterator[Change]:
    """A playtest that stopped at a fault says nothing of the other questions."""
    old, new = gravest(before.findings), gravest(after.findings)
    silences = [NOT_TESTED if each.estimates.empty else NOT_FOUND for each in (before, after)]
    for kind in [*dict.fromkeys([*old, *new])][::-1]:
        was, now = (
            said[kind].severity if kind in said else silence
            for said, silence in zip((old, new), silences, strict=True)
        )
        if was == now == PROBLEM and old[kind].heading != new[kind].heading:
            yield Change(old[kind].heading, was, NOT_FOUND)
            yield Change(new[kind].heading, NOT_FOUND, now)
        elif was != now and {was, now} - {FINE, NOT_FOUND, NOT_TESTED}:
            graver = gravest([each[kind] for each in (old, new) if kind in each])[kind]
            yield Change(graver.heading, was, now)


def _figures(before: pd.DataFrame, after: pd.DataFrame) -> Iterator[Change]:
    """The experts' figures that have surely moved."""
    for metric, name in FIGURES.items():
        old, new = (_rows(each, metric) for each in (before, after))
        moved = [keys for keys in new if keys in old and _has_moved(old[keys], new[keys])]
        for keys in sorted(moved, key=lambda keys: -abs(new[keys].value - old[keys].value)):
            yield Change(_named(name, keys_of(keys)), written(old[keys]), written(new[keys]))


def _rows(estimates: pd.DataFrame, metric: str) -> dict[str, Any]:
    rows = estimates[estimates.metric == metric].itertuples()
    return {row.keys: row for row in rows if keys_of(row.keys).get("agent", EXPERTS) == EXPERTS}


def _has_moved(old: Any, new: Any) -> bool:
    reach = hypot(old.high - old.low, new.high - new.low) / 2
    least = NOTABLE * (abs(old.value) if old.unit == "number" else 1)
    return bool(abs(new.value - old.value) > max(SURELY * reach, least))


def _named(name: str, keys: Mapping[str, Any]) -> str:
    action = f"{keys.get('kind', '')} {keys.get('subject', '')}".strip()
    return name.format(**{**keys, "seat": ORDINALS[keys.get("seat", 0)], "action": action})
