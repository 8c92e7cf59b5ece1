"""Actions that a game can name, but that are never legal."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ...errors import InputError
from ..design import Design
from ..language.card_tables import Rows
from ..language.moves import Action
from ..language.parameters import choices
from .offers import Offers
from .vocabulary import possible_actions

LEAST_GAMES = 50  # Fewer show too little of a game to say what it never offers.

# Plays games of a design, and adds to the offers until they hold the names that are wanted.
Search = Callable[[Design, Offers, set[str]], None]


class Unreachable(NamedTuple):
    """Each name is a subject, such as "Dragon", or a kind, such as "sweep"."""

    names: list[str]  # Never legal.
    switched_off: list[str]  # Never legal either, but they are once one setting is changed.
    games: int  # Of this design, whose offers the hunt looked at.


def find_unreachable(
    design: Design,
    offers: Offers,
    offered: Iterable[tuple[str, str]],
    search: Search,
    patience: float,
) -> Unreachable:
    """`offers` are those of the games played so far, and `offered` those of anyone else's."""
    if not offers.named:
        return Unreachable([], [], offers.games)
    offers.words.update(word for pair in offered for word in pair)
    possible = possible_actions(design, offers.named, patience)
    if wanted := {word for name in possible for word in name if word} - offers.words:
        search(design, offers, wanted)
    if offers.games < LEAST_GAMES:
        return Unreachable([], [], offers.games)
    missing = _missing(possible, offers.words)
    names = set(missing)
    for variant in _variants(design, names):
        there = Offers({}, 0)
        search(variant, there, names)
        names -= there.words
    return Unreachable(sorted(names), sorted(missing - names), offers.games)


def _missing(possible: set[Action], seen: set[str]) -> set[str]:
    """A word counts as seen in any role. A kind that is never legal stands for its own subjects."""
    kinds = {name.kind for name in possible}
    subjects = {name.subject for name in possible if name.kind in seen}
    return (kinds | subjects) - seen - {""}


def _variants(design: Design, names: set[str]) -> Iterator[Design]:
    """Valid designs that differ in one switch, for as long as any of `names` is left."""
    for parameter, value in _switches(design, names):
        if not names:
            return
        try:
            yield Design(design.game, {**design.values, parameter: value})
        except InputError:
            continue


def _switches(design: Design, names: set[str]) -> Iterator[tuple[str, Any]]:
    for parameter, value in design.parameters.items():
        if parameter == "players":
            continue
        if isinstance(value, Rows):  # A card that starts in play may have a supply of 0.
            for row in sorted(names & value.keys()):
                zeros = (column for column, cell in value[row].items() if _is_zero(cell))
                yield from ((f"{parameter}.{row}.{column}", 1) for column in zeros)
        elif allowed := choices(design.game.rules, parameter):
            yield from ((parameter, other) for other in allowed if other != value)
        elif isinstance(value, bool):
            yield parameter, not value
        elif isinstance(value, str) and parameter in design.values:  # It may pick some cards.
            yield parameter, getattr(design.game.rules, parameter)
        elif _is_zero(value):
            yield parameter, 1


def _is_zero(value: Any) -> bool:
    return isinstance(value, int) and value == 0
