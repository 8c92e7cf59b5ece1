"""Turn the agents that a command or a function is given into a line-up."""

import inspect
import os
from collections.abc import Callable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from ..agents import line_up, seated
from ..agents.functions import holder_of
from ..engine.agent import Agent
from ..engine.design import Design
from ..engine.play.match import Match
from ..errors import InputError
from .pieces import Games
from .skills import skills_of
from .subjects import Subject

AgentLike = str | Path | Callable[..., Any]  # A name, a file, a function, or an @agent class.
Agents = AgentLike | Sequence[AgentLike]


def agents_of(
    subject: Subject, design: Design, agents: Agents, trusted: bool = False
) -> list[Agent]:
    """Each one as it is given. A skill becomes the agent that the game's ladder has for it."""
    given = _listed(agents)
    names = [each for each in given if isinstance(each, str)]
    skills = skills_of(subject.source.game if subject.game.path else "", design, names, {})
    own = _named_apart([each for each in given if not isinstance(each, str)], names)
    subject.given |= {agent.name: agent for agent in own.values()}
    return [
        line_up(design, [skills.get(x, x)], trusted=trusted)[0] if x in names else own[x]
        for x in given
    ]


def checked_match(
    subject: Subject, design: Design, given: Agents, seed: int, rotate: bool
) -> Match:
    match = subject.match(design, agents_of(subject, design, given), seed, rotate)
    subject.check(design, seed)
    return match


def games_of(design: Design, agents: Sequence[Agent], games: int, **recording: Any) -> Games:
    """Seats rotate only if the agents differ, since a new deal tells more."""
    names = tuple(agent.name for agent in seated(design, agents))
    return Games({**design.values}, 0, games, names, len({*names}) > 1, **recording)


def _listed(agents: Agents) -> list[Any]:
    if isinstance(agents, str):
        return [name.strip() for name in agents.split(",")]
    each: Any = [agents] if callable(agents) or isinstance(agents, Path) else agents
    return [os.fspath(x) if isinstance(x, Path) else x for x in each]


def _named_apart(given: Sequence[Any], taken: Sequence[str]) -> dict[Any, Agent]:
    """Agents are told apart by name, and all the functions that one factory makes share theirs."""
    for each in given:
        if not inspect.isclass(each) and not inspect.isfunction(each):
            raise InputError(f"an agent is a name, a file, a function or a class, not {each!r:.60}")
    agents, used = {}, {*taken}
    for each in dict.fromkeys(given):
        stem = each.__name__.lower()
        names = chain([stem], (f"{stem}_{number}" for number in count(2)))
        used.add(name := next(name for name in names if name not in used))
        holder = each if inspect.isclass(each) else holder_of(each)
        agents[each] = Agent(name, holder, may_be_plain=True)
    return agents
