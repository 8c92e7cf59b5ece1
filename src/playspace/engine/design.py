"""A game with values for its parameters."""

import os
import threading
from collections import deque
from collections.abc import Iterator, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..files import is_file
from ..tables.labels import label
from .game import Game
from .language.fields import SEATS, Field
from .language.members import Members, bare
from .language.parameters import choices, parameters, setting
from .language.secrets.decks import Decks
from .language.secrets.hidden import decks_member, held_pools, may_be_several_decks, pools
from .language.secrets.never_held import never_held
from .language.state import BaseState, copy_of
from .loading.blame import blaming
from .loading.inventory import Inventory, unwrapped
from .loading.reach import PLAYING_HOOKS, marks_reactions
from .loading.set_order import order_sets
from .play.samples import sample_states

MOST_MOVES_IN_A_GAME = 1_000_000


class Design:
    """Making one checks its values; `prepare` waits until the game is played."""

    def __init__(self, game: Game, values: Mapping[str, Any] | None = None) -> None:
        self.game, self.values, self.label = game, values or {}, label(values or {})
        self._thread = threading.local()
        self.compilation: Any = None  # What the compiler keeps for it.
        self.decks: list[Decks] = []  # Of the pools that were guessed, once it has `members`.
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
            members = Members(self.game.rules, self.parameters)
            if not self.game.has_own_redeal:
                members.values |= self._for_redeal(members)
            return members

    def _for_redeal(self, members: Members) -> dict[str, Any]:
        """What the default `redeal` reads from `self`."""
        found: dict[str, Any] = {}
        for name, pool in pools(self.game.places).items():
            if may_be_several_decks(pool):
                self.decks.append(decks := Decks(self._sample(members), pool))
                found[decks_member(name)] = decks.for_redeal()
        if dealt := held_pools(self.game.places):
            found["_never_held"] = never_held(self._sample(members), dealt)
        return found

    def _sample(self, members: Members) -> Iterator[BaseState]:
        blank = self._first(self._take_stock(members))
        return sample_states(self._instance(members), partial(copy_of, blank))

    @cached_property
    def inventory(self) -> Inventory:
        """The constants that the rules can reach. Its first owner of members is the game."""
        with blaming(self.game.name):
            return self._take_stock(self.members)

    def _take_stock(self, members: Members) -> Inventory:
        game, inventory = self.game, Inventory()
        hooks = [*PLAYING_HOOKS, *(["is_reaction"] if marks_reactions(game.rules) else [])]
        options = partial(choices, game.rules)
        inventory.add_methods(game.rules, hooks, members.values, options, members.fields)
        inventory.add_all(map(unwrapped, game.state_methods.values()))
        shared = _shared(inventory)
        inventory.add_all(each.first(1, shared) for each in game.state.values() if each.is_object)
        return self._take_stock(members) if order_sets(inventory) else inventory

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
        self.inventory  # noqa: B018 (it puts sets in order)
        return self._instance(self.members)

    def _instance(self, members: Members) -> Any:
        rules = members.plain(self.players)
        rules._pulse = 0
        return rules

    def blank(self) -> BaseState:
        """A state as it is before `start`."""
        return copy_of(self.blank_state)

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
        """The first value of each field, as Python has it."""
        return {name: each.first(self.players) for name, each in fields.items()}

    @cached_property
    def blank_state(self) -> BaseState:
        """That of which `blank` gives copies."""
        return self._first(self.inventory)

    def _first(self, inventory: Inventory) -> BaseState:
        holder = {**self.game.state_methods, "_constants": dict(inventory.objects)}
        s, shared = type("State", (BaseState,), holder)(), _shared(inventory)
        vars(s).update({k: each.first(self.players, shared) for k, each in self.game.state.items()})
        return s


def _shared(inventory: Inventory) -> dict[int, Any]:
    """The constants that stay themselves in State's first values. A list or a dict is copied."""
    objects = inventory.objects.items()
    return {key: each for key, each in objects if not isinstance(each, list | dict | set | deque)}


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
