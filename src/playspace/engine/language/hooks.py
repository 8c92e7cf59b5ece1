"""What a game's class must have, and what stands in for the rest."""

import inspect
from dataclasses import is_dataclass
from itertools import islice
from operator import is_
from typing import Any

from ...errors import InputError
from ...limits import MOST_OPTIONS
from ..loading.source import field_place
from ..play.turns import check_options
from .chance import Chance
from .fields import BadField, declared, is_method, require_small
from .moves import Move, default_name, is_plain, move_key, objects_in, with_new_lists
from .ordering import in_order, order_key
from .state import BaseState

TOO_MANY_MOVES = (
    f"legal gives more than {MOST_OPTIONS:,} moves, which is the limit; "
    "let the player choose in several steps"
)


class Defaults:
    """What stands in for whatever the author leaves out."""

    players = 2
    move_limit = 3000

    def start(self, s: Any, rng: Chance) -> None:
        pass

    def play(self, s: Any, move: Move, rng: Chance) -> None:
        raise NotImplementedError("this game has no play; for resolve, start sets s.together")

    def resolve(self, s: Any, moves: list[Move], rng: Chance) -> None:
        raise NotImplementedError("s.together needs resolve(self, s, moves, rng)")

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
        return default_name(move)

    def _offer(self: Any, s: Any) -> list[Move]:
        """The legal moves. Compiled, they last only until the next call."""
        moves = self.legal(s)
        if isinstance(moves, str) or not hasattr(moves, "__iter__"):
            raise TypeError(f"legal must yield its moves or return a list, not return {moves!r}")
        listed = list(islice(in_order(moves), MOST_OPTIONS + 1))
        if len(listed) > MOST_OPTIONS:
            raise ValueError(TOO_MANY_MOVES)
        return listed

    def _own_(self: Any, s: Any, move: Move) -> Move:
        """A move may name a thing, such as a minion, in another copy of the state."""
        if is_plain(move):
            return move
        if things := objects_in(move, s._constants):
            key = order_key(move)
            alike = [each for each in self._offer(s) if order_key(each) == key]
            same = (x for x in alike if all(map(is_, objects_in(x, s._constants), things)))
            move = next(same, alike[0] if alike else move)
        return with_new_lists(move)

    def _hash_(self, move: Move) -> int:
        return hash(move_key(move))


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


def while_together(game: Any, s: Any) -> bool:
    return s.together


def in_turns(game: Any, s: Any) -> bool:
    """With no `resolve` there are no rounds, so compiled code need not look for them."""
    return False


def as_marked(self: Any, s: Any, move: Move) -> bool:
    return bool(self.is_reaction(s, move))


def never(self: Any, s: Any, move: Move) -> bool:
    return False


def state_fields(authored: Any) -> dict[str, Any]:
    holder = authored.State
    if "__init__" in vars(holder) and not is_dataclass(holder):
        holder = type("State", (holder,), vars(holder()))
    try:
        built_in, own = declared(BaseState), declared(holder)
        for name, member in own.items():
            try:
                require_small(member.shape[member.seated :])
            except TypeError as error:
                raise BadField(holder, name, error) from None
    except BadField as error:
        raise InputError(
            f"{field_place(authored, error.name) or authored.__name__}: {error}"
        ) from None
    for name, member in own.items():
        model = built_in.get(name, member)
        if (model.kind, model.shape) != (member.kind, member.shape) or _is_method(name):
            raise TypeError(f"every State has its own {name}, so choose another name")
    return built_in | own


def state_methods(authored: Any) -> dict[str, Any]:
    """The methods and properties that an author gives State."""
    bases = [base for base in authored.State.__mro__ if base not in (BaseState, object)]
    members = {name: value for base in reversed(bases) for name, value in vars(base).items()}
    return {k: v for k, v in members.items() if is_method(v) and not k.startswith("__")}


def _is_method(name: str) -> bool:
    return inspect.isfunction(getattr(BaseState, name, None))
