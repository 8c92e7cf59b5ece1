"""The tables that all games share. docs/tables.md explains the columns."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

FORMAT = 1
FORMAT_KEY = b"playspace.format"

TEXT, REAL, LONG, INT, SMALL = pa.string(), pa.float64(), pa.int64(), pa.int32(), pa.int8()
_GAME = {"design": TEXT, "match": TEXT, "game": LONG, "deal": LONG, "seat": SMALL, "agent": TEXT}
_MOVE = _GAME | {"turn": INT, "move": INT}
_ACTION = {"kind": TEXT, "subject": TEXT}
_PUZZLE = {"design": TEXT, "number": LONG}
_SUBJECT = {"metric": TEXT, "design": TEXT, "keys": TEXT, "unit": TEXT}
_ESTIMATE = {"value": REAL, "low": REAL, "high": REAL, "n": LONG, "unknown": LONG}

SCHEMAS = {
    "games": pa.schema(
        _GAME
        | {"entrant": SMALL, "reward": REAL, "score": REAL}
        | {"turns": INT, "moves": INT, "ending": TEXT, "out": INT}
    ),
    "events": pa.schema(_GAME | {"event": TEXT, "times": LONG}),
    "moves": pa.schema(
        _MOVE
        | _ACTION
        | {"target": TEXT, "options": INT, "choice": INT, "score": REAL}
        | {"leader": SMALL}
    ),
    "offers": pa.schema(_GAME | _ACTION | {"target": TEXT, "available": INT, "taken": INT}),
    "choices": pa.schema(_MOVE | _ACTION | {"options": INT, "taken": pa.bool_()}),
    "denials": pa.schema(
        _PUZZLE
        | {"agent": TEXT, "games": INT, **_ACTION}
        | dict.fromkeys(["offered", "allowed", "denied", "allowed_open", "denied_open"], LONG)
        | {"allowed_gain": REAL, "denied_gain": REAL, "taken": LONG, "moves_before": LONG}
    ),
    "move_costs": pa.schema(
        _PUZZLE | {"move": INT, "agent": TEXT, "cost": REAL, "rung": TEXT, "rung_cost": REAL}
    ),
    "challenges": pa.schema(_PUZZLE | {"text": TEXT, "grades": pa.map_(TEXT, REAL)}),
    "attempts": pa.schema(
        _PUZZLE | {"solver": TEXT, "status": TEXT, "solution": TEXT, "nodes": LONG}
    ),
    "trained_agents": pa.schema({"design": TEXT, "agent": TEXT, "plays_as": TEXT, "text": TEXT}),
    "estimates": pa.schema(_SUBJECT | _ESTIMATE | {"p": REAL, "q": REAL, "samples": LONG}),
    "findings": pa.schema({"design": TEXT, "kind": TEXT, "severity": TEXT, "text": TEXT}),
    "settings": pa.schema({"design": TEXT, "name": TEXT, "value": TEXT}),
    "warnings": pa.schema({"about": TEXT, "text": TEXT}),
    "claims": pa.schema(
        {"source": TEXT, "about": TEXT, "published": TEXT}
        | _SUBJECT
        | _ESTIMATE
        | {"p": REAL, "q": REAL, "verdict": TEXT, "cause": TEXT}
    ),
}
PLAYED = ("games", "events", "moves", "offers", "choices")  # What a match records.


def make_table(name: str, columns: Mapping[str, Any]) -> pa.Table:
    """Build one of the shared tables. A lone string fills its whole column."""
    rows = next(len(column) for column in columns.values() if not isinstance(column, str))
    filled = {k: pa.repeat(v, rows) if isinstance(v, str) else v for k, v in columns.items()}
    return pa.table(filled).select(SCHEMAS[name].names).cast(SCHEMAS[name])


def from_frame(frame: Any, schema: pa.Schema = None) -> pa.Table:
    return pa.Table.from_pandas(frame, schema, preserve_index=False).replace_schema_metadata()
