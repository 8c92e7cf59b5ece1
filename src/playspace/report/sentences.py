"""Fill a study's sentences with what was measured."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from ..analysis.statistics.claims import AGREES, DIFFERS, FITTED, TOO_FEW, UNMEASURED
from ..analysis.statistics.estimates import Query, only, select, shown_settings
from ..analysis.wording import MOST_LISTED, listing, p_value, parts, written
from ..errors import located, unknown
from .layout import PLACEHOLDER

TALLIES = {
    AGREES: ("agrees with our measurement", "agree with our measurements"),
    DIFFERS: ("differs", "differ"),
    TOO_FEW: ("needs more samples", "need more samples"),
    UNMEASURED: ("is not measured at this scale", "are not measured at this scale"),
    FITTED: ("was fitted and is no evidence", "were fitted and are no evidence"),
}


def fill(text: str, numbers: Mapping[str, Query], estimates: pd.DataFrame) -> str:
    """Replace each placeholder. A sentence that needs an unmeasured number is left out."""
    kept = []
    for sentence in re.split(r"(?<=[.?!])\s+(?=[A-Z{])", text.strip()):
        with located(f"in {sentence!r}"):
            texts = {
                m[0]: _text(numbers[m[1]], m[2], estimates) for m in PLACEHOLDER.finditer(sentence)
            }
        if None not in texts.values():
            kept.append(PLACEHOLDER.sub(lambda m: str(texts[m[0]]), sentence))  # noqa: B023
    return " ".join(kept)


def tally(claims: pd.DataFrame, are_repeated: bool = False) -> str:
    """Claims are repeated if the study that this one extends has judged them too."""
    counts = claims.verdict.value_counts()
    clauses = [
        f"{counts[v]} {words[int(counts[v] > 1)]}" for v, words in TALLIES.items() if v in counts
    ]
    if not clauses:
        return ""
    noun = "claims" if len(claims) > 1 else "claim"
    count = f"the same {len(claims)}" if are_repeated else len(claims)
    return f"Of {count} published {noun}, {listing(clauses)}."


def _text(query: Query, part: str | None, estimates: pd.DataFrame) -> str | None:
    if part != "list":
        return (row := only(estimates, query)) and _part(row, part)
    rows = sorted(select(estimates, query), key=lambda row: -abs(row.value))
    fixed = {key for key, value in query.where.items() if not isinstance(value, list)} | {"over"}
    names = [
        " ".join(v for k, v in shown_settings(row).items() if v and k not in fixed) for row in rows
    ]
    return listing(names, MOST_LISTED) or "none"


def _part(row: Any, part: str | None) -> str:
    if part is None:
        return written(row)
    known = shown_settings(row) | {"design": row.design, "value": parts(row)[0]}
    known |= {"n": f"{row.n:,}", "p": p_value(row.p), "unknown": f"{row.unknown:,}"}
    if row.unit == "rate":
        failures = round(row.samples * (1 - row.value)) - row.unknown
        known["failures"] = f"{failures:,}"
    if part not in known:
        raise unknown("part", part, known)
    return known[part]
