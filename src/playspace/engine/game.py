"""A game: its class of rules, and the files that stand beside it."""

import inspect
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from ..errors import InputError
from .blame import blaming
from .chance import Chance
from .fields import declared
from .hidden import default_redeal
from .loading import load
from .moves import Move
from .state import BaseState
from .turns import check_options

C = TypeVar("C", bound=type)
RULES_FILE = "rules.py"


def game(rules: C) -> C:
    """Mark a game's class. It stays a plain class."""
    for name in ("State", "legal"):
        if not hasattr(rules, name):
            raise TypeError(f"{rules.__name__} needs {name}")
    if not hasattr(rules, "play") and not hasattr(rules, "resolve"):
        raise TypeError(f"{rules.__name__} needs play")
    setattr(rules, "_is_game", True)  # noqa: B010
    return rules


class Defaults:
    """What stands in for whatever the author leaves out."""

    players = 2
    move_limit = 3000

    def start(self, s: Any, rng: Chance) -> None:
        pass

    def play(self, s: Any, move: Move, rng: Chance) -> None:
        raise NotImplementedError("this game has no play")

    def resolve(self, s: Any, moves: list[Move], rng: Chance) -> None:
        raise NotImplementedError("this game has no resolve")

    def score(self, s: Any, player: int) -> float:
        return s.reward[player]

    def random_move(self: Any, s: Any, rng: Chance) -> Move:
        moves = self._offer(s)
        check_options(len(moves))
        return rng.choice(moves)

    def validate(self) -> str | None:
        return None

    def invariant(self, s: Any) -> str | bool | None:
        return None

    def name(self, move: Move) -> Any:
        if not isinstance(move, tuple):
            return move
        return (*move[:2], " ".join(map(str, move[2:])))

    def _offer(self: Any, s: Any) -> list[Move]:
        """The legal moves. Compiled, they last only until the next call."""
        return list(self.legal(s))


class Game:
    def __init__(self, authored: Any, path: Path | None = None, module: ModuleType | None = None):
        self.path, self._parts = path, {"rules": module}
        self.name = path.stem if path else authored.__name__.lower()
        about = inspect.getdoc(module) if module else None
        self.summary = (about or inspect.getdoc(authored) or "").partition("\n")[0]
        with blaming(self.name):
            _check_hooks(authored)
            self.state = _state_fields(authored.State)
            extras = {} if hasattr(authored, "redeal") else {"redeal": default_redeal(self.state)}
        self.rules: Any = type(authored.__name__, (authored, Defaults), extras)

    @classmethod
    def load(cls, path: Path) -> "Game":
        """Read a game from its one file, or from its folder."""
        path = path.resolve()
        path = path.parent if path.name == RULES_FILE else path
        file = path / RULES_FILE if path.is_dir() else path
        if not file.is_file():
            raise InputError(f"{file}: no such file")
        with blaming():
            module = load(file)
        marked = [v for v in vars(module).values() if isinstance(v, type) and "_is_game" in vars(v)]
        if not marked:
            raise InputError(f"{file} has no class marked @game")
        return cls(marked[-1], path, module)

    def file(self, part: str) -> Path | None:
        """Where `solver`, `measures` or another part lives: a game of one file holds them all."""
        if self.path is None or self.path.is_file():
            return self.path
        file = self.path / f"{part}.py"
        return file if file.is_file() else None

    @property
    def board_script(self) -> Path | None:
        """The JavaScript that lets readers play the game in a report."""
        script = self.path and self.path / "board.js"
        return script if script and script.is_file() else None

    def part(self, part: str) -> dict[str, Any]:
        """The public names in a part, or none if the game lacks it."""
        if part not in self._parts:
            file, module = self.file(part), self._parts["rules"]
            if file != self.path:
                with blaming():
                    module = load(file) if file else None
            self._parts[part] = module
        module = self._parts[part]
        return {k: v for k, v in vars(module).items() if k[0] != "_"} if module else {}

    def functions(self, part: str) -> dict[str, Any]:
        """The public functions that a part defines itself."""
        found = {k: v for k, v in self.part(part).items() if inspect.isfunction(v)}
        return {k: v for k, v in found.items() if v.__globals__ is vars(self._parts[part])}


def _check_hooks(authored: Any) -> None:
    if not inspect.isgeneratorfunction(authored.legal):
        raise TypeError("legal must yield its moves, as in `yield from moves`, not return them")
    for name, default in vars(Defaults).items():
        if inspect.isfunction(default) and not callable(getattr(authored, name, default)):
            raise TypeError(
                f"the engine calls {name} as a method, so no parameter can have its name"
            )


def _state_fields(holder: type) -> dict[str, Any]:
    built_in, own = declared(BaseState), declared(holder)
    for name, member in own.items():
        model = built_in.get(name, member)
        if (model.kind, model.shape) != (member.kind, member.shape) or _is_method(name):
            raise TypeError(f"every State has its own {name}, so choose another name")
    if methods := [k for k, v in vars(holder).items() if inspect.isfunction(v) and k[0] != "_"]:
        raise TypeError(f"State holds only fields: make {methods[0]} a method of the game")
    return built_in | own


def _is_method(name: str) -> bool:
    return inspect.isfunction(getattr(BaseState, name, None))
