"""The rounds of a playtest. What each one finds chooses the matches of the next."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pandas as pd
import pyarrow as pa

from ...agents import is_trainee
from ...agents.simple.move_names import stubborn_name
from ...analysis.findings import judged_metrics
from ...analysis.findings.evidence import Evidence, Suspect
from ...analysis.metrics.atoms import ANY
from ...analysis.metrics.duels import Duel, has_rivals, ratings
from ...analysis.metrics.registry import CHAINS, OPTIONS, PREFERENCES, names_of
from ...analysis.metrics.renaming import by_agent
from ...analysis.statistics.estimates import Query, frame, joined, only, row, select, settings
from ...analysis.statistics.intervals import Estimate
from ...engine.agent import Agent
from ...engine.design import Design
from ...tables.reading import Tables
from ..line_ups import games_of
from ..pieces import Games
from ..subjects import Subject
from .ladder import CHEAP, MOST_HABITS, MOST_SUSPECTS, Ladder, Meeting
from .rounds import Recipe, Results, Round
from .sizing import can_guide

RECORDED_MOVES, RECORDED_OPTIONS = 150_000, 1_500_000  # Of one agent's games against itself.
FIRST_LOOK = 20  # Games of random play that show how large a game's record is.
MOST_KINDS = 8  # Of move, that are each tried as a habit.
SUSPICION = 0.25  # How far from random play to always an action must be chosen, to be tested.


class Session:
    """`others` is the game with other numbers of players."""

    def __init__(
        self, subject: Subject, design: Design, others: Sequence[Design], ladder: Ladder, seed: int
    ) -> None:
        self.others = others
        self.subject, self.design, self.ladder, self.seed = subject, design, ladder, seed
        self.played: dict[tuple[str, str], Games] = {}  # By the design and the line-up.
        self.duels: list[Duel] = []
        self.has_rivals = design.players > 1  # Until they prove to be partners.
        match = subject.match(design, [ladder.random], seed, rotate=False)
        batches = [*subject.play(match, range(FIRST_LOOK), FIRST_LOOK)]
        moves, choices = (sum(len(x[name]) for x in batches) for name in ("moves", "choices"))
        room = min(RECORDED_MOVES / (1 + moves), RECORDED_OPTIONS / (1 + choices))
        self.recorded = max(FIRST_LOOK, min(int(room * FIRST_LOOK), 2 * ladder.games))
        offers = pa.concat_tables(batch["offers"] for batch in batches).to_pandas()
        available = offers.groupby("kind").available.sum()
        self.kinds = list(available.nlargest(MOST_KINDS).index) if len(available) > 1 else []

    def run(self) -> Recipe[tuple[Evidence, Tables]]:
        ladder, game = self.ladder, self.design.game
        first = yield from self._play(self._first_matches())
        self.has_rivals = has_rivals(first.tables["games"])

        rated = ratings((yield from self._meet(ladder.meetings())))
        expert = max(ladder.searchers, key=lambda agent: rated[agent.name].value)
        best = max(ladder.climbers, key=lambda agent: rated[agent.name].value)
        skills = {a.name: a for a in (ladder.random, ladder.searchers[0], best, expert)}
        measured = yield from self._measure_equals([*skills.values()], expert)
        favourers = yield from self._try_habits()
        suspects = yield from self._try_suspects(measured)
        everything = yield from self._play(self.played.values())

        label = self.design.label
        rows = [row("rating", "number", label, {"agent": k}, x) for k, x in rated.items()]
        for agent, over, _, share, games in self.duels:
            keys = {"agent": agent, "against": over}
            rows.append(row("duel_share", "rate", label, keys, share, games))
        evidence = Evidence(
            joined([measured, frame(rows)]),
            self.design.players,
            self.has_rivals,
            game.is_scored,
            game.hides,
            skills=sorted(skills, key=lambda name: name == expert.name),
            best=best.name,
            simple=[agent.name for agent in ladder.simple if not is_trainee(agent)],
            searchers=[agent.name for agent in ladder.searchers],
            top=ladder.top.name,
            rollouts=ladder.rollouts,
            favourers=favourers,
            suspects=suspects,
        )
        return evidence, everything.tables

    def alone(self, agent: Agent, design: Design | None = None) -> Games:
        """An agent against itself."""
        games = self.ladder.games * (CHEAP if agent is self.ladder.random else 2)
        recorded = 0 if design else self.recorded
        return games_of(design or self.design, [agent], games, recorded=recorded, detailed=recorded)

    def _first_matches(self) -> list[Games]:
        """They show whether the players are rivals."""
        return [self.alone(self.ladder.random), self.alone(self.ladder.searchers[0])]

    def _play(self, pieces: Iterable[Games], metrics: Sequence[str] = ()) -> Recipe[Results]:
        asked = {(piece.label, piece.doer): piece for piece in pieces}
        self.played = self.played | asked
        later = [(x, 1) for x in self._likely() if (x.label, x.doer) not in self.played]
        return (yield Round([*asked.values()], self.seed, metrics, later=later))

    def _meet(self, meetings: Iterable[Meeting]) -> Recipe[list[Duel]]:
        meetings = [*meetings]
        if not meetings:
            return []
        pieces = [piece for meeting in meetings for piece in self._matches(*meeting)]
        if not self.has_rivals:
            pieces += self._first_matches()  # Others may not show it.
        found = (yield from self._play(pieces, ["duel_share"])).estimates
        rivals, duels = self.design.players - 1 if self.has_rivals else 1, []
        for agent, over, _ in meetings:
            where = {"agent": agent.name, "against": over.name}
            x = only(found, Query(metric="duel_share", where=where))
            share = Estimate(x.value, x.low, x.high, x.n, x.unknown)
            duels.append(Duel(agent.name, over.name, rivals, share, x.samples))
        self.duels += duels
        return duels

    def _matches(self, agent: Agent, over: Agent, games: int) -> list[Games]:
        """Those of a duel. Where players are not rivals, each agent has games of its own."""
        if not self.has_rivals:
            return [self.alone(agent), self.alone(over)]
        players = self.design.players
        whole_deals = -(-games // players) * players
        return [games_of(self.design, [agent, *[over] * (players - 1)], whole_deals, recorded=0)]

    def _likely(self) -> Iterator[Games]:
        """The matches that a playtest usually comes to. Habits and suspects have stand-ins."""
        ladder = self.ladder
        yield from (x for meeting in ladder.meetings() for x in self._matches(*meeting))
        skills = [ladder.random, ladder.searchers[0], ladder.searchers[-1]]
        yield self.alone(skills[-1])
        yield from (self.alone(agent, design) for agent in skills for design in self.others)
        searched = self.design, [self.subject.agent(f"mcts:{ladder.trying}")]
        yield games_of(*searched, 4 * MOST_SUSPECTS * ladder.games, recorded=0)

    def _measure_equals(self, skills: Sequence[Agent], expert: Agent) -> Recipe[pd.DataFrame]:
        game = self.design.game
        metrics = judged_metrics(game.events, self.has_rivals and game.is_scored)
        if not self.has_rivals:
            metrics.remove("seat_share")
        found = [(yield from self._play(map(self.alone, skills), metrics + names_of(OPTIONS)))]
        found.append((yield from self._play([self.alone(expert)], names_of(CHAINS, PREFERENCES))))
        if self.has_rivals and self.others:
            pieces = (self.alone(agent, design) for agent in skills for design in self.others)
            found.append((yield from self._play(pieces, ["seat_share"])))
        return by_agent(joined(each.estimates for each in found)).assign(design=self.design.label)

    def _try_habits(self) -> Recipe[list[str]]:
        """Those that do best against random play then meet the search."""
        ladder = self.ladder
        agents = [self._stubborn("favour", kind) for kind in self.kinds if kind]
        duels = yield from self._meet((a, ladder.random, CHEAP * ladder.games) for a in agents)
        duels.sort(key=lambda duel: -duel.share.value)
        good = [duel.agent for duel in duels if duel.share.low > 1 / (1 + duel.rivals)]
        best = good[:MOST_HABITS]
        yield from self._meet((ladder.top, self.subject.agent(x), ladder.games) for x in best)
        return best

    def _try_suspects(self, estimates: pd.DataFrame) -> Recipe[list[Suspect]]:
        """Searches that always and never take an action meet one that is free to choose."""
        has_bot, rollouts = self.design.game.has_bot, self.ladder.trying
        actions = _suspects(estimates)
        if not actions or (has_bot and not can_guide(self.subject, self.design)):
            return []
        free = self.subject.agent(f"{'guided' if has_bot else 'mcts'}:{rollouts}")
        suspects, meetings = [], []
        for action in actions:
            always, never = (self._stubborn(x, rollouts, *action) for x in ("always", "never"))
            suspects.append(Suspect(*action, always.name, never.name))
            meetings += [(agent, free, 2 * self.ladder.games) for agent in (always, never)]
        yield from self._meet(meetings)
        return suspects

    def _stubborn(self, *words: Any) -> Agent:
        return self.subject.agent(stubborn_name(*words))


def _suspects(estimates: pd.DataFrame) -> list[tuple[str, str]]:
    """A whole kind is none, as taking it still leaves a choice."""
    found = []
    pairs = zip(
        *(select(estimates, Query(metric=k)) for k in ("chosen", "preference")), strict=True
    )
    for chosen, preference in pairs:
        keys = settings(chosen)
        if preference.low > 1 and keys["kind"] and keys["subject"] != ANY:
            luck = chosen.value / preference.value
            if (excess := (chosen.value - luck) / (1 - luck)) >= SUSPICION:
                found.append((-excess, keys["kind"], keys["subject"]))
    return [each[1:] for each in sorted(found)[:MOST_SUSPECTS]]
