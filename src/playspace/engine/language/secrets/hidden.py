"""Find what a state hides, and write the default `redeal` from that.

It is sound when a player can deduce which cards a pool holds, but nothing of where they lie.
"""

import dataclasses
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

from ...loading.importing import define
from ..fields import OBJECT, Field, mark_on
from . import dealing

OWN, SHARED = "(own)", "(shared)"  # The pools of piles that name none.


@dataclass(frozen=True)
class Place:
    """A hidden field of State, or a hidden attribute of a record in one."""

    name: str
    path: tuple[str, ...]
    seated: bool
    field: Field

    def source(self, seat: object = "p") -> str:
        return ".".join([f"{self.name}[{seat}]" if self.seated else self.name, *self.path])

    def values(self, s: Any) -> list[Any]:
        """One for each seat, or else the only one."""
        whole = getattr(s, self.name)
        if self.seated and not isinstance(whole, list | tuple):
            raise TypeError(f"{self.name} is per_player, so it must stay a list, by seat")
        return [reduce(getattr, self.path, each) for each in (whole if self.seated else [whole])]

    def cards(self, s: Any) -> Iterator[Any]:
        """Those of all seats."""
        for value in self.values(s):
            for pile in [[value]] if self.is_one_card else dealing.piles_in(value):
                yield from cards_of(pile)

    @property
    def label(self) -> str:
        return ".".join([self.name, *self.path])

    @property
    def is_pile(self) -> bool:
        is_ordinary = self.field.kind == OBJECT
        return self.field.grows or (
            is_ordinary and isinstance(self.field.fill, list | deque | dict | set)
        )

    @property
    def is_list_of_piles(self) -> bool:
        return type(self.field.fill) is list and [] in self.field.fill

    @property
    def is_one_card(self) -> bool:
        return self.field.kind == OBJECT and self.field.fill in (None, "")


def cards_of(pile: Any) -> Iterable[Any]:
    """Each copy by itself, even in a Counter."""
    return pile.elements() if isinstance(pile, Counter) else pile


def hidden_places(fields: Mapping[str, Field]) -> list[Place]:
    places = [
        Place(name, path, field.seated, part)
        for name, field in fields.items()
        for path, part in _hidden_parts(field, ())
    ]
    for place in places:
        if place.field.hidden == "private" and not place.seated:
            raise TypeError(f"{place.label} is private, so it needs per_player(...)")
    return places


def _hidden_parts(field: Field, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Field]]:
    if field.hidden:
        yield path, field
    elif field.kind == OBJECT and dataclasses.is_dataclass(field.fill):
        for each in dataclasses.fields(field.fill):
            inner = mark_on(each) or Field(OBJECT, getattr(field.fill, each.name, None))
            yield from _hidden_parts(inner, (*path, each.name))


def pools(places: Iterable[Place]) -> dict[str, list[Place]]:
    found: dict[str, list[Place]] = {}
    for place in places:
        if place.field.pool:
            found.setdefault(place.field.pool, []).append(place)
    return found


def with_pools(places: list[Place]) -> list[Place]:
    """Give a pool to the piles that name none. `decks.py` and the checker refine this guess.

    Hands are drawn from the players' own decks if they have any, and else from the shared ones.
    """
    loose = [place for place in places if place.is_pile and not place.field.pool]
    seated = [place for place in loose if place.seated]
    own = seated if _has_hands_and_decks(seated) else []
    shared = [place for place in loose if not any(place is each for each in own)]
    if not _has_hands_and_decks(shared):  # A lone list, or a declared pile, needs no pool.
        shared = [x for x in shared if x.field.is_object and x.field.hidden == "secret"]
        if len(shared) == 1 and not shared[0].seated and shared[0].field.fill == []:
            shared = []
    pooled = {id(x): replace(x.field, pool=OWN, own=True) for x in own}
    pooled |= {id(x): replace(x.field, pool=SHARED) for x in shared}
    return [replace(place, field=pooled.get(id(place), place.field)) for place in places]


def _has_hands_and_decks(members: list[Place]) -> bool:
    return {place.field.hidden for place in members} == {"private", "secret"}


