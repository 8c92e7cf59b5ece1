"""The agents of a playtest, and who meets whom."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...engine.agent import Agent
from ...engine.language.parameters import parameters

STEP = 4  # Each rung of the search has so many times the rollouts of the one below.
FEWEST_TO_TRY = 64
CHEAP = 5  # Times the games, for a match with no search.
MOST_HABITS = MOST_SUSPECTS = 2  # Of "always do X", and of actions that may be dominant.
Meeting = tuple[Agent, Agent, int]  # One of the first at a table of the second, and the games.


@dataclass(frozen=True)
class Ladder:
    random: Agent
    simple: list[Agent]  # Rules of thumb.
    searchers: list[Agent]  # The weakest first.
    games: int = 1

    @property
    def climbers(self) -> list[Agent]:
        return [*self.simple, *self.searchers]

    @property
    def top(self) -> Agent:
        """The search that rules of thumb are held to: the last with random rollouts, if any."""
        return ([a for a in self.searchers if a.name.startswith("mcts")] or self.searchers)[-1]

    @property
    def rollouts(self) -> int:
        return rollouts_of(self.top)

    @property
    def trying(self) -> int:
        """The rollouts of the searches that try an action."""
        return max(self.rollouts // STEP, min(self.rollouts, FEWEST_TO_TRY))

    def meetings(self) -> Iterator[Meeting]:
        yield from ((agent, self.random, CHEAP * self.games) for agent in self.simple)
        yield from ((agent, self.random, self.games) for agent in self.searchers)
        yield from ((self.top, agent, self.games) for agent in self.simple)
        if (last := self.searchers[-1]) is not self.top:
            yield from (
                (last, agent, self.games) for agent in self.simple if agent.name != "greedy"
            )
        for lower, upper in zip(self.searchers, self.searchers[1:], strict=False):
            yield upper, lower, self.games


def is_search(agent: Agent) -> bool:
    return agent.name.partition(":")[0] in ("mcts", "guided")


def rollouts_of(search: Agent) -> int:
    return int(parameters(search.holder, search.values)["rollouts"])
