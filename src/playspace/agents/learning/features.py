"""Plan a game's features from its State and a survey, with no help from its author.

Seats are counted from the viewer's, so all seats share what they learn. An array that belongs to
nobody may be a board with a side for each, so there each viewer has rows of their own.
"""

import ast
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...engine.compiler import kernel
from ...engine.compiler.chance import SharedChance
from ...engine.fields import BITS, Field
from ...engine.game import Game
from ..training.state_keys import reads_turn
from ..training.survey import Survey
from . import encoding
from .encoding import COUNTS, MOST_ITEMS, NO_ROW, NOTHING_USUAL, SLOT, level_of

FEW_CELLS = 20  # A longer array is taken for a board, on which most cells are as usual.
FEW_PLACES = 8  # In a pile no longer than this, a move may name an item by its place.
NAMES = 128  # Numbers up to this may name cards, so each has a level of its own.
EXACT, ROUGH, COARSE = 7, 5, 3  # Precisions of levels.
BUSIEST = 400  # Terms of a position, on average. Past this the dearest fields are left out.
MOST_ROWS = 200_000
KNOWN = 0.05  # The least share of a hidden part's variance that its viewer must know.
BIT_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor)


class Features(NamedTuple):
    slots: np.ndarray  # By viewer.
    spreads: np.ndarray  # By row: how far from 0 its weights start.
    terms: float  # Of a position, on average.


@dataclass(frozen=True)
class Part:
    """A field, or one seat's share of it, as one viewer has it."""

    name: str
    field: Field
    key: Hashable  # Parts with equal keys share their rows.
    at: int
    samples: np.ndarray  # A row for each sample, of this seat and of every other.
    owner: int | None
    is_seen: bool

    @property
    def stored(self) -> dict[str, Any]:
        kind = self.samples.dtype
        return {"at": self.at, "size": kind.itemsize, "signed": kind.kind == "i"}

    @property
    def lengths(self) -> np.ndarray:
        return self.samples[:, 0].astype(np.int64)

    @property
    def items(self) -> np.ndarray:
        if not self.field.grows:
            return self.samples.ravel().astype(np.int64)
        is_held = np.arange(self.samples.shape[1] - 1) < self.lengths[:, None]
        return self.samples[:, 1:][is_held].astype(np.int64)


def features_of(survey: Survey) -> Features:
    left_out: set[str] = set()
    informative = _informative(survey)
    while True:
        planner = _Planner(survey, left_out, informative)
        slots = np.array([planner.slots_for(viewer) for viewer in range(survey.players)], SLOT)
        terms = sum(planner.terms.values()) / survey.players
        if terms <= BUSIEST and len(planner.spreads) <= MOST_ROWS:
            return Features(slots, np.array(planner.spreads) / np.sqrt(1 + terms), terms)
        dearest = planner.terms if terms > BUSIEST else planner.rows_by_field
        left_out.add(max(dearest, key=dearest.__getitem__))


