"""Read tables for analysis, a few whole designs at a time."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...limits import DETAILED_GAMES
from ...tables.labels import renamed
from ...tables.reading import Group, Tables
from ...tables.schemas import INT, TEXT

T = TypeVar("T")
BUNCH = 200_000  # Rows that are read together, where designs are smaller than that.
MOST_ROWS = 3_000_000  # Of one design,
WHOLE = ("games", "choices")  # but for these tables: the latter is already cut short.


@dataclass(frozen=True)
class Reading:
    """What the tables themselves do not say."""

    agents: Mapping[str, str] = field(default_factory=dict)  # Their names in estimates, in order.
    perfect: str = ""  # The solver that says what is solvable.
    detailed: int = DETAILED_GAMES  # The early games of a match, whose moves are looked into.
    roles: Sequence[str] = ()  # The events that give a player a role.
    is_graded: bool | None = None  # Whether draws are degrees of winning. By default the wins tell.


class Extent(NamedTuple):
    groups: dict[str, list[Group]]  # By design.
    rows: Counter[str]


class Reader:
    def __init__(self, tables: Tables, reading: Reading | None = None) -> None:
        self.tables, self.reading = tables, reading or Reading()
        self.shortened: dict[tuple[str, str], str] = {}  # By design and table: what was left out.
        self._extents: dict[str, Extent] = {}

    @property
    def warnings(self) -> list[tuple[str, str]]:
        """What each is about, and its text."""
        return [(key[0] or "the default design", text) for key, text in self.shortened.items()]

    def bunches(self, name: str) -> Iterator["Bunch"]:
        """Each has about BUNCH rows of that table."""
        rows, together = self._extent(name).rows, defaultdict(list)
        for design, end in zip(rows, accumulate(rows.values()), strict=True):
            together[end // BUNCH].append(design)
        return (StoredBunch(self, designs) for designs in together.values())

    def first_games(self, name: str, design: str, most: int = 0) -> int:
        """How many games of each match to read, to keep within MOST_ROWS. 0 stands for all."""
        extent = self._extent(name)
        rows = extent.rows[design]
        if rows <= MOST_ROWS or name in WHOLE or "game" not in self.tables.schema(name).names:
            return most
        spans = (self.tables.span(group, "game") or (0, 0) for group in extent.groups[design])
        cut = max(1, (1 + max(last for _, last in spans)) * MOST_ROWS // rows)
        if 0 < most <= cut:
            return most
        self.shortened[design, name] = (
            f"{name} has {rows:,} rows, so its metrics use the first {cut:,} games of each match"
        )
        return cut

    def read(self, name: str, columns: Sequence[str], cuts: Mapping[str, int]) -> pa.Table:
        """The rows of some designs, each as far as its `first_games`."""
        whole = self.tables.schema(name)
        fields = map(whole.field, dict.fromkeys([*sampling_columns(whole.names), *columns]))
        schema = pa.schema(
            f.with_type(pa.dictionary(INT, TEXT)) if f.type == TEXT else f for f in fields
        )
        wanted = pc.scalar(False)
        for cut in {*cuts.values()}:
            is_own = pc.field("design").isin([design for design in cuts if cuts[design] == cut])
            wanted |= is_own & (pc.field("game") < cut) if cut else is_own
        groups: set[Group] = set()
        for design, cut in cuts.items():
            own = self._extent(name).groups[design]
            if cut:
                own = [group for group in own if self.tables.may_have(group, [("game", "<", cut)])]
            groups.update(own)
        in_order = (group for group in self.tables.groups(name) if group in groups)
        pieces = [self.tables.read(group, schema).filter(wanted) for group in in_order]
        return pa.concat_tables(pieces or [schema.empty_table()])

    def _extent(self, name: str) -> Extent:
        if name not in self._extents:
            extent = self._extents[name] = Extent(defaultdict(list), Counter())
            for group in self.tables.groups(name):
                counts = self._designs_in(group)
                extent.rows.update(counts)
                for design in counts:
                    extent.groups[design].append(group)
        return self._extents[name]

    def _designs_in(self, group: Group) -> dict[str, int]:
        if (span := self.tables.span(group, "design")) and span[0] == span[1]:
            return {span[0]: self.tables.size(group)}
        found = self.tables.read(group, pa.schema({"design": TEXT}))["design"].value_counts()
        return {each["values"]: each["counts"] for each in found.to_pylist()}


class Bunch:
    """Some whole designs. Metrics read their rows here, and share what they work out."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._known: dict[Callable[..., Any], Any] = {}

    def arrow(self, name: str, columns: Sequence[str], early: bool = False) -> pa.Table:
        raise NotImplementedError

    def rows(self, name: str, columns: Sequence[str], early: bool = False) -> pd.DataFrame:
        """Agents get their names. Rows get one order, so that no rounding depends on shards."""
        table, names = self.arrow(name, columns, early), self.reading.agents
        rows = table.to_pandas(strings_to_categorical=True, self_destruct=True)
        for column in rows.select_dtypes("category"):
            values = rows[column].cat.remove_unused_categories()
            if column in ("agent", "match"):
                values = values.cat.rename_categories(lambda specs: renamed(specs, names))
            rows[column] = values.cat.reorder_categories(sorted(values.cat.categories))
        return rows.sort_values(["match", "game"] if "deal" in rows else "number", kind="stable")

    def once(self, work: Callable[["Bunch"], T]) -> T:
        if work not in self._known:
            self._known[work] = work(self)
        return self._known[work]


class StoredBunch(Bunch):
    def __init__(self, reader: Reader, designs: Sequence[str]) -> None:
        super().__init__(reader.reading)
        self.reader, self.designs = reader, designs

    def arrow(self, name: str, columns: Sequence[str], early: bool = False) -> pa.Table:
        most = self.reading.detailed if early else 0
        cuts = {design: self.reader.first_games(name, design, most) for design in self.designs}
        return self.reader.read(name, columns, cuts)


class HeldBunch(Bunch):
    """Tables that are in memory."""

    def __init__(self, tables: Mapping[str, pa.Table], reading: Reading | None = None) -> None:
        super().__init__(reading or Reading())
        self.tables = tables

    def arrow(self, name: str, columns: Sequence[str], early: bool = False) -> pa.Table:
        table = self.tables[name]
        return table.select([*dict.fromkeys([*sampling_columns(table.column_names), *columns])])


def sampling_columns(columns: list[str]) -> list[str]:
    """Those of a table's columns that tell its samples apart. The last is the cluster."""
    return ["design", "match", "game", "deal"] if "deal" in columns else ["design", "number"]
