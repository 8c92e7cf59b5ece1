"""Metrics for any puzzle."""

import pandas as pd
import pyarrow as pa

from ..statistics.estimates import estimate, joined
from ..statistics.intervals import count, rate
from .bunches import Bunch

ATTEMPT_COLUMNS = ["design", "number", "solver", "status", "nodes"]


def of_attempts(bunch: Bunch) -> pd.DataFrame:
    return solvability(bunch.rows("attempts", ATTEMPT_COLUMNS), bunch.reading.perfect)


def of_challenges(bunch: Bunch) -> pd.DataFrame:
    return grades(bunch.arrow("challenges", ["grades"]))


def solvability(attempts: pd.DataFrame, perfect: str) -> pd.DataFrame:
    """`perfect` names the solver whose answers say what is solvable."""
    rows = attempts.assign(solved=attempts.status == "solved", open=attempts.status == "unknown")
    verdicts = rows.loc[rows.solver == perfect, ["design", "number", "solved", "open"]]
    paired = rows[rows.solver != perfect].merge(
        verdicts, on=["design", "number"], suffixes=("", "_perfectly")
    )
    paired["missed"] = paired.solved_perfectly & ~paired.solved
    paired["unsure"] = paired.open_perfectly & ~paired.solved
    by = ["solver"]
    return joined(
        [
            estimate("solvable", "rate", verdicts, [], lambda g: rate(g.solved, g.number, g.open)),
            estimate("solved", "rate", rows, by, lambda g: rate(g.solved, g.number)),
            estimate("gap", "rate", paired, by, lambda g: rate(g.missed, g.number, g.unsure)),
            estimate("nodes", "number", rows, by, lambda g: count(g.nodes, g.number)),
        ]
    )


def grades(challenges: pa.Table) -> pd.DataFrame:
    """The mean of each grade that the generator gives."""
    graded = challenges["grades"].combine_chunks()
    entries = graded.cast(pa.list_(pa.struct([("key", pa.string()), ("value", pa.float64())])))
    rows = challenges.select(["design", "number"]).take(entries.value_parent_indices())
    names, values = entries.flatten().flatten()
    rows = rows.append_column("grade", names).append_column("value", values).to_pandas()
    rows = rows.sort_values("number", kind="stable")
    return estimate("grade", "number", rows, ["grade"], lambda g: count(g.value, g.number))
