"""What a game's class must have, and what stands in for the rest."""

import inspect
from dataclasses import is_dataclass
from typing import Any

from ...errors import InputError
from ..loading.reach import field_place, rule_of
from ..play.turns import check_options
from .chance import Chance
from .fields import BadField, declared
from .moves import Move
from .state import BaseState


class Defaults:
    """What stands in for whatever the author leaves out."""

    players = 2
    move_limit = 3000

    def start(self, s: Any, rng: Chance) -> None:
        pass

    def play(self, s: Any, move: Move, rng: Chance) -> None:
        raise NotImplementedError("this game has no play; for resolve, start sets s.together")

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


def check_hooks(authored: Any) -> None:
    for name, default in vars(Defaults).items():
        if inspect.isfunction(default) and not callable(getattr(authored, name, default)):
            raise TypeError(
                f"the engine calls {name} as a method, so no parameter can have its name"
            )


def by_bot(self: Any, s: Any, rng: Chance) -> Move:
    return self.bot(s)


def at_random(self: Any, s: Any, rng: Chance) -> Move:
    return self.random_move(s, rng)


def as_marked(self: Any, s: Any, move: Move) -> bool:
    return bool(self.is_reaction(s, move))


def never(self: Any, s: Any, move: Move) -> bool:
    return False


def state_fields(authored: Any) -> dict[str, Any]:
    holder = authored.State
    if "__init__" in vars(holder) and not is_dataclass(holder):
        place = f"{rule.place()}: " if (rule := rule_of(holder.__init__)) else ""
        raise InputError(f"{place}State has no __init__: declare each field, as in `pot = 0`")
    try:
        built_in, own = declared(BaseState), declared(holder)
    except BadField as error:
        raise InputError(
            f"{field_place(authored, error.name) or authored.__name__}: {error}"
        ) from None
    for name, member in own.items():
        model = built_in.get(name, member)
        if (model.kind, model.shape) != (member.kind, member.shape) or _is_method(name):
            raise TypeError(f"every State has its own {name}, so choose another name")
    if methods := [k for k, v in vars(holder).items() if inspect.isfunction(v) and k[0] != "_"]:
        raise TypeError(f"State holds only fields: make {methods[0]} a method of the game")
    return built_in | own


def _is_method(name: str) -> bool:
    return inspect.isfunction(getattr(BaseState, name, None))
