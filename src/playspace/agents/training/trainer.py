"""Train agents for one design, or load them from the cache."""

import inspect
import os
from collections.abc import Callable, Hashable
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ...engine.agent import Agent
from ...engine.compiler.fingerprint import fingerprint
from ...engine.compiler.matches.designs import CompiledDesign, compilation_of, design_key
from ...engine.compiler.matches.seats import compiled_seat
from ...engine.design import Design
from ...engine.language.parameters import parameters
from ...engine.puzzles.puzzle import is_puzzle
from ...errors import DamagedFile, InputError, NotCompiled, Outgrown, located
from ...files import cache_folder, forget_unused, one_at_a_time
from ...limits import cores_to_use
from ...sources import Sources, game_files
from .. import SOURCES, agent_files, find_agent, general_agent, is_trainee, trainee_of
from .store import SUFFIX, read_training, write_training
from .survey import Survey
from .trainee import Training

T = TypeVar("T")
Show = Callable[[str, int, Any], None]  # What is being done, how much of it is, and any total.
CODE = [file.read_bytes() for file in SOURCES]


class Trainer:
    """An agent that names a file finds it from `folder`.

    `parent` is that of another design, whose agents these may go on from.
    """

    def __init__(
        self,
        design: Design,
        cores: int | None = None,
        show: Show = lambda what, done, total: None,
        folder: Path = Path(),
        parent: "Trainer | None" = None,
    ) -> None:
        self.design = design
        self.threads = cores_to_use(cores)
        self.show = show
        self.folder = folder
        self.parent = parent
        self._kept: dict[Hashable, Any] = {}
        self.current: Agent | None = None  # The one that is being trained.
        self.sources = Sources()

    @cached_property
    def survey(self) -> Survey:
        self.show("Compiling, and trying random play", 0, None)
        while True:
            with suppress(Outgrown):
                return Survey(self.design)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, or the refusal that it raises, is remembered."""
        if key not in self._kept:
            try:
                self._kept[key] = make()
            except InputError as refusal:
                self._kept[key] = refusal.with_traceback(None)
        if isinstance(self._kept[key], InputError):
            raise copy(self._kept[key])
        return self._kept[key]

    def percentage(self, what: str) -> Callable[[float], None]:
        """A function that shows what share of something is done."""
        return lambda share: self.show(what, min(100, int(100 * share)), 100)

    def find(self, spec: str) -> Agent:
        """Training is always compiled, so an agent that does not compile is called as Python."""
        return replace(find_agent(self.design.game, spec, self.folder), may_be_plain=True)

    def general(self, spec: str) -> Agent:
        return general_agent(self.design.game, spec)

    def ready(self, agent: Agent) -> Agent:
        if agent.strategy or not is_trainee(agent):
            return agent
        with located(agent.name):
            return self.revived(agent.name, self.training(agent))

    def revived(self, name: str, training: Training) -> Agent:
        player = (self.general if training.arrays else self.find)(training.plays_as)
        strategy = trainee_of(player).strategy(training.arrays) if training.arrays else None
        about = {"agent": name, "plays_as": training.plays_as, "text": training.text}
        return replace(player, name=name, strategy=strategy, training=about | {**training.figures})

    def training(self, agent: Agent) -> Training:
        """An agent that needs none plays as itself."""
        if not is_trainee(agent):
            return Training(agent.name, "")
        path = self.cache_file(agent)
        while True:
            try:
                return self.once(path, lambda: self._cached(agent, path))
            except Outgrown:
                if self.current:  # The training that asked for this one starts again too.
                    raise
                self._kept.clear()
                vars(self).pop("survey", None)

    def adopt(self, agent: Agent, training: Training) -> None:
        """One that was made elsewhere."""
        self._kept[self.cache_file(agent)] = training

    def cache_file(self, agent: Agent) -> Path:
        """It exists once the agent has been trained."""
        return cache_folder() / f"{fingerprint(self._identity, self._identity_of(agent))}{SUFFIX}"

    def _cached(self, agent: Agent, path: Path) -> Training:
        with one_at_a_time(path):
            with suppress(OSError, DamagedFile):
                training = read_training(path)
                with suppress(OSError):
                    os.utime(path)
                return training
            outer, self.current = self.current, agent
            try:
                training = trainee_of(agent).train(self)
            finally:
                self.current = outer
            with suppress(OSError):
                write_training(path, training)
                forget_unused(path.parent, SUFFIX)
        return training

    @cached_property
    def _identity(self) -> str:
        """It covers the design, the agents' code, any parent and how challenges are made."""
        design, game = self.design, self.design.game
        deals: list[Any] = []
        if is_puzzle(game):
            deals = [game.part("generator")["generate"], game.rules.parse, repr(design.parameters)]
        return fingerprint(design_key(design), CODE, deals, self.parent and self.parent._identity)

    def _identity_of(self, agent: Agent) -> list[Any]:
        values = repr(parameters(agent.holder, agent.values))
        if is_trainee(agent):
            others = map(self.find, trainee_of(agent).relies_on(self.design.game))
            return [agent.holder.__name__, values, *map(self._identity_of, others)]
        code = inspect.getmembers(agent.holder, inspect.isfunction), repr(agent.memory)
        members = agent.members(self.design)
        naming = self.design.game.rules.name if members.move_sets else None
        return [
            values,
            code,
            sorted(members.tables.items()),
            repr(members.values),
            naming,
            self._reach_of(agent),
        ]

    def _reach_of(self, agent: Agent) -> list[Any]:
        """All the constants that an author's agent has if it compiles, or else all its files."""
        game = self.design.game
        files = game_files(game, []) if agent.name == "bot" else []
        files += agent_files(game, agent.name, self.folder)
        if not (own := set(files) - set(SOURCES)):
            return []
        try:
            compiled_seat(agent, CompiledDesign(self.design))
        except NotCompiled:
            return sorted(self.sources.reached(own).values())
        inventory = agent.inventory(
            compilation_of(self.design).inventory, agent.members(self.design)
        )
        return [inventory.key, inventory.contents()]
