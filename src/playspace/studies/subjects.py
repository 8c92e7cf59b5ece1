"""The game that is being studied, with its designs and agents, ready to be played here."""

import os
import shlex
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import pyarrow as pa

from ..agents import find_agent, is_trainee, seated
from ..engine.agent import Agent
from ..engine.checker.hunt import Hunt
from ..engine.checker.quick import quick_check
from ..engine.design import Design
from ..engine.game import Game
from ..engine.play.match import BATCH, Match
from ..errors import InputError
from ..games import built_in, find_game
from ..limits import CHECK_PATIENCE, cores_to_use
from ..tables.labels import label, unspelt
from ..threads import LARGEST_CHUNK, in_order
from .roles import Roles, roles_of

T = TypeVar("T")
GameLike = str | Path | type  # A built-in name, a file or folder, or a class marked @game.
Show = Callable[[str, int, Any], None]  # What is being done, how much of it is, and any total.
KEPT_DESIGNS = 16
RECORDED_CHUNK = 250  # Games. The rows of their moves take far more memory than they do.


@dataclass(frozen=True)
class Source:
    """How another process finds the game. Agents' files are found from the same folder."""

    game: str
    folder: str = "."
    interpret: bool = False


@dataclass
class Subject:
    game: Game
    cores: int | None = None  # By default, all.
    interpret: bool = False
    show: Show = lambda what, done, total: None
    uses_threads: bool = True
    title: str = ""  # Of the work in hand.
    opened: dict[str, str] = field(default_factory=dict)  # The files that it has read.
    given: dict[str, Agent] = field(default_factory=dict)  # As functions or classes.
    identities: dict[tuple[str, str], str] = field(default_factory=dict)  # By design, or by agent.

    def __post_init__(self) -> None:
        self._designs: dict[str, Design] = {}
        self._trainer: Any = None
        self._roles: dict[str, Roles] = {}
        self._find = cache(partial(find_agent, self.game, folder=self.game.folder))

    @classmethod
    def load(cls, source: Source, cores: int = 1) -> "Subject":
        """For a job that has a process to itself."""
        game = find_game(source.game, Path(source.folder))
        return cls(game, cores, source.interpret, uses_threads=False)

    @cached_property
    def source(self) -> Source:
        game, name = self.game, self.game.name
        if game.path and built_in().get(name) != game.path:
            name = os.path.relpath(game.path, game.folder.resolve())
            name = os.path.join(".", name) if name in built_in() else name  # noqa: PTH118
        return Source(name, str(game.folder), self.interpret)

    @property
    def threads(self) -> int:
        return 1 if self.interpret else cores_to_use(self.cores)

    def design(self, values: Mapping[str, Any] | None = None) -> Design:
        """Text from a command line gets its type."""
        typed = {k: unspelt(v) if isinstance(v, str) else v for k, v in (values or {}).items()}
        design = self._designs.pop(label(typed), None) or Design(self.game, typed)
        self._designs = dict([*self._designs.items(), (design.label, design)][-KEPT_DESIGNS:])
        return design

    def agent(self, name: str) -> Agent:
        return self.given.get(name) or self._find(name)

    def roles(self, design: Design) -> Roles:
        if design.label not in self._roles:
            self._roles[design.label] = roles_of(design)
        return self._roles[design.label]

    def role_names(self, designs: Sequence[Mapping[str, Any]]) -> list[str]:
        """Of many designs, a few are looked at."""
        some = designs[:: max(1, len(designs) // KEPT_DESIGNS)]
        return sorted({name for values in some for name in self.roles(self.design(values)).names})

    def command(self, verb: str, design: str, *words: object) -> str:
        settings = shlex.split(design)
        return shlex.join(["playspace", verb, self.source.game, *settings, *map(str, words)])

    def check(self, design: Design, seed: int) -> None:
        quick_check(design, self.agent("random"), seed, self.interpret)

    def hunt(self, design: Design, seed: int, patience: float = CHECK_PATIENCE) -> Hunt:
        hunt = Hunt(design, lambda x: self.trained(design, [self.agent(x)])[0], seed, patience)
        hunt.advance = partial(self.show, "Checking the rules")
        return hunt

    def trained(self, design: Design, agents: Sequence[Agent]) -> list[Agent]:
        """Those that need it are trained for this design, or loaded from the cache."""
        if not any(is_trainee(agent) and not agent.training for agent in agents):
            return [*agents]
        self.check(design, 1)
        return [*map(self.trainer(design).ready, agents)]

    def trainer(self, design: Design, parent: Design | None = None) -> Any:
        """The last one is kept, with all that it has found. `parent` is for a warm start."""
        from ..agents.training.trainer import Trainer

        last, setting = self._trainer, (self.cores, self.show, self.game.folder)
        last_parent = last.parent.design if last and last.parent else None
        if not last or last.design is not design or last_parent is not parent:
            earlier = Trainer(parent, *setting) if parent else None
            self._trainer = Trainer(design, *setting, earlier)
            if last and last.design is design and "survey" in vars(last):
                self._trainer.survey = last.survey
        return self._trainer

    def revived(self, design: Design, name: str, file: str) -> Agent:
        """An agent that a job has trained."""
        from ..agents.training.store import read_training

        return self.trainer(design).revived(name, read_training(Path(file)))

    def match(self, design: Design, agents: Sequence[Agent], seed: int, rotate: bool) -> Match:
        ready = self.trained(design, seated(design, agents))
        return Match(design, ready, seed, rotate, self.interpret)

    def play(self, match: Match, numbers: range, recorded: int) -> Iterator[dict[str, pa.Table]]:
        """Only the games before `recorded` get rows for their moves."""
        own = cache(lambda thread: replace(match))  # With working space of its own.

        def batches(chunk: range) -> Iterator[dict[str, pa.Table]]:
            mine, cut = own(threading.get_ident()), max(0, recorded - chunk.start)
            return chain(mine.play(chunk[:cut]), mine.play(chunk[cut:], record=False))

        names = dict.fromkeys(agent.name for agent in match.agents)
        largest = RECORDED_CHUNK if recorded > numbers.start else LARGEST_CHUNK
        return self.spread(" v ".join(names), numbers, batches, largest)

    def spread(
        self,
        what: str,
        numbers: range,
        work: Callable[[range], Iterable[T]],
        largest: int = LARGEST_CHUNK,
    ) -> Iterator[T]:
        """Apply `work` to chunks of the numbers, on all cores, and keep their order."""
        if not self.uses_threads:
            chunks = (numbers[first : first + BATCH] for first in range(0, len(numbers), BATCH))
            return chain.from_iterable(map(work, chunks))
        what = f"{self.title}: {what}" if self.title else what
        results = in_order(
            len(numbers),
            self.threads,
            lambda places: [*work(numbers[places.start : places.stop])],
            lambda done: self.show(what, numbers.start + done, numbers.stop),
            largest,
        )
        return chain.from_iterable(results)


def game_of(game: GameLike) -> Game:
    if isinstance(game, str | Path):
        return find_game(os.fspath(game))
    if not isinstance(game, type) or not hasattr(game, "_is_game"):
        raise InputError(f"a game is a name, a path, or a class marked @game, not {game!r:.60}")
    return Game(game)
