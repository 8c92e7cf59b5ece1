"""The agents that a playtest's expert is held to, and that show the game at lower skills."""

from collections.abc import Sequence

from ....agents import own_agents
from ....agents.training.trainee import MOVE_WORK
from ....engine.agent import Agent
from ....engine.design import Design
from ....engine.language.parameters import parameters
from ...subjects import Subject
from .sizing import Budget, game_size

FEWEST_ROLLOUTS, MOST_ROLLOUTS = 16, 256
STEP = 16  # The upper search has so many times the rollouts of the lower.


def ladder_of(
    subject: Subject, design: Design, given: Sequence[Agent], budget: Budget
) -> list[Agent]:
    """Random play, the rules of thumb, and then the searches from the weakest.

    With a search among those `given`, no others are added.
    """
    names = ["random"]
    if not any(map(is_search, given)):
        names += ["greedy"] if design.game.is_scored else []
        names += [*own_agents(design.game), *_searches(subject, design, budget)]
    agents = {agent.name: agent for agent in [*map(subject.agent, names), *given]}.values()
    return sorted(agents, key=lambda agent: _rollouts(agent) if is_search(agent) else 0)


def is_search(agent: Agent) -> bool:
    return agent.name.partition(":")[0] in ("mcts", "guided")


def _searches(subject: Subject, design: Design, budget: Budget) -> list[str]:
    """The upper thinks about as long as the expert does, within limits."""
    rollout = game_size(subject, design, subject.agent("random")).work / 2
    affordable = int(budget.effort * MOVE_WORK / rollout)
    rollouts = 1 << min(max(affordable, FEWEST_ROLLOUTS), MOST_ROLLOUTS).bit_length() - 1
    return [f"mcts:{count}" for count in (rollouts // STEP, rollouts) if count >= FEWEST_ROLLOUTS]


def _rollouts(search: Agent) -> int:
    return int(parameters(search.holder, search.values)["rollouts"])
