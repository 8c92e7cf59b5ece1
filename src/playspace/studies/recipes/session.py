"""Play the games of a playtest, and turn them into estimates."""

from collections.abc import Iterator, Sequence
from typing import Any

import pandas as pd

from ...agents import find_agent, is_trainee
from ...analysis.findings.evidence import Evidence, Suspect
from ...analysis.metrics.atoms import ANY
from ...analysis.metrics.duels import Duel, head_to_head, ratings, side_by_side
from ...analysis.metrics.profile import habits, profile, seats
from ...analysis.statistics.estimates import Query, frame, joined, row, select, settings
from ...engine.agent import Agent
from ...engine.design import Design
from ..bench import Bench, Played
from ..subjects import stubborn
from .ladder import CHEAP, MOST_HABITS, MOST_SUSPECTS, Ladder
from .sizing import can_guide

RECORDED_MOVES, RECORDED_OPTIONS = 150_000, 1_500_000  # Of one agent's games against itself.
FIRST_LOOK = 20  # Games of random play that show how large a game's record is.
MOST_KINDS = 8  # Of move, that are each tried as a habit.
SUSPICION = 0.25  # How far from random play to always an action must be chosen, to be tested.


class Session:
    def __init__(self, bench: Bench, design: Design, ladder: Ladder) -> None:
        self.bench, self.design, self.ladder = bench, design, ladder
        self.played: dict[tuple[str, ...], Played] = {}  # By the design and the agents.
        self.duels: list[Duel] = []
        first = bench.play(bench.match(design, [ladder.random]), FIRST_LOOK, FIRST_LOOK)
        room = min(
            RECORDED_MOVES / (1 + len(first["moves"])),
            RECORDED_OPTIONS / (1 + len(first["choices"])),
        )
        self.recorded = max(FIRST_LOOK, min(int(room * FIRST_LOOK), 2 * ladder.games))
        offers = first["offers"].to_pandas().groupby("kind").available.sum()
        self.kinds = list(offers.nlargest(MOST_KINDS).index) if len(offers) > 1 else []
        self.has_rivals = design.players > 1 and not self._is_cooperative()

    def run(self, others: Sequence[Design]) -> Evidence:
        """`others` is the game with other numbers of players."""
        ladder, label = self.ladder, self.design.label
        for meeting in ladder.meetings():
            self._duel(*meeting)
        rated = ratings(self.duels)
        found = [frame(row("rating", "number", label, {"agent": k}, x) for k, x in rated.items())]
        expert = max(ladder.searchers, key=lambda agent: rated[agent.name].value)
        best = max(ladder.climbers, key=lambda agent: rated[agent.name].value)
        skills = {a.name: a for a in (ladder.random, ladder.searchers[0], best, expert)}
        for agent in skills.values():
            found += profile(self.alone(agent), self.has_rivals and self.design.game.is_scored)
            for design in [self.design, *others] * self.has_rivals:
                found.append(seats(self.alone(agent, design)["games"].to_pandas(), label))
        found += habits(self.alone(expert))
        favourers, suspects = self._try_habits(), [*self._try_suspects(joined(found))]
        found.append(frame(map(self._duel_row, self.duels)))
        return Evidence(
            joined(found),
            self.design.players,
            self.has_rivals,
            skills=sorted(skills, key=lambda name: name == expert.name),
            best=best.name,
            simple=[agent.name for agent in ladder.simple if not is_trainee(agent)],
            searchers=[agent.name for agent in ladder.searchers],
            top=ladder.top.name,
            rollouts=ladder.rollouts,
            favourers=favourers,
            suspects=suspects,
            hides=any(field.hidden for field in self.design.game.state.values()),
        )

    def alone(self, agent: Agent, design: Design | None = None) -> Played:
        """An agent against itself."""
        design = design or self.design
        if (key := (design.label, agent.name)) not in self.played:
            games = self.ladder.games * (CHEAP if agent is self.ladder.random else 2)
            recorded = self.recorded * (design is self.design)
            self.played[key] = self.bench.play(self.bench.match(design, [agent]), games, recorded)
        return self.played[key]

    def _is_cooperative(self) -> bool:
        """No game sets one player above another, and not all are drawn or unfinished."""
        players = self.ladder.random, self.ladder.searchers[0]
        games = pd.concat(self.alone(agent)["games"].to_pandas() for agent in players)
        is_shared = (games.groupby(["match", "game"]).reward.nunique() == 1).all()
        return bool(is_shared and games.ending.isin(["win", "loss"]).any())

    def _duel(self, agent: Agent, over: Agent, games: int) -> Duel:
        if self.has_rivals:
            players = self.design.players
            match = self.bench.match(self.design, [agent, *[over] * (players - 1)])
            played = self.bench.play(match, -(-games // players) * players)
            self.played[self.design.label, agent.name, over.name] = played
            self.duels.append(head_to_head(played["games"].to_pandas()))
        else:
            sides = (self.alone(each)["games"].to_pandas() for each in (agent, over))
            self.duels.append(side_by_side(*sides))
        return self.duels[-1]

    def _duel_row(self, duel: Duel) -> tuple[Any, ...]:
        keys = {"agent": duel.agent, "against": duel.over}
        return row("duel_share", "rate", self.design.label, keys, duel.share, duel.games)

    def _try_habits(self) -> list[str]:
        """Those that do best against random play then meet the search."""
        ladder, game = self.ladder, self.design.game
        agents = [stubborn(game, "favour", kind=kind) for kind in self.kinds if kind]
        tried = [(self._duel(a, ladder.random, CHEAP * ladder.games), a) for a in agents]
        tried.sort(key=lambda pair: -pair[0].share.value)
        good = [a for duel, a in tried if duel.share.low > 1 / (1 + duel.rivals)][:MOST_HABITS]
        return [self._duel(ladder.top, agent, ladder.games).over for agent in good]

    def _try_suspects(self, estimates: pd.DataFrame) -> Iterator[Suspect]:
        """Searches that always and never take an action meet one that is free to choose."""
        game, rollouts = self.design.game, self.ladder.trying
        suspects = _suspects(estimates)
        if not suspects or (game.has_bot and not can_guide(self.bench, self.design)):
            return
        free = find_agent(game, f"{'guided' if game.has_bot else 'mcts'}:{rollouts}")
        for kind, subject in suspects:
            values = {"rollouts": rollouts, "kind": kind, "subject": subject}
            always, never = (stubborn(game, way, **values) for way in ("always", "never"))
            for agent in (always, never):
                self._duel(agent, free, 2 * self.ladder.games)
            yield Suspect(kind, subject, always.name, never.name)


def _suspects(estimates: pd.DataFrame) -> list[tuple[str, str]]:
    """A whole kind is none, as taking it still leaves a choice."""
    found = []
    pairs = zip(
        *(select(estimates, Query(metric=k)) for k in ("chosen", "preference")), strict=True
    )
    for chosen, preference in pairs:
        if preference.low > 1 and settings(chosen)["subject"] != ANY:
            luck, keys = chosen.value / preference.value, settings(chosen)
            if (excess := (chosen.value - luck) / (1 - luck)) >= SUSPICION:
                found.append((-excess, keys["kind"], keys["subject"]))
    return [each[1:] for each in sorted(found)[:MOST_SUSPECTS]]
