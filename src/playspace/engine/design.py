"""A game with values for its parameters."""

import os
import threading
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import is_file
from ..tables.labels import label
from .game import Game
from .language.fields import SEATS, Field
from .language.members import Members, bare
from .language.parameters import choices, parameters, setting
from .language.state import BaseState, copy_of
from .loading.blame import blaming

MOST_MOVES_IN_A_GAME = 1_000_000


class Design:
    """Making one checks its values; `prepare` waits until the game is played."""

    def __init__(self, game: Game, values: Mapping[str, Any] | None = None) -> None:
        self.game, self.values, self.label = game, values or {}, label(values or {})
        self._thread = threading.local()
        self.beside = _files_beside(game, self.values)
        self.parameters = parameters(game.rules, {**self.values, **self.beside})
        self.players: int = self.parameters["players"]
        self.move_limit: int = self.parameters["move_limit"]
        if not 1 <= self.players <= SEATS:
            raise InputError(f"players must be from 1 to {SEATS}, not {self.players}")
        if not 0 <= self.move_limit <= MOST_MOVES_IN_A_GAME:
            raise InputError(f"move_limit must be from 0 to {MOST_MOVES_IN_A_GAME:,}")
        with blaming():
            if objection := bare(game.rules, self.parameters).validate():
                raise InputError(objection)

    def setting(self, name: str) -> Any:
        """A parameter or a cell as plain data, which would set it to the value that it has."""
        return self.values[name] if name in self.beside else setting(self.parameters, name)

    @cached_property
    def members(self) -> Members:
        with blaming(self.game.name):
            return Members(self.game.rules, self.parameters)

    @property
    def rules(self) -> Any:
        """The author's class as Python: what solvers, measures and figures know as `game`.

        Each thread has its own, since it holds scratch space.
        """
        if not hasattr(self._thread, "rules"):
            self._thread.rules = self.plain()
        return self._thread.rules

    def plain(self) -> Any:
        """Like `rules`, but with scratch space of its own."""
        rules = self.members.plain(self.players)
        rules._pool, rules._pulse = [], 0
        return rules

    def blank(self) -> BaseState:
        """A state as it is before `start`."""
        return copy_of(self._blank)

    def parse(self, text: str) -> BaseState:
        """The position that `text` describes."""
        if not hasattr(self.rules, "parse"):
            raise InputError(f"{self.game.name} has no parse method, so it cannot read a position")
        s = self.blank()
        with blaming():
            try:
                self.rules.parse(s, text)
            except ValueError as error:  # How a game says that the text is at fault.
                raise InputError(str(error)) from error
        return s

    def filled(self, fields: Mapping[str, Field]) -> dict[str, Any]:
        """The first value of each field, as Python numbers and lists."""
        return {name: f.plain(f.blank(), self.players) for name, f in fields.items()}

    @cached_property
    def _blank(self) -> BaseState:
        s = BaseState()
        vars(s).update(self.filled(self.game.state))
        return s


def _files_beside(game: Game, values: Mapping[str, Any]) -> dict[str, str]:
    """The paths of the values that name a file, or a folder of CSV files, beside a study."""
    found = {}
    for name, value in values.items() if game.folder != Path() else ():
        is_free_text = isinstance(value, str) and not choices(game.rules, name) and "." not in name
        if not is_free_text or not value:
            continue
        path = game.folder / value
        has_tables = os.path.isdir(path) and any(path.glob("*.[cC][sS][vV]"))  # noqa: PTH112
        if has_tables or (path.suffix and is_file(path)):
            found[name] = str(path)
    return found