class _Planner:
    def __init__(self, survey: Survey, left_out: set[str], informative: set[str]) -> None:
        self.survey, self.players, self.informative = survey, survey.players, informative
        self.records = survey.samples.records[: max(1, survey.sampled)]
        game = survey.design.game
        ignored = {"over", "reward", *left_out}
        if not reads_turn(game) and survey.games["over"].mean() > 0.5:
            ignored.add("turn")
        self.fields = {k: v for k, v in game.state.items() if k[0] != "_" and k not in ignored}
        self.masks = _used_as_bits(game)
        self.spreads = [1.0] * self.players  # Each viewer has a row that is always a term.
        self.homes: dict[Hashable, int] = {}
        self.terms: dict[str, float] = {}  # By field, summed over the viewers.
        self.rows_by_field: dict[str, float] = {}
        self.charged = ""  # The field that is being planned.

    def slots_for(self, viewer: int) -> list[np.void]:
        parts = [part for name in self.fields for part in self._parts(name, viewer)]
        slots = [*self._scores(viewer)]
        for part in parts:
            self.charged = part.name
            slots += self._pile(part) if part.field.grows else self._cells(part, viewer)
        for key, piles in self._unions(parts).items():
            self.charged = piles[0].name
            slots += self._bag(key, piles, counted=key[0] == "holdings")
        return slots

    def _parts(self, name: str, viewer: int) -> Iterator[Part]:
        field, column = self.fields[name], self.records[name]
        layout: Any = self.records.dtype.fields
        start = layout[name][1]
        if field.kind.startswith(BITS):
            column = np.ascontiguousarray(column).view(np.int64)
        if not field.seated:
            is_board = not field.grows and (field.shape or self._is_set(name))
            key = (name, viewer if is_board or field.shape > (NAMES,) else 0)
            samples = column.reshape(len(column), -1)
            yield Part(name, field, key, start, samples, None, not field.hidden)
            return
        samples = column[:, : self.players].reshape(len(column) * self.players, -1)
        for turn in range(self.players):
            seat = (viewer + turn) % self.players
            is_seen = not field.hidden or (field.hidden == "private" and turn == 0)
            at = start + seat * samples[0].nbytes
            yield Part(name, field, (name, turn), at, samples, turn, is_seen)

    def _is_set(self, name: str) -> bool:
        field, column = self.fields[name], self.records[name]
        if field.kind.startswith(BITS):
            return True
        return name in self.masks and column.dtype.kind in "iu" and column.min() >= 0

    def _is_known(self, part: Part) -> bool:
        return part.is_seen or _hidden_name(part.name, part.owner) in self.informative

    def _scores(self, viewer: int) -> Iterator[np.void]:
        if not self.survey.design.game.is_scored:
            return
        self.charged, finals = "", self.survey.scores
        unit = 1.0 if (finals == finals.round()).all() else _unit_of(finals)
        scores = np.append(finals * unit, 0).astype(np.int64)
        for turn in range(self.players):
            source = {"reads": encoding.SCORE, "at": (viewer + turn) % self.players, "unit": unit}
            yield from self._number(("", "score", turn), source, scores, is_name=False)
        if not self.survey.traits.is_shared:
            leads = (unit * (finals[:, 0] - finals[:, 1:].max(axis=1))).astype(np.int64)
            source = {"reads": encoding.LEAD, "at": viewer, "unit": unit}
            yield from self._number(("", "lead"), source, np.append(leads, -leads), is_name=False)

    def _cells(self, part: Part, viewer: int) -> Iterator[np.void]:
        if not self._is_known(part):
            return
        count, is_set = part.samples.shape[1], self._is_set(part.name)
        for cell, values in enumerate(part.samples.T):
            key, stored = (part.key, cell), part.stored
            stored["at"] += cell * stored["size"]
            if count > FEW_CELLS and values.min() == values.max():
                continue
            if values.dtype.kind == "f":
                values = np.nan_to_num(values, posinf=0, neginf=0)
                source = stored | {"reads": encoding.FRACTION, "unit": _unit_of(values)}
                yield from self._number(key, source, values * source["unit"], is_name=False)
            elif is_set:
                yield from self._set(key, stored, values, is_counted=count == 1)
            elif count == 1 and self.players > 1 and _may_be_seat(part, self.players):
                yield self._seat(key, stored, viewer)
                if part.name != "player":
                    yield from self._number(key, stored | {"reads": encoding.CELL}, values)
            else:
                source = stored | {"reads": encoding.CELL}
                yield from self._number(key, source, values, is_sparse=count > 4)
        is_small = 2 < count <= FEW_CELLS and len(part.field.shape) == 1 + part.field.seated
        if is_small and not is_set and part.samples.dtype.kind in "iu":
            yield from self._bag((part.key, "bag"), [part], counted=False)

    def _pile(self, part: Part) -> Iterator[np.void]:
        source, lengths, items = part.stored | {"reads": encoding.CELL}, part.lengths, part.items
        yield from self._number((part.key, "length"), source, lengths, is_name=False)
        if not self._is_known(part) or not len(items):
            return
        yield from self._bag((part.key, "bag"), [part], counted=False)
        is_board = lengths.min() > FEW_PLACES and lengths.min() == lengths.max()
        places: Sequence[int] = [-1] if not part.field.hidden else []
        if is_board or (lengths.max() <= FEW_PLACES and part.field.hidden != "secret"):
            places = [*range(lengths.max()), *([] if lengths.min() == lengths.max() else places)]
        for place in places:
            values = part.samples[:, 1 + place] if is_board else items
            source = part.stored | {"reads": encoding.PLACE, "place": place}
            share = float(np.mean(lengths > max(place, 0)))
            yield from self._number((part.key, place), source, values, is_board, share=share)

    def _unions(self, parts: Sequence[Part]) -> dict[tuple[Any, ...], list[Part]]:
        """What each player holds in all their piles, and what is unseen in each pool."""
        unions: dict[tuple[Any, ...], list[Part]] = {}
        for part in (part for part in parts if part.field.grows and len(part.items)):
            if part.field.pool and not part.is_seen:
                unions.setdefault(("pool", part.field.pool), []).append(part)
            elif part.owner is not None and not part.field.pool:
                unions.setdefault(("holdings", part.owner), []).append(part)
        return {key: piles for key, piles in unions.items() if len(piles) > 1 or key[0] == "pool"}

    def _number(
        self,
        key: Hashable,
        source: dict[str, Any],
        values: np.ndarray,
        is_sparse: bool = False,
        is_name: bool = True,
        share: float = 1.0,
    ) -> Iterator[np.void]:
        """A level, and if there are many the size too. Better play may go past the survey."""
        low, high = int(values.min()), int(values.max())
        kinds, counts = np.unique(values, return_counts=True)
        is_sparse = is_sparse and counts.max() > len(values) / 4 or low == high
        usual = int(kinds[counts.argmax()]) if is_sparse else NOTHING_USUAL
        share *= 1 - counts.max() / len(values) if is_sparse else 1
        span, is_wide = high - low, high - low > 3
        precision = EXACT if is_name and max(high, -low) < NAMES else ROUGH
        ends = max(low - span - 2, -(2**62)), min(high + 3 * span + 4, 2**62)
        slot = source | {"usual": usual, "weight": 0.5 if is_wide else 1.0}
        linear = {}
        if is_wide:
            linear["linear"] = self._rows((key, "size"), 1, 1.0)
            linear["centre"] = usual if is_sparse else values.mean()
            linear["scale"] = 1 / max(values.std(), span / 4)
        yield self._levels((key, "fine"), slot | linear, precision, ends, 0.0 if span > 8 else 1.0)
        if span > 24:
            yield self._levels((key, "coarse"), slot, COARSE, ends, 0.0)
        self._charge(share * (1 + is_wide + (span > 24)))

    def _levels(
        self,
        key: Hashable,
        slot: dict[str, Any],
        precision: int,
        ends: tuple[int, int],
        spread: float,
    ) -> np.void:
        lowest, highest = (level_of(end, precision) for end in ends)
        first = self._rows(key, count := highest - lowest + 1, spread)
        return _slot(**slot, precision=precision, first=first, lowest=lowest, count=count)

    def _seat(self, key: Hashable, stored: dict[str, Any], viewer: int) -> np.void:
        self._charge(1)
        slot = stored | {"reads": encoding.SEAT, "place": self.players - viewer, "weight": 1.0}
        return self._levels((key, "seat"), slot, EXACT, (-1, self.players), 1.0)

    def _set(
        self, key: Hashable, stored: dict[str, Any], values: np.ndarray, is_counted: bool
    ) -> Iterator[np.void]:
        sizes, count = np.bitwise_count(values.astype(np.uint64)), 8 * stored["size"]
        self._charge(float(sizes.mean()))
        first = self._rows((key, "set"), count, 1.0)
        yield _slot(**stored, reads=encoding.SET, first=first, count=count, weight=1.0)
        if is_counted:
            source = stored | {"reads": encoding.SET_SIZE}
            yield from self._number((key, "count"), source, sizes.astype(np.int64), is_name=False)

    def _bag(self, key: Hashable, parts: Sequence[Part], counted: bool) -> Iterator[np.void]:
        items = np.concatenate([part.items for part in parts])
        lowest = int(np.clip(items.min(), -(2**31), 2**31 - 1))
        count = min(MOST_ITEMS, 1 << (int(items.max()) - lowest + 2).bit_length())
        length = sum(len(part.items) / len(part.samples) for part in parts)
        shares = np.unique(items, return_counts=True)[1] / len(items)
        kinds = float((1 - (1 - shares) ** length).sum())  # In a bag, on average.
        self._charge(kinds * (1 + counted))
        bag = {"lowest": lowest, "count": count, "weight": 0.5}
        bag["scale"] = min(1.0, 3 / np.sqrt(8 + length * length / len(shares)))
        rows = {"first": self._rows(key, count, 1.0)}
        if counted:
            rows["linear"] = self._rows((key, "counts"), count * COUNTS, 0.0)
        for part in parts:
            reads = encoding.PILE_ITEMS if part.field.grows else encoding.ARRAY_ITEMS
            source = part.stored | {"reads": reads, "place": part.samples.shape[1]}
            yield _slot(**source, **bag, **(rows if part is parts[-1] else {}))

    def _rows(self, key: Hashable, count: int, spread: float) -> int:
        if key not in self.homes:
            self.homes[key] = len(self.spreads)
            self.spreads += [spread] * count
            self.rows_by_field[self.charged] = self.rows_by_field.get(self.charged, 0) + count
        return self.homes[key]

    def _charge(self, terms: float) -> None:
        self.terms[self.charged] = self.terms.get(self.charged, 0) + terms


