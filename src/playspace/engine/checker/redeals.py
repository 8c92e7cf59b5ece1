"""Does `redeal` keep all that the player to move sees, and tell nothing of the rest?"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import Any

from ..design import Design
from ..language.chance import Chance
from ..language.moves import move_key
from ..language.ordering import are_alike, attributes, order_key
from ..language.secrets.hidden import Place, pools
from ..language.state import BaseState
from ..play import turns
from .faults import Fault

LEAST_REDEALS = 20  # Redeals that must all leave something in place, to call it a leak.
LEAK_Z_SCORE = 5  # Standard errors of bias, to call it a leak.
HiddenPart = tuple[int, str]  # A player, and a part of the state that is hidden from them.


class RedealCheck:
    """It gathers evidence of leaks over all the positions that it is shown."""

    def __init__(self, design: Design) -> None:
        self.design, self.rules, self.rng = design, design.plain(), Chance(0)
        self.places = design.game.places
        # The default redeal is sound, so only an author's own is tried for leaks.
        self.own_places = self.places if design.game.has_own_redeal else []
        # The true values of what was never varied so far.
        self.truths: dict[HiddenPart, list[str]] = defaultdict(list)
        self.varied: set[HiddenPart] = set()
        self.biases: dict[str, list[int]] = defaultdict(list)

    def alterations(self, s: BaseState) -> Iterator[str]:
        guess = self._guess(s)
        if self._moves(guess) != self._moves(s):
            yield "redeal changes the player's legal moves"
        for (label, old), (_, new) in zip(self._seen(s), self._seen(guess), strict=False):
            if not are_alike(old, new):
                yield f"redeal changes {label}, which the player sees"
        for place in self.own_places:
            for seat, (old, new) in enumerate(zip(*map(place.values, (s, guess)), strict=True)):
                if not _is_own(place, seat, s):
                    self._note(s.player, place.source(seat), place, old, new)
        for pool, members in pools(self.places).items():
            before, after = ([place.values(each) for place in members] for each in (s, guess))
            if _items(before) != _items(after):
                yield f"redeal changes which cards are in the pool {pool!r}"
        if self.own_places:
            self._compare(s, guess)

    def leaks(self) -> Iterator[Fault]:
        kept = [
            k for k, seen in self.truths.items() if len(seen) >= LEAST_REDEALS and len({*seen}) > 1
        ]
        for seat, label in sorted(kept, key=lambda part: len(part[1])):
            name = label.removeprefix("the values of ").partition("[")[0]
            yield Fault("redeal_leaks", f"for seat {seat}, redeal never varies {label}", name)
        for name, biases in self.biases.items():
            if sum(biases) > LEAK_Z_SCORE * sum(x * x for x in biases) ** 0.5:
                message = f"redeal leaves {name} more like the truth than chance would"
                yield Fault("redeal_leaks", message, name)

    def _guess(self, s: BaseState) -> BaseState:
        guess = self.design.blank()
        turns.imagine(self.rules, guess, s, self.rng)
        return guess

    def _moves(self, s: BaseState) -> Counter[Any]:
        return Counter(map(move_key, self.rules._offer(s)))

    def _seen(self, s: BaseState) -> Iterator[tuple[str, Any]]:
        """All that the player to move sees, piece by piece."""
        for name, field in self.design.game.state.items():
            paths = [place.path for place in self.places if place.name == name]
            if name[0] != "_" and not paths:
                yield name, getattr(s, name)
            elif any(paths):
                records = getattr(s, name) if field.seated else [getattr(s, name)]
                for record in records:
                    yield from _open_attributes(name, record, paths)
        for place in self.places:
            for seat, value in enumerate(place.values(s)):
                if _is_own(place, seat, s):
                    yield place.source(seat), value
                if place.is_pile:
                    yield f"len({place.source(seat)})", _size(value)

    def _note(self, seat: int, label: str, place: Place, old: Any, new: Any) -> None:
        """Reordering a rival's hand hides nothing. A deck's top card must not stay in place."""
        pairs, hidden = {label: (old, new)} if old not in ([], None) else {}, place.field.hidden
        if isinstance(old, list) and old and len(old) == len(new):
            if hidden == "private":
                pairs[f"the values of {label}"] = _items(old), _items(new)
            ends = (0, -1) if hidden == "secret" and len({*_items(old)}) > 1 else ()
            indexes = ends if place.is_pile else range(len(old))
            pairs |= {f"{label}[{index}]": (old[index], new[index]) for index in indexes}
        for name, (truth, guess) in pairs.items():
            if not are_alike(truth, guess):
                self.varied.add((seat, name))
                self.truths.pop((seat, name), None)
            elif (seat, name) not in self.varied:
                self.truths[seat, name].append(str(order_key(truth)))

    def _compare(self, s: BaseState, other: BaseState) -> None:
        """The player cannot tell these two apart, so a redeal must not lean to its own source."""
        ours, theirs = self._guess(s), self._guess(other)
        for place in self.places:
            a, b, from_a, from_b = map(place.values, (s, other, ours, theirs))
            own = _agreement(from_a, a) + _agreement(from_b, b)
            self.biases[place.label].append(own - _agreement(from_a, b) - _agreement(from_b, a))


def _is_own(place: Place, seat: int, s: BaseState) -> bool:
    return place.field.hidden == "private" and seat == s.player


def _open_attributes(
    label: str, record: Any, hidden: list[tuple[str, ...]]
) -> Iterator[tuple[str, Any]]:
    for name, value in attributes(record).items():
        inner = [path[1:] for path in hidden if path[0] == name]
        if not inner:
            yield f"{label}.{name}", value
        elif any(inner):
            yield from _open_attributes(f"{label}.{name}", value, inner)


def _size(pile: Any) -> int:
    return pile.total() if isinstance(pile, Counter) else len(pile)


def _agreement(a: Any, b: Any) -> int:
    if isinstance(a, dict) and isinstance(b, dict) and type(a) is dict:
        return _agreement([*a.values()], [*b.values()])
    if isinstance(a, list) and isinstance(b, list):
        return sum(map(_agreement, a, b))
    return int(are_alike(a, b))


def _items(value: Any) -> list[Any]:
    if isinstance(value, Counter):
        value = [*value.elements()]
    elif type(value) is dict and all(isinstance(each, list) for each in value.values()):
        value = [*value.values()]
    if isinstance(value, list | set | deque):
        return sorted(x for item in value for x in _items(item))
    return [order_key(value)] if value is not None else []