def may_be_several_decks(members: list[Place]) -> bool:
    """Is this a pool that was guessed, with more than one secret pile in it?"""
    decks = [place for place in members if place.field.hidden == "secret"]
    first = decks[0].field if decks else None
    if first is None or first.pool not in (OWN, SHARED):
        return False
    is_nested = type(first.fill) is dict or decks[0].is_list_of_piles
    return len(decks) > 1 or is_nested or (decks[0].seated and not first.own)


def decks_member(pool: str) -> str:
    """The name by which the default redeal reads a guessed pool's decks from `self`."""
    return f"_{pool.strip('()')}_decks"


def held_pools(places: Iterable[Place]) -> list[list[Place]]:
    """Those in which ordinary hands are dealt from ordinary decks."""
    return [members for members in pools(places).values() if _deals_hands(members)]


def _deals_hands(members: list[Place]) -> bool:
    return _has_hands_and_decks(members) and all(place.field.is_object for place in members)


def default_redeal(places: list[Place]) -> Callable[..., Any]:
    lines = ["pass"]
    for place in places:
        _require_sound(place)
        if not place.field.pool:
            lines += _each(place, "for pile in piles_in({held}): mix(pile, rng)")
    for name, members in pools(places).items():
        if may_be_several_decks(members):
            lines += [f"backs, homes, decks = self.{decks_member(name)}"]
            lines += ["for deck in range(decks):", *_indented(_pool_lines(members, True))]
        else:
            lines += _pool_lines(members, False)
    return define("\n    ".join(["def redeal(self, s, me, rng):", *lines]), vars(dealing))


def _require_sound(place: Place) -> None:
    """Shuffling a number, or a rival's hand by itself, would hide nothing."""
    field, name = place.field, place.label
    if not place.is_pile and not place.is_one_card:
        raise TypeError(f"{name} is hidden but is not a pile, so the game needs a redeal")
    if not field.pool and (field.hidden == "private" or place.is_one_card):
        raise TypeError(
            f"{name} is {field.hidden}, so it needs the pool that its cards come from, "
            'as in pool="cards", or the game needs a redeal'
        )


def _pool_lines(members: list[Place], is_by_deck: bool) -> list[str]:
    is_own = any(place.field.own for place in members)
    if is_own and (shared := [place.label for place in members if not place.seated]):
        raise TypeError(f"{shared[0]} is in a pool of each player's own, so it needs per_player")
    collecting, refilling = [], []
    if deals_hands := _deals_hands(members):
        members = sorted(members, key=lambda place: place.field.hidden == "secret")
        refilling.append("has_sunk = sink(pool, self._never_held)")
    for place in members:
        if deals_hands and place.field.hidden == "secret":
            refilling.append("if has_sunk: rng.shuffle(pool)")
        collect, refill = _steps(place, is_by_deck)
        collecting += _each(place, collect, is_own)
        refilling += _each(place, refill, is_own)
    lines = ["pool = []", *collecting, "mix(pool, rng)", *refilling]
    return ["for p in range(self.players):", *_indented(lines)] if is_own else lines


def _steps(place: Place, is_by_deck: bool) -> tuple[str, str]:
    """Those that take its cards into the pool, and that give it others."""
    if place.is_one_card:
        test = 'if {held} is not None and {held} != "": '
        return test + "pool.append({held})", test + "{held} = pool.pop()"
    # To the compiler, `piles_in` might give a list of piles as one of its own piles.
    piles = "{held}" if place.is_list_of_piles else "piles_in({held})"
    loop, which = f"for pile in {piles}", "None, 0, 0"
    if is_by_deck:
        loop = f"for number, pile in enumerate({piles})"
        seat = "p" if place.seated and not place.field.own else 0
        which = f"backs, deck, homes.get(({place.label!r}, {seat}, number), 0)"
    return f"{loop}: collect(pool, pile, {which})", f"{loop}: refill(pool, pile, {which})"


def _each(place: Place, action: str, has_seat: bool = False) -> list[str]:
    """Do `action` to what `me` cannot see of a place: for every seat, unless there is a `p`."""
    lines = [action.format(held=f"s.{place.source()}")]
    if place.field.hidden == "private":
        lines = ["if p != me:", *_indented(lines)]
    if place.seated and not has_seat:
        lines = ["for p in range(self.players):", *_indented(lines)]
    return lines


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines]
