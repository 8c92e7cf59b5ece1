"""The game and the agents that a command or a function is given."""

import inspect
import os
import shlex
from collections.abc import Callable, Sequence
from itertools import chain, count
from pathlib import Path
from typing import Any

from ..agents import find_agent, line_up
from ..agents.functions import holder_of
from ..engine.agent import Agent
from ..engine.design import Design
from ..engine.game import Game
from ..errors import InputError
from ..games import built_in, find_game
from .skills import skills_of

GameLike = str | Path | type  # A built-in name, a file or folder, or a class marked @game.
AgentLike = str | Path | Callable[..., Any]  # A name, a file, a function, or an @agent class.


def game_of(game: GameLike) -> Game:
    if isinstance(game, str | Path):
        return find_game(os.fspath(game))
    if not isinstance(game, type) or not hasattr(game, "_is_game"):
        raise InputError(f"a game is a name, a path, or a class marked @game, not {game!r:.60}")
    return Game(game)


def name_of(game: Game) -> str:
    """As a command takes it."""
    if game.path is None or built_in().get(game.name) == game.path:
        return game.name
    return os.path.relpath(game.path)


def command(verb: str, design: Design, *words: object) -> str:
    settings = shlex.split(design.label)
    return shlex.join(["playspace", verb, name_of(design.game), *settings, *map(str, words)])


def _listed(agents: AgentLike | Sequence[AgentLike]) -> list[Any]:
    if isinstance(agents, str):
        return [name.strip() for name in agents.split(",")]
    each: Any = [agents] if callable(agents) or isinstance(agents, Path) else agents
    return [os.fspath(x) if isinstance(x, Path) else x for x in each]


def agents_of(
    design: Design, agents: AgentLike | Sequence[AgentLike], trusted: bool = False
) -> list[Agent]:
    """Each one as it is given. A skill becomes the agent that the game's ladder has for it."""
    given = _listed(agents)
    names = [each for each in given if isinstance(each, str)]
    skills = skills_of(name_of(design.game) if design.game.path else "", design, names, {})
    own = _named_apart([each for each in given if not isinstance(each, str)], names)
    return [
        line_up(design, [skills.get(x, x)], trusted=trusted)[0] if isinstance(x, str) else own[x]
        for x in given
    ]


def stubborn(game: Game, way: str, **values: Any) -> Agent:
    """An agent such as `favour:draw`, even where the move's name could not be written so."""
    name = ":".join([way, *map(str, filter(None, values.values()))])
    holder = find_agent(game, ":".join([way, *"1" * len(values)])).holder
    return Agent(name.replace(",", ";"), holder, values)  # Commas part the agents of a match.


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
