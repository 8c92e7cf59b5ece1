"""Does `redeal` keep all that the player to move sees, and tell nothing of the rest?"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from ..design import Design
from ..language.chance import Chance
from ..language.fields import Field
from ..language.hidden import pools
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
        self.fields = {k: v for k, v in design.game.state.items() if k[0] != "_"}
        self.is_needed = any(field.hidden for field in self.fields.values())
        # The true values of what was never varied so far.
        self.truths: dict[HiddenPart, list[str]] = defaultdict(list)
        self.varied: set[HiddenPart] = set()
        self.biases: dict[str, list[int]] = defaultdict(list)

    def alterations(self, s: BaseState) -> Iterator[str]:
        rules, guess = self.rules, self._guess(s)
        if Counter(rules.legal(guess)) != Counter(rules.legal(s)):
            yield "redeal changes the player's legal moves"
        for name, field in self.fields.items():
            before, after = _parts(s, name, field), _parts(guess, name, field)
            for (label, seen, old), (_, _, new) in zip(before, after, strict=True):
                if seen and old != new:
                    yield f"redeal changes {label}, which the player sees"
                elif not seen:
                    self._note(s.player, label, field, old, new)
        for pool, names in pools(self.fields).items():
            if _items([vars(s)[n] for n in names]) != _items([vars(guess)[n] for n in names]):
                yield f"redeal changes which cards are in the pool {pool!r}"
        if self.is_needed:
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

    def _note(self, seat: int, label: str, field: Field, old: Any, new: Any) -> None:
        """Reordering a rival's hand hides nothing. A deck's top card must not stay in place."""
        pairs = {label: (old, new)} if old != [] else {}
        if isinstance(old, list) and old and len(old) == len(new):
            if field.hidden == "private":
                pairs[f"the values of {label}"] = _items(old), _items(new)
            ends = (0, -1) if field.hidden == "secret" and len({*_items(old)}) > 1 else ()
            places = ends if field.grows else range(len(old))
            pairs |= {f"{label}[{place}]": (old[place], new[place]) for place in places}
        for name, (truth, guess) in pairs.items():
            if truth != guess:
                self.varied.add((seat, name))
                self.truths.pop((seat, name), None)
            elif (seat, name) not in self.varied:
                self.truths[seat, name].append(str(truth))

    def _compare(self, s: BaseState, other: BaseState) -> None:
        """The player cannot tell these two apart, so a redeal must not lean to its own source."""
        ours, theirs = self._guess(s), self._guess(other)
        for name, field in self.fields.items():
            if field.hidden:
                a, b, from_a, from_b = (vars(each)[name] for each in (s, other, ours, theirs))
                own = _agreement(from_a, a) + _agreement(from_b, b)
                self.biases[name].append(own - _agreement(from_a, b) - _agreement(from_b, a))


def _parts(s: BaseState, name: str, field: Field) -> list[tuple[str, bool, Any]]:
    """Split a field into what the player to move sees and does not: (label, seen, value)."""
    value = vars(s)[name]
    if not field.hidden:
        return [(name, True, value)]
    parts = [(name, False, value)]
    if field.seated:
        owner = s.player if field.hidden == "private" else None
        parts = [(f"{name}[{p}]", p == owner, each) for p, each in enumerate(value)]
    sizes = [(f"len({label})", True, len(each)) for label, _, each in parts if field.grows]
    return parts + sizes


def _agreement(a: Any, b: Any) -> int:
    return sum(map(_agreement, a, b)) if isinstance(a, list) else int(a == b)


def _items(value: Any) -> list[int]:
    return sorted(x for item in value for x in _items(item)) if isinstance(value, list) else [value]
