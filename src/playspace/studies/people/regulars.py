"""Who played in which recorded games, so that intervals can allow for regulars."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from ...analysis.statistics.jackknife import Folding, excess_variance, group_of, widened
from ...analysis.wording import listing
from ...inputs.recorded import PEOPLE
from ...inputs.records import Record

FEW_FOLDS, MOST_FOLDS = 4, 10
MOST_NAMED = 4  # People or groups in a sentence.
SEAT = re.compile(
    r"((p|player|seat)[ _]?)?\d|(player|seat)[ _]\w|[xo]|first|second|third|fourth"
    r"|white|black|red|blue|green|yellow|orange|purple|north|south|east|west"
)
Measure = Callable[[np.ndarray], pd.DataFrame]  # The estimates from the games that are marked.


class People:
    """A name is one person in every file, unless all the names are those of seats."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.count = len(records)
        self.games: dict[str, list[int]] = defaultdict(list)  # By person.
        self.members: dict[str, dict[str, str]] = defaultdict(dict)  # By group: people, as spelt.
        self.played: dict[str, list[int]] = defaultdict(list)  # By group: its games.
        for number, record in enumerate(records):
            groups = record.groups or [PEOPLE] * len(record.players)
            pairs = enumerate(zip(record.players, groups, strict=True))
            people = [pair for place, pair in pairs if place not in record.agents]
            for name, group in people:
                self.games[str(name).casefold()].append(number)
                self.members[group][str(name).casefold()] = name
            for group in {*(group for _, group in people), PEOPLE}:
                self.played[group].append(number)
        self.are_seats = all(map(SEAT.fullmatch, self.games))
        self.folds = [] if self.are_seats else self._folds()

    def allow_for(
        self, estimates: pd.DataFrame, measure: Measure, sample: np.ndarray | None = None
    ) -> pd.DataFrame:
        """Widen the estimates that `measure` makes. A `sample` of games may show by how much."""
        if not self.folds:
            return estimates
        sample = np.ones(self.count, bool) if sample is None else sample
        rests = [sample & ~self._games_of(fold) for fold in self.folds]
        whole = measure(sample)
        whole = whole[whole["keys"].map(group_of).isin(self.played).astype(bool)]
        replicates = [measure(rest) if rest.any() else whole[:0] for rest in rests]
        foldings = {group: self._folding(group, sample, rests) for group in self.played}
        excess = excess_variance(whole, replicates, foldings)
        return widened(estimates, excess)

    def caveats(self) -> Iterator[str]:
        """What the intervals are about."""
        if self.count < 2:
            return
        if self.are_seats:
            yield "Players are named as seats, so the intervals take each game to have new people."
            return
        names = {key: name for members in self.members.values() for key, name in members.items()}
        always = [names[key] for key, games in self.games.items() if len(games) == self.count]
        if self.folds:
            yield f"{len(names):,} people played, and the intervals allow for regulars among them."
        if 0 < len(self.folds) <= FEW_FOLDS:
            yield "So few say little about others, and an interval may be very wide for it."
        if always:
            who = listing(always, MOST_NAMED)
            yield f"{who} played in every game, so the intervals do not show how others would do."
        alone = [
            f"{group} is only {name}"
            for group, members in self.members.items()
            for name in members.values()
            if len(members) == 1 and group not in (PEOPLE, name)
        ]
        if alone:
            yield (
                f"A group of one person cannot speak for others like them: "
                f"{listing(alone, MOST_NAMED)}. Its intervals are about that person alone."
            )

    def _folds(self) -> list[list[str]]:
        """People who always play together count as one. Each group is spread over the folds."""
        together: dict[tuple[int, ...], list[str]] = defaultdict(list)
        for members in self.members.values():
            for person in sorted(members, key=lambda person: -len(self.games[person])):
                if len(self.games[person]) < self.count:
                    together[tuple(self.games[person])].append(person)
        if len(together) < 2 or all(len(games) == 1 for games in together):
            return []
        units, count = [*together.values()], min(len(together), MOST_FOLDS)
        return [[x for unit in units[start::count] for x in unit] for start in range(count)]

    def _games_of(self, people: list[str]) -> np.ndarray:
        marked = np.zeros(self.count, bool)
        marked[[game for person in people for game in self.games[person]]] = True
        return marked

    def _folding(self, group: str, sample: np.ndarray, rests: list[np.ndarray]) -> Folding:
        games = self.played[group]
        left = np.array([rest[games].sum() for rest in rests]) / max(1, sample[games].sum())
        members = self.members.get(group, self.games)
        return Folding(1 - left, sum(any(x in members for x in fold) for fold in self.folds))
