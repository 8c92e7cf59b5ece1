"""A game with values for its parameters."""

import threading
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from ..errors import InputError
from ..tables.labels import label
from .game import Game
from .language.fields import SEATS, Field
from .language.members import Members, bare
from .language.parameters import parameters
from .language.state import BaseState, copy_of
from .loading.blame import blaming

MOST_MOVES_IN_A_GAME = 1_000_000


class Design:
    """Making one checks its values; `prepare` waits until the game is played."""

    def __init__(self, game: Game, values: Mapping[str, Any] | None = None) -> None:
        self.game, self.values, self.label = game, values or {}, label(values or {})
        self._thread = threading.local()
        self.parameters = parameters(game.rules, self.values)
        self.players: int = self.parameters["players"]
        self.move_limit: int = self.parameters["move_limit"]
        if not 1 <= self.players <= SEATS:
            raise InputError(f"players must be from 1 to {SEATS}, not {self.players}")
        if not 0 <= self.move_limit <= MOST_MOVES_IN_A_GAME:
            raise InputError(f"move_limit must be from 0 to {MOST_MOVES_IN_A_GAME:,}")
        with blaming():
            if objection := bare(game.rules, self.parameters).validate():
                raise InputError(objection)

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
