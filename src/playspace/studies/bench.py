"""Play matches on all cores."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

import pyarrow as pa

from ..agents import find_agent, is_trainee, seated
from ..engine.agent import Agent
from ..engine.checker.hunt import Hunt
from ..engine.checker.quick import quick_check
from ..engine.design import Design
from ..engine.play.match import Match
from ..errors import check_range
from ..limits import CHECK_PATIENCE, FRESH_SEEDS, MOST_SAMPLES, cores_to_use
from ..tables.schemas import PLAYED
from ..threads import in_order

Played = dict[str, pa.Table]
Show = Callable[[str, int, int], None]  # What is being done, how much of it is, and the total.


@dataclass(frozen=True)
class Bench:
    seed: int = 1
    cores: int | None = None  # By default, all.
    interpret: bool = False
    show: Show = lambda what, done, total: None

    @property
    def threads(self) -> int:
        return 1 if self.interpret else cores_to_use(self.cores)

    def fresh(self, times: int = 1) -> "Bench":
        """With deals that no ordinary seed has."""
        return replace(self, seed=self.seed + times * FRESH_SEEDS)

    def check(self, design: Design) -> None:
        quick_check(design, find_agent(design.game, "random"), self.seed, self.interpret)

    def hunt(self, design: Design, patience: float = CHECK_PATIENCE) -> Hunt:
        def find(spec: str) -> Agent:
            return self.trained(design, [find_agent(design.game, spec)])[0]

        hunt = Hunt(design, find, self.seed, patience)
        hunt.advance = partial(self.show, "Checking the rules")
        return hunt

    def match(self, design: Design, agents: Sequence[Agent], rotate: bool | None = None) -> Match:
        """By default seats rotate only if the agents differ, since a new deal tells more."""
        rotate = len({agent.name for agent in agents}) > 1 if rotate is None else rotate
        ready = self.trained(design, seated(design, agents))
        return Match(design, ready, self.seed, rotate, self.interpret)

    def trained(self, design: Design, agents: Sequence[Agent]) -> Sequence[Agent]:
        """Those that need it are trained for this design, or loaded from the cache."""
        if not any(map(is_trainee, agents)):
            return agents
        from ..agents.training.trainer import Trainer

        self.check(design)
        return [*map(Trainer(design, self.cores, self.show).ready, agents)]

    def batches(self, match: Match, games: int, recorded: int, what: str = "") -> Iterator[Played]:
        """Only the first `recorded` games get rows for their moves."""
        check_range("games", games, 1, MOST_SAMPLES)

        @cache
        def own(thread: int) -> Match:
            return replace(match)  # With working space of its own.

        def chunk(numbers: range) -> list[Played]:
            mine, cut = own(threading.get_ident()), max(0, recorded - numbers.start)
            return [*mine.play(numbers[:cut]), *mine.play(numbers[cut:], record=False)]

        what = what or " v ".join(dict.fromkeys(agent.name for agent in match.agents))
        for done in in_order(games, self.threads, chunk, lambda n: self.show(what, n, games)):
            yield from done

    def play(self, match: Match, games: int, recorded: int = 0, what: str = "") -> Played:
        batches = [*self.batches(match, games, recorded, what)]
        return {name: pa.concat_tables(batch[name] for batch in batches) for name in PLAYED}