def _slot(**values: Any) -> np.void:
    values = {"first": NO_ROW, "linear": NO_ROW, "usual": NOTHING_USUAL} | values
    return np.array(tuple(values.get(name, 0) for name in SLOT.names or ()), SLOT)[()]


def _unit_of(fractions: np.ndarray) -> float:
    return 32 / (float(np.abs(fractions).max()) or 1)


def _may_be_seat(part: Part, players: int) -> bool:
    values = part.samples
    return values.dtype.kind == "i" and -1 <= values.min() <= 0 < values.max() == players - 1


def _used_as_bits(game: Game) -> set[str]:
    """The names of integer fields that rules shift or mask."""
    operands: list[ast.AST] = []
    for node in (node for rule in game.source for node in ast.walk(rule.tree)):
        if isinstance(node, ast.AugAssign) and isinstance(node.op, BIT_OPERATORS):
            operands.append(node.target)
        elif isinstance(node, ast.Assign) and isinstance(
            getattr(node.value, "op", 0), BIT_OPERATORS
        ):
            operands += node.targets
    names = set()
    for operand in operands:
        while isinstance(operand, ast.Subscript):
            operand = operand.value
        names.add(getattr(operand, "attr", ""))
    return names


def _hidden_name(name: str, owner: int | None) -> str:
    return f"{name} {min(owner or 0, 1)}"


