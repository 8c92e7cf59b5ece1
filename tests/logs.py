"""A log as a list of whole records, which is how a test can best say what it expects."""

from dataclasses import replace

import pandas as pd

from playspace import Made
from playspace.inputs.logs.reading import read_log
from playspace.inputs.logs.roles import Legend


def records_in(path, by=(), columns=None, results=None):
    """And the warnings."""
    log = read_log(path, Legend(by, columns or {}, results or {}))
    moves = [[] for _ in log.recorded.records]
    for move in log.recorded.moves.to_dict("records"):
        number = move.pop("number")
        moves[number].append(Made(**{k: None if pd.isna(x) else x for k, x in move.items()}))
    records = [replace(x, moves=own) for x, own in zip(log.recorded.records, moves, strict=True)]
    return records, log.warnings
