"""The parameters and cells that may be changed, and the values that each may take."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import ceil, inf, isfinite
from typing import Any

import numpy as np

from ....engine.design import Design
from ....engine.game import Game
from ....engine.language.moves import COLLECTIONS
from ....engine.language.parameters import NOUNS, as_data, choices, defaults, parameters, setting
from ....errors import InputError, located, unknown
from ....inputs.cards.naming import COPIES
from ....inputs.sheets import column_called, plain
from ....tables.labels import spell
from ...pieces import Values
from ...printed import COSTS, tables_of
from ..goals import RANGE, ends_of, options_of

STEPS = 16  # On each side of a value.
REACH = 0.5  # Of a number with no range given, as a share of it.
LEAST_REACH = 3  # If it is whole.
SMALL = 10  # A whole number up to this may be doubled, or go to 0.
NO_RULES = ("players", "move_limit")
EVERY_ROW = re.compile(r"([^.]*)\.\*\.(.+)", re.DOTALL)


@dataclass(frozen=True)
class Knob:
    name: str
    own: Any
    levels: tuple[Any, ...]  # With its own, and in order if it is a range.
    is_range: bool = True
    card: str = ""  # The row, if it is a cell.

    def place(self, value: Any) -> float:
        """From -1 to 1 along a range, with 0 for no change. Choices are merely numbered."""
        if not self.is_range:
            return self.levels.index(value) - self.levels.index(self.own)
        span = max(self.own - self.levels[0], self.levels[-1] - self.own)
        return float((value - self.own) / span)

    def steps(self, reach: float) -> list[Any]:
        """The values that lie that share of the way up and down it, or else the other choices."""
        if not self.is_range:
            return [value for value in self.levels if value != self.own]
        at = self.levels.index(self.own)
        sides = self.levels[at + 1 :], self.levels[:at][::-1]
        return [side[ceil(reach * len(side)) - 1] for side in sides if side]

    @property
    def is_cost(self) -> bool:
        return any(word in self.name.rpartition(".")[2].lower() for word in COSTS)

    def concerns(self, name: str) -> bool:
        """Is it of that card or role?"""
        return bool(name) and (self.card == name if self.card else plain(name) in plain(self.name))

    def spelt(self) -> str:
        if self.is_range:
            return f"{spell(self.levels[0])}{RANGE}{spell(self.levels[-1])}"
        return ",".join(map(spell, self.levels))


def split_fixed(game: Game, given: Mapping[str, Any]) -> tuple[dict[str, Any], Values]:
    """The ranges and choices, and the settings that are fixed, as any list or dict is."""
    varied, fixed, own = {}, {}, defaults(game.rules)
    for name, each in given.items():
        value = as_data([*each] if isinstance(each, range) else each)
        is_whole = isinstance(own.get(name), (*COLLECTIONS, np.ndarray))
        value = tuple(value) if isinstance(each, tuple) and not is_whole else value
        with located(f"{name}={spell(value)}"):
            if not is_whole and (ends_of(value) or options_of(value)):
                varied[name] = value
            elif EVERY_ROW.fullmatch(name):
                raise InputError(f"* takes a range, as in {name}=-1{RANGE}+2")
            else:
                fixed[name] = value
    return varied, fixed


def given_knobs(design: Design, varied: Mapping[str, Any]) -> list[Knob]:
    """What is given for one cell, or fixed for it, overrules what is given for every row."""
    fixed = {each for name in design.values for each, _ in _settings(design, name)}
    knobs: dict[str, Knob] = {}
    for name in sorted(varied, key=lambda name: not EVERY_ROW.fullmatch(name)):
        with located(f"{name}={spell(varied[name])}"):
            for each, card in _settings(design, name):
                knobs[each] = _knob(design, each, card, varied[name])
    if not (found := [x for x in knobs.values() if len(x.levels) > 1 and x.name not in fixed]):
        raise InputError("the ranges allow no change; give one such as cards.*.cost=-1..+2")
    return found


def usual_knobs(design: Design) -> list[Knob]:
    """Each switch and number, and each number that is printed on a card, bar its copies."""
    knobs = []
    for name, value in design.parameters.items():
        if name in NO_RULES or choices(design.game.rules, name):
            continue
        if isinstance(value, bool):
            knobs.append(Knob(name, value, (False, True), is_range=False))
        elif type(value) in (int, float):
            knobs.append(_nearby(name, value))
    for table, rows in tables_of(design).items():
        for card, cells in rows.items():
            numbers = {k: v for k, v in cells.items() if type(v) in (int, float) and v}
            for column in (k for k in numbers if not COPIES.fullmatch(plain(k))):
                knobs.append(_nearby(f"{table}.{card}.{column}", numbers[column], card))
    return [knob for knob in knobs if len(knob.levels) > 1]


def _nearby(name: str, own: Any, card: str = "") -> Knob:
    """A number keeps its sign, and a fraction stays one."""
    reach = REACH * (abs(own) or 1)
    if isinstance(own, int):
        reach = max(LEAST_REACH, min(abs(own), SMALL), round(reach))
    low, high = own - reach, own + reach
    low, high = (max(low, 0 * own), high) if own >= 0 else (low, min(high, 0 * own))
    high = min(high, 1.0) if isinstance(own, float) and own <= 1 else high
    return Knob(name, own, _levels(own, low, high), card=card)


def _settings(design: Design, name: str) -> Iterator[tuple[str, str]]:
    """Each that a name stands for, as its table spells it, and its card."""
    tables, (table, _, path) = tables_of(design), name.partition(".")
    if every := EVERY_ROW.fullmatch(name):
        if table not in tables:
            raise unknown("table", table, tables)
        column = column_called(every[2], [*tables[table].account.types])
        yield from ((f"{table}.{card}.{column}", card) for card in tables[table])
    elif table in tables and path:
        row, column = tables[table].cell(path)
        yield f"{table}.{row}.{column}", str(row)
    elif name in design.parameters:
        yield name, ""
    else:
        raise unknown("parameter", name, design.parameters)


def _knob(design: Design, name: str, card: str, given: Any) -> Knob:
    own = design.setting(name)
    if name == "players":
        raise InputError("a balance is for one number of players")
    if not (ends := ends_of(given)):
        values = (_typed(design, name, each) for each in options_of(given))
        return Knob(name, own, tuple(dict.fromkeys([own, *values])), False, card)
    if type(own) not in (int, float):
        raise InputError(f"its own value, {spell(own)}, is no number; list values with commas")
    low, high = (_number(end, type(own)) for end in ends)
    if low > high:
        raise InputError("a range runs from the lower value to the higher")
    is_printed_count = bool(card) and own >= 0
    if any(str(end).strip().startswith("+") for end in ends) or (is_printed_count and low < 0):
        least = 0 * own if is_printed_count else -inf
        low, high = max(own + low, least), max(own + high, least)
    if allowed := choices(design.game.rules, name):
        return Knob(name, own, tuple(sorted({own, *(x for x in allowed if low <= x <= high)})))
    return Knob(name, own, _levels(own, low, high), card=card)


def _number(end: Any, kind: type) -> Any:
    with suppress(ValueError, TypeError, OverflowError):
        if isfinite(number := float(end)) and kind(number) == number:
            return kind(number)
    raise InputError(f"each end must be {NOUNS[kind]}, not {end!r}")


def _typed(design: Design, name: str, value: Any) -> Any:
    table = name.partition(".")[0]
    own = {table: design.setting(table)} if table != name else {}
    return setting(parameters(design.game.rules, own | {name: value}), name)


def _levels(own: Any, low: Any, high: Any) -> tuple[Any, ...]:
    middle = min(max(own, low), high)
    values = np.append(np.linspace(low, middle, STEPS + 1), np.linspace(middle, high, STEPS + 1))
    if isinstance(own, int):
        return tuple(sorted({own, *map(round, values.tolist())}))
    rounded = (min(max(float(f"{value:.3g}"), low), high) for value in values)
    return tuple(sorted({own, *rounded}))
