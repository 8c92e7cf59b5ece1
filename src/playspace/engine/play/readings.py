"""A game's readings: functions `name(game, moves) -> DataFrame` that say more about each move."""

from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from ...errors import InputError
from ...tables.reading import Tables
from ...tables.schemas import SCHEMAS, from_frame
from ..design import Design
from ..loading.blame import blaming

KEPT = ("design", "match", "game", "deal", "agent")


def reading(design: Design, name: str, tables: Tables, label: str) -> Iterator[pa.Table]:
    """The function gets all the moves of one design, in the order of play."""
    moves = tables.arrow("moves", filters=[("design", "=", label), *tables.only]).to_pandas()
    moves = moves.sort_values(["match", "game", "move"], ignore_index=True)
    with blaming(name):
        rows = design.game.functions("readings")[name](design.rules, moves)
    if not isinstance(rows, pd.DataFrame) or not {*KEPT} <= {*rows}:
        raise InputError(f"{name} must return a DataFrame that keeps {', '.join(KEPT)}")
    if len(rows):
        found, known = from_frame(rows), SCHEMAS["moves"]
        texts = {f.name: pa.string() for f in found.schema if pa.types.is_large_string(f.type)}
        kinds = texts | {name: known.field(name).type for name in KEPT}
        yield found.cast(pa.schema(f.with_type(kinds.get(f.name, f.type)) for f in found.schema))
