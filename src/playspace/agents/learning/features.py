"""Plan a game's features from its State and a survey, with no help from its author.

Seats are counted from the viewer's, so all seats share what they learn. An array that belongs to
nobody may be a board with a side for each, so there each viewer has rows of their own.
"""

import ast
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...engine.compiler.storage.columns import Column
from ...engine.game import Game
from ...engine.language.fields import BITS, Field
from ..training.state_keys import reads_turn
from ..training.survey import Survey
from . import encoding
from .encoding import SLOT
from .hidden_parts import Knowledge, knowledge_of
from .slots import NAMES, Slot, SlotMaker, Source

FEW_CELLS = 20  # A longer array is taken for a board, on which most cells are as usual.
FEW_PLACES = 8  # In a pile no longer than this, a move may name an item by its place.
BUSIEST = 400  # Terms of a position, on average. Past this the dearest fields are left out.
MOST_ROWS = 50_000  # Training keeps ten copies of them.
BIT_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor)


class Features(NamedTuple):
    slots: np.ndarray  # By viewer.
    spreads: np.ndarray  # By row: how far from 0 its weights start.
    terms: float  # Of a position, on average.


@dataclass(frozen=True)
class Part:
    """A field, or one seat's share of it, as one viewer has it."""

    column: Column
    key: Hashable  # Parts with equal keys share their rows.
    at: int
    samples: np.ndarray  # A row for each sample, of this seat and of every other.
    owner: int | None  # Counted from the viewer.
    is_seen: bool
    knowledge: Knowledge

    @property
    def name(self) -> str:
        return self.column.name

    @property
    def field(self) -> Field:
        return self.column.field

    @property
    def stored(self) -> Source:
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
    knowledge = knowledge_of(survey)
    while True:
        planner = _Planner(survey, left_out, knowledge)
        slots = np.array([planner.slots_for(viewer) for viewer in range(survey.players)], SLOT)
        maker = planner.maker
        terms = sum(maker.terms.values()) / survey.players
        if terms <= BUSIEST and len(maker.spreads) <= MOST_ROWS:
            return Features(slots, np.array(maker.spreads) / np.sqrt(1 + terms), terms)
        costs = maker.terms if terms > BUSIEST else maker.rows
        left_out.add(
            max((each.name for each in planner.columns), key=lambda name: costs.get(name, 0))
        )


