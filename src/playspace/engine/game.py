"""A game: its class of rules, and the files that stand beside it."""

import inspect
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from ..errors import InputError
from .language.acceptance import accepted_in
from .language.hooks import (
    Defaults,
    as_marked,
    at_random,
    by_bot,
    check_hooks,
    in_turns,
    never,
    state_fields,
    state_methods,
    while_together,
)
from .language.notes import computes_events, events_in
from .language.secrets.hidden import default_redeal, hidden_places, with_pools
from .loading.blame import blaming
from .loading.importing import load
from .loading.inventory import unwrapped
from .loading.mistakes import refuse_mistakes
from .loading.reach import marks_reactions, reached, resolves_rounds
from .play.samples import sample_states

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


class Game:
    def __init__(self, authored: Any, path: Path | None = None, module: ModuleType | None = None):
        self.authored, self.path, self._parts = authored, path, {"rules": module}
        self.folder = Path()  # Where files that its designs and agents name are looked for first.
        self.name = path.stem if path else authored.__name__.lower()
        about = inspect.getdoc(module) if module else None
        self.summary = (about or inspect.getdoc(authored) or "").partition("\n")[0]
        with blaming(self.name):
            check_hooks(authored)
            self.accepted: dict[str, str] = accepted_in(authored)  # Findings, and the reasons.
            self.state = state_fields(authored)
            self.state_methods = state_methods(authored)
            given = [*self.state_methods.values(), *(each.fill for each in self.state.values())]
            self.source = reached(authored, others=map(unwrapped, given))
            refuse_mistakes(authored, self.source)
            if marks_reactions(authored):  # It bears on no move, so it is no part of `source`.
                refuse_mistakes(authored, reached(authored, ["is_reaction"]))
            self.named_events = events_in(self.source)
            self.places = hidden_places(self.state)
            extras: dict[str, Any] = {}
            if not hasattr(authored, "redeal"):
                self.places = with_pools(self.places)
                extras["redeal"] = default_redeal(self.places)
        self.is_scored, self.has_bot = (hasattr(authored, name) for name in ("score", "bot"))
        extras["_habit"] = by_bot if self.has_bot else at_random
        # The last underscore keeps these apart from an author's own helpers.
        extras["_resolve_"] = (authored if resolves_rounds(authored) else Defaults).resolve
        extras["_in_round_"] = while_together if resolves_rounds(authored) else in_turns
        extras["_reacts_"] = as_marked if marks_reactions(authored) else never
        self.rules: Any = type(authored.__name__, (authored, Defaults), extras)

    @property
    def hides(self) -> bool:
        return bool(self.places)

    @cached_property
    def events(self) -> list[str]:
        """Those that are spelt out, and those with computed names that some random games note."""
        from .design import Design

        if not computes_events(self.source):
            return self.named_events
        design = Design(self)
        noted = {
            event for s in sample_states(design.plain(), design.blank) for event, _ in s._notes
        }
        return sorted({*self.named_events, *noted})

    @property
    def has_own_redeal(self) -> bool:
        return hasattr(self.authored, "redeal")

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
