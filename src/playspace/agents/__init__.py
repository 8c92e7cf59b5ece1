"""The agents that can play any game, and how an agent is found by its name."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from ..engine.agent import Agent
from ..engine.design import Design
from ..engine.game import Game
from ..engine.language.members import bare
from ..engine.language.parameters import defaults, parameters
from ..engine.loading.blame import blaming
from ..engine.loading.importing import load
from ..errors import InputError, located, unknown
from ..files import is_file
from .functions import function_in, holder_of
from .training.trainee import Trainee

T = TypeVar("T")
FOLDER = Path(__file__).parent
SOURCES = sorted(FOLDER.rglob("*.py"))
SKILLS = ("weak", "moderate", "strong")  # Each stands for an agent, which a ladder names.
FILES = {
    "adaptable": "denial/adaptable.py",
    "always": "search/always.py",
    "astar": "search/astar.py",
    "bot": "simple/bot.py",
    "dealt": "dealt.py",
    "denied": "denial/restricted.py",
    "expert": "expert.py",
    "exploiter": "exploiter.py",
    "favour": "simple/favour.py",
    "forced": "denial/restricted.py",
    "greedy": "simple/greedy.py",
    "guided": "search/guided.py",
    "learned": "learning/learned.py",
    "mcts": "search/mcts.py",
    "never": "search/never.py",
    "perfect": "exact/perfect.py",
    "random": "simple/random.py",
    "search": "search/search.py",
    "shun": "simple/shun.py",
}


def agent_names(game: Game) -> list[str]:
    """The game's own agents, and then those for any game."""
    general = [name for name in FILES if game.has_bot or name not in ("bot", "guided")]
    return list(dict.fromkeys([*_marked(game.part("agents")), *general]))


def own_agents(game: Game) -> list[str]:
    """Those that come with a game, and need no value after a colon."""
    marked = _marked(game.part("agents")).items()
    names = [name for name, holder in marked if not _objection(holder, {})]
    return [*names, "bot"] if game.has_bot else names


def agent_files(game: Game, spec: str, folder: Path = Path()) -> list[Path]:
    """The file that defines an agent. One that is trained may become any other, or meet it."""
    agent = find_agent(game, spec, folder)
    if not is_trainee(agent):
        return [*filter(None, [_file_of(game, spec, folder)])]
    others = trainee_of(agent).relies_on(game)
    return [*SOURCES, *(file for other in others for file in agent_files(game, other, folder))]


def _file_of(game: Game, spec: str, folder: Path) -> Path | None:
    """The file that defines an agent such as `random`, `mcts:1000` or `mine.py`."""
    name = _split(spec)[0]
    if name.endswith(".py"):
        if not is_file(folder / name):
            raise InputError(f"{folder / name}: no such file")
        return folder / name
    if name not in agent_names(game):
        if name in SKILLS:
            raise InputError(f"{name} is a skill: it takes no value, and a ladder cannot name it")
        if name in ("bot", "guided"):
            raise InputError(f"{name} needs a method bot(self, s), and {game.name} has none")
        raise unknown("agent", name, [*agent_names(game), *SKILLS])
    return game.file("agents") if name in _marked(game.part("agents")) else FOLDER / FILES[name]


def find_agent(game: Game, spec: str, folder: Path = Path()) -> Agent:
    """Colons set the agent's parameters in their order, as in `mcts:1000:0.7`."""
    name, file = _split(spec)[0], _file_of(game, spec, folder)
    holder = _marked(game.part("agents")).get(name) or _holder_in(file or Path(name), name)
    return _agent(game, holder, spec, folder)


def general_agent(game: Game, spec: str) -> Agent:
    """One of those for any game, even if this game has its own of that name."""
    name = _split(spec)[0]
    return _agent(game, _holder_in(FOLDER / FILES[name], name), spec, Path())


def _holder_in(file: Path, name: str) -> type:
    """The class of that name, or else the last, or else a function."""
    with blaming():
        module = load(file)
    marked = _marked(vars(module))
    holder = marked.get(name) or next(reversed(marked.values()), None)
    return holder or holder_of(function_in(module))


def _agent(game: Game, holder: type, spec: str, folder: Path) -> Agent:
    name, colon, given = _split(spec)
    known = defaults(holder)
    values = dict(zip(known, given.split(":", len(known) - 1), strict=False)) if colon else {}
    with located(spec), blaming():
        if colon and not values:
            raise InputError(f"{name} takes no value")
        if objection := _objection(holder, values):
            raise InputError(objection)
        agent = Agent(spec, holder, values, may_be_plain=name == "bot" or name.endswith(".py"))
        for other in trainee_of(agent).relies_on(game) if is_trainee(agent) else ():
            find_agent(game, other, folder)
    return agent


def is_trainee(agent: Agent) -> bool:
    """Must it be trained for each design?"""
    return issubclass(agent.holder, Trainee)


def trainee_of(agent: Agent) -> Trainee:
    return bare(agent.holder, parameters(agent.holder, agent.values))


def line_up(
    design: Design, specs: list[str], folder: Path = Path(), trusted: bool = False
) -> list[Agent]:
    """An agent for each seat. One name alone fills them all.

    Unless they are `trusted`, the moves that stubborn agents name are looked for in the game.
    """
    agents = [find_agent(design.game, spec, folder) for spec in specs]
    seats = seated(design, agents)
    for agent in agents:
        if hasattr(agent.holder, "_suit") and not trusted:
            with located(agent.name):
                bare(agent.holder, agent.values)._suit(design)
    return seats


def seated(design: Design, agents: Sequence[T]) -> list[T]:
    """One alone fills every seat."""
    if len(agents) not in (1, design.players):
        raise InputError(
            f"{design.game.name} has players={design.players}, but {len(agents)} agents were given"
        )
    return [*agents] * (design.players // len(agents))


def _objection(holder: type, values: dict[str, str]) -> str | None:
    instance = bare(holder, parameters(holder, values))
    return instance.validate() if hasattr(holder, "validate") else None


def _split(spec: str) -> tuple[str, str, str]:
    is_file_name = spec.endswith(".py") and spec.partition(":")[0] not in FILES
    return (spec, "", "") if is_file_name else spec.partition(":")


def _marked(names: dict[str, object]) -> dict[str, type]:
    classes = [value for value in names.values() if isinstance(value, type)]
    return {holder.__name__.lower(): holder for holder in classes if "_is_agent" in vars(holder)}