class _Planner:
    def __init__(
        self, survey: Survey, left_out: set[str], knowledge: dict[tuple[str, bool], Knowledge]
    ) -> None:
        self.survey, self.players, self.knowledge = survey, survey.players, knowledge
        game, summaries = (
            survey.design.game,
            survey.summaries(survey.samples, max(1, survey.sampled)),
        )
        ignored = {"over", "reward", *left_out}
        if not reads_turn(game) and survey.games["over"].mean() > 0.5:
            ignored.add("turn")  # It would tie a policy to the pace of its own games.
        columns = [each for each in survey.game.columns if each.name[0] != "_"]
        self.values = {each: each.values(summaries, self.players) for each in columns}
        piles = (each for each in columns if each.field.grows)
        boards = {each.name for each in piles if np.ptp(self.values[each][..., 0]) == 0}
        self.columns = [
            each for each in columns if each.name not in ignored and self._matters(each, boards)
        ]
        self.masks, self.maker = _used_as_bits(game), SlotMaker(survey.players)

    def _matters(self, column: Column, boards: set[str]) -> bool:
        """A summary has room for much that a game never uses, and has a board in two forms."""
        if column.name.endswith("[]"):
            return column.name in boards
        is_used = "[" not in column.name or self.values[column].any()
        return bool(is_used) and column.board not in boards

    def slots_for(self, viewer: int) -> list[Slot]:
        parts = [part for column in self.columns for part in self._parts(column, viewer)]
        self.maker.field = ""
        slots = [*self._scores(viewer)] if self.survey.traits.is_scored else []
        for part in parts:
            self.maker.field = part.name
            if part.column.pile:
                slots += self._about_pile(part)
            else:
                slots += self._pile(part) if part.field.grows else self._cells(part, viewer)
        for key, piles in _unions(parts).items():
            self.maker.field = piles[0].name
            slots += self._bag(key, piles, is_counted=key[0] == "holdings")
        return slots

    def _parts(self, column: Column, viewer: int) -> Iterator[Part]:
        name, field, values = column.name, column.field, self.values[column]
        source = column.pile or name
        if field.kind.startswith(BITS):
            values = np.ascontiguousarray(values).view(np.int64)
        if not field.seated:
            is_board = not field.grows and (field.shape or self._is_set(column))
            key = (name, viewer if is_board or field.shape > (NAMES,) else 0)
            known = self.knowledge.get((source, False), Knowledge.PLACES)
            samples = values.reshape(len(values), -1)
            yield Part(column, key, column.start, samples, None, not field.hidden, known)
            return
        samples = values.reshape(len(values) * self.players, -1)
        for owner in range(self.players):
            is_seen = not field.hidden or (field.hidden == "private" and owner == 0)
            known = Knowledge.PLACES if is_seen else self.knowledge[source, owner > 0]
            at = column.start + (viewer + owner) % self.players * column.stride
            yield Part(column, (name, owner), at, samples, owner, is_seen, known)

    def _is_set(self, column: Column) -> bool:
        if column.field.kind.startswith(BITS):
            return True
        values = self.values[column]
        return column.name in self.masks and values.dtype.kind in "iu" and values.min() >= 0

    def _about_pile(self, part: Part) -> Iterator[Slot]:
        """What is printed on its cards, or one part of each."""
        if part.knowledge == Knowledge.NOTHING and not (part.field.own and part.column.is_total):
            return
        if not part.column.is_total:
            yield from self._bag((part.key, "bag"), [part], False) if len(part.items) else ()
            return
        for cell, values in enumerate(part.samples.T):
            if values.any():
                source = part.stored | {
                    "reads": encoding.CELL,
                    "at": part.at + cell * values.itemsize,
                }
                yield self.maker.total((part.key, cell), source, values)

    def _scores(self, viewer: int) -> Iterator[Slot]:
        finals = self.survey.scores
        unit = 1.0 if (finals == finals.round()).all() else _unit_of(finals)
        scores = np.append(finals * unit, 0).astype(np.int64)
        for owner in range(self.players):
            source = {"reads": encoding.SCORE, "at": (viewer + owner) % self.players, "unit": unit}
            yield from self.maker.number(("", "score", owner), source, scores, is_name=False)
        if not self.survey.traits.is_shared:
            leads = (unit * (finals[:, 0] - finals[:, 1:].max(axis=1))).astype(np.int64)
            source = {"reads": encoding.LEAD, "at": viewer, "unit": unit}
            leads = np.append(leads, -leads)
            yield from self.maker.number(("", "lead"), source, leads, is_name=False)

    def _cells(self, part: Part, viewer: int) -> Iterator[Slot]:
        if part.knowledge == Knowledge.NOTHING:
            return
        count, is_set, maker = part.samples.shape[1], self._is_set(part.column), self.maker
        for cell, values in enumerate(part.samples.T):
            key, stored = (part.key, cell), part.stored | {"reads": encoding.CELL}
            stored["at"] += cell * stored["size"]
            if count > FEW_CELLS and values.min() == values.max():
                continue
            if values.dtype.kind == "f":
                values = np.nan_to_num(values, posinf=0, neginf=0)
                source = stored | {"reads": encoding.FRACTION, "unit": _unit_of(values)}
                yield from maker.number(key, source, values * source["unit"], is_name=False)
            elif is_set:
                yield from maker.bit_set(key, stored, values, is_counted=count == 1)
            else:
                if count == 1 and _may_be_seat(part, self.players):
                    yield maker.seat(key, stored, viewer, self.players)
                if part.name != "player":
                    yield from maker.number(key, stored, values, is_sparse=count > 4)
        is_small = 2 < count <= FEW_CELLS and len(part.field.shape) == 1 + part.field.seated
        if is_small and not is_set and part.samples.dtype.kind in "iu":  # Such as dice.
            yield from self._bag((part.key, "bag"), [part], is_counted=False)

    def _pile(self, part: Part) -> Iterator[Slot]:
        source, lengths, items = part.stored | {"reads": encoding.CELL}, part.lengths, part.items
        yield from self.maker.number((part.key, "length"), source, lengths, is_name=False)
        if part.knowledge == Knowledge.NOTHING or not len(items):
            return
        yield from self._bag((part.key, "bag"), [part], is_counted=False)
        if part.knowledge < Knowledge.PLACES:
            return
        is_full = lengths.min() == lengths.max()
        is_board = is_full and lengths.min() > FEW_PLACES
        places = [*range(lengths.max())] if is_board or lengths.max() <= FEW_PLACES else []
        if not is_full and part.field.hidden != "private":
            places.append(-1)  # Its top.
        for place in places:
            values = part.samples[:, 1 + place] if is_board else items
            source = part.stored | {"reads": encoding.PLACE, "place": place}
            share = float(np.mean(lengths > max(place, 0)))
            yield from self.maker.number((part.key, place), source, values, is_board, share=share)

    def _bag(self, key: Hashable, parts: Sequence[Part], is_counted: bool) -> Iterator[Slot]:
        reads = encoding.PILE_ITEMS if parts[0].field.grows else encoding.ARRAY_ITEMS
        sources = [part.stored | {"reads": reads, "place": part.samples.shape[1]} for part in parts]
        items = np.concatenate([part.items for part in parts])
        length = sum(len(part.items) / len(part.samples) for part in parts)
        return self.maker.bag(key, sources, items, length, is_counted)


def _unions(parts: Sequence[Part]) -> dict[tuple[Any, ...], list[Part]]:
    """What each player holds in all their piles, and what is unseen in each pool."""
    unions: dict[tuple[Any, ...], list[Part]] = {}
    for part in (x for x in parts if x.field.grows and len(x.items) and not x.column.pile):
        is_own = part.field.own or not part.field.pool
        if not is_own and not part.is_seen:
            unions.setdefault(("pool", part.field.pool), []).append(part)
        elif part.owner is not None and is_own:
            unions.setdefault(("holdings", part.owner), []).append(part)
    return {key: piles for key, piles in unions.items() if len(piles) > 1 or key[0] == "pool"}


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