def _informative(survey: Survey) -> set[str]:
    """The hidden parts of which a viewer knows something, since two redeals are alike there."""
    state, count = survey.design.game.state, survey.sampled
    if not survey.redeals_itself or not count:
        return {_hidden_name(k, seat) for k, v in state.items() if not v.pool for seat in (0, 1)}
    deals = [survey.game.positions(count) for _ in range(2)]
    with survey.game.blamed():
        for seed, deal in enumerate(deals):
            _deal_again(survey.game, survey.samples, deal, count, SharedChance(seed))
    found = set()
    for name, field in ((k, v) for k, v in state.items() if v.hidden):
        for turn in range(min(2, survey.players) if field.seated else 1):
            one, other = (_contents(deal.records, name, field, turn) for deal in deals)
            one, other = one - one.mean(axis=0), other - other.mean(axis=0)
            if (one * other).sum() > KNOWN * (one * one).sum():
                found.add(_hidden_name(name, turn))
    return found


def _contents(records: np.ndarray, name: str, field: Field, turn: int) -> np.ndarray:
    """A row of numbers for each position. For a pile it is the share of each item."""
    column, rows = records[name], np.arange(len(records))
    if field.seated:
        column = column[rows, (records["player"] + turn) % records["_players"]]
    if field.kind.startswith(BITS):
        return np.unpackbits(np.ascontiguousarray(column).view(np.uint8)).reshape(len(rows), -1)
    column = column.reshape(len(rows), -1)
    if not field.grows:
        return np.nan_to_num(column.astype(float))
    shares = np.zeros((len(rows), MOST_ITEMS))
    row, place = np.nonzero(np.arange(column.shape[1] - 1) < column[:, :1])
    np.add.at(shares, (row, column[row, 1 + place].astype(np.int64) % MOST_ITEMS), 1)
    return shares


@kernel
def _deal_again(game: Any, samples: Any, deals: Any, count: int, rng: Any) -> None:
    for index in range(count):
        s = game.nth(samples, index)
        game.imagine(game.nth(deals, index), s, s.player, rng)
