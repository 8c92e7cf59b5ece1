"""Set published statements beside our measurements. docs/statistics.md gives the rule."""

from decimal import Decimal, InvalidOperation
from math import hypot, inf, isnan, nan, sqrt
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import BeforeValidator, Field, model_validator
from scipy.special import ndtr

from ...errors import located
from ...tables.labels import label
from ...tables.schemas import SCHEMAS
from .estimates import FALSE_DISCOVERY_RATE, Query, adjusted, only, select, settings
from .intervals import Estimate, exact, wilson
from .totals import TAIL, Z

AGREES, DIFFERS, TOO_FEW, UNMEASURED = "agrees", "differs", "too few samples", "not measured"
FITTED = "fitted"  # The agents were chosen to give this figure, so it is no evidence.
EVERY_LADDER = "*"


def _by_ladder(value: Any) -> Any:
    return value if isinstance(value, dict) else {EVERY_LADDER: value}


class Claim(Query):
    source: str
    about: str = ""
    # Why it differs, if it does: one text, or one for each ladder.
    cause: Annotated[dict[str, str], BeforeValidator(_by_ladder)] = {}
    fitted: str | None = None  # The ladder that was fitted to this figure.
    published: str | None = None  # As printed: its last digit shows how it was rounded.
    n: int | None = Field(None, gt=0)  # The paper's games or puzzles, or else
    margin: float | None = Field(None, ge=0)  # half its interval, which is 0 for an exact figure.
    above: float | Query | None = None
    below: float | Query | None = None
    equals: Query | None = None  # To within `margin`.
    p_below: float | None = Field(None, gt=0, lt=1)  # For one of the study's tests.
    best: dict[str, Any] | None = None  # The design said to be best among those in `where`.
    seek: Literal["highest", "lowest"] = "highest"

    @model_validator(mode="after")
    def _check(self) -> Self:
        kinds = (self.published, self.above, self.below, self.equals, self.best, self.p_below)
        if sum(kind is not None for kind in kinds) != 1:
            raise ValueError(
                "a claim needs one of published, above, below, equals, best and p_below"
            )
        if self.equals is not None and self.margin is None:
            raise ValueError("equals needs a margin: the difference that would still be none")
        if self.published is not None:
            if (self.n is None) == (self.margin is None):
                raise ValueError("a published figure needs either its n or its margin")
            try:
                _rounding(self.published)
            except (InvalidOperation, TypeError, OverflowError):
                raise ValueError(f"published must be a number, not {self.published!r}") from None
        return self

    @property
    def subject(self) -> Query:
        return Query(metric=self.metric, where=self.where | (self.best or {}))

    def cause_at(self, ladder: str) -> str:
        return self.cause.get(ladder, self.cause.get(EVERY_LADDER, ""))


class Comparison(NamedTuple):
    p: float  # Of seeing so large a departure from the claim, were it true.
    supported: bool  # Unless it differs, is our sample large enough to agree?


def judge(claims: list[Claim], estimates: pd.DataFrame, ladder: str = "") -> pd.DataFrame:
    """The `claims` table. `ladder` names the one that played."""
    rows, comparisons = [], []
    for claim in claims:
        with located(f"the claim from {claim.source}"):
            ours = only(estimates, claim.subject)
            comparisons.append(_compare(claim, ours, estimates) if ours else None)
        blank = {
            "metric": claim.metric,
            "design": label(claim.subject.where),
            "keys": "",
            "unit": "number",
        }
        said = {"source": claim.source, "about": claim.about or claim.metric}
        said["published"] = _statement(claim, ours, estimates)
        rows.append(said | (ours._asdict() if ours else blank))
    table = pd.DataFrame(rows, columns=SCHEMAS["claims"].names)
    fitted = {i for i, claim in enumerate(claims) if claim.fitted == ladder and comparisons[i]}
    tested = {i: found.p for i, found in enumerate(comparisons) if found and i not in fitted}
    q = np.full(len(rows), nan)
    q[list(tested)] = adjusted(list(tested.values()))
    verdicts = [FITTED if i in fitted else _verdict(x, q[i]) for i, x in enumerate(comparisons)]
    causes = [
        claim.cause_at(ladder) if verdict == DIFFERS else ""
        for claim, verdict in zip(claims, verdicts, strict=True)
    ]
    return table.assign(q=q, verdict=verdicts, cause=causes)


def _verdict(comparison: Comparison | None, q: float) -> str:
    if comparison is None:
        return UNMEASURED
    if q < FALSE_DISCOVERY_RATE:
        return DIFFERS
    # One that would differ if it stood alone is in doubt, so it does not agree either.
    return AGREES if comparison.supported and comparison.p >= 2 * TAIL else TOO_FEW


def _compare(claim: Claim, ours: Any, estimates: pd.DataFrame) -> Comparison | None:
    if claim.published is not None:
        theirs, rounding = _published(claim, ours), _rounding(claim.published)
        lower, higher = sorted((ours, theirs), key=lambda each: each.value)
        precise = ours.high - ours.low <= 2 * (theirs.high - theirs.low + 2 * rounding)
        return Comparison(_p(_lead(higher, lower, rounding)), precise)
    if claim.p_below is not None:  # A larger p-value may only need more games.
        return Comparison(1.0, ours.p < claim.p_below)
    if claim.best is not None:
        rivals = [row for row in select(estimates, claim) if row.design != ours.design]
        pairs = [(ours, rival) if claim.seek == "highest" else (rival, ours) for rival in rivals]
        leads = [(_lead(higher, lower), _lead(lower, higher)) for higher, lower in pairs]
        if not leads:
            return None
        # Each rival is a chance to be beaten by luck.
        p = min(1.0, len(leads) * _p(max(theirs for _, theirs in leads)))
        return Comparison(p, min(mine for mine, _ in leads) > Z)
    _, bound = _bound(claim)
    other = only(estimates, bound) if isinstance(bound, Query) else exact(bound or 0.0, 0)
    if other is None:
        return None
    if claim.equals is not None:
        lower, higher = sorted((ours, other), key=lambda each: each.value)
        reach = hypot(higher.high - higher.value, lower.value - lower.low)
        within = higher.value - lower.value + reach <= (claim.margin or 0)
        return Comparison(_p(_lead(higher, lower, claim.margin or 0)), within)
    higher, lower = (other, ours) if claim.above is None else (ours, other)
    return Comparison(_p(_lead(lower, higher)), _lead(higher, lower) > Z)


def _bound(claim: Claim) -> tuple[str, Any]:
    bounds = {"above": claim.above, "below": claim.below, "equal to": claim.equals}
    return next((side, bound) for side, bound in bounds.items() if bound is not None)


def _lead(higher: Any, lower: Any, allowance: float = 0) -> float:
    """By how many standard errors one lies above the other, or 0 if it does not.

    The difference's interval joins the two arms that face each other (Newcombe, 1998).
    """
    gap = higher.value - lower.value - allowance
    reach = hypot(higher.value - higher.low, lower.high - lower.value)
    if gap <= 1e-12 * abs(higher.value) or isnan(reach):
        return 0.0
    return Z * gap / reach if reach else inf


def _p(lead: float) -> float:
    return float(2 * ndtr(-lead))


def _published(claim: Claim, ours: Any) -> Estimate:
    value = float(claim.published or 0)
    if claim.n is None:
        return Estimate(value, value - (claim.margin or 0), value + (claim.margin or 0), 0)
    if ours.unit == "rate" and 0 <= value <= 1:
        return Estimate(value, *wilson(value, claim.n), claim.n)
    scale = sqrt(ours.samples / claim.n)  # Their games are taken to vary as much as ours.
    low, high = (value + (end - ours.value) * scale for end in (ours.low, ours.high))
    return Estimate(value, low, high, claim.n)


def _rounding(published: str) -> float:
    exponent: Any = Decimal(published).as_tuple().exponent
    return 0.5 * 10.0**exponent


def _statement(claim: Claim, ours: Any, estimates: pd.DataFrame) -> str:
    """`0.999 (n = 1,000)`, `above 0.5`, or `the highest`, with what we measured of any rival."""
    if claim.published is not None:
        margin = f" ± {claim.margin:g}" if claim.margin else ""
        return claim.published + (f" (n = {claim.n:,})" if claim.n else margin)
    if claim.p_below is not None:
        return f"p < {claim.p_below:g}"
    if claim.best is not None:
        if not ours:
            return f"the {claim.seek}"
        seek = max if claim.seek == "highest" else min
        best = seek([ours, *select(estimates, claim)], key=lambda row: row.value)
        if best is ours:
            return f"the {claim.seek}"
        named = {key: value for key, value in settings(best).items() if key in claim.best}
        return f"the {claim.seek} (ours is at {label(named)})"
    side, bound = _bound(claim)
    if not isinstance(bound, Query):
        return f"{side} {bound:g}"
    differences = {k: v for k, v in bound.where.items() if claim.where.get(k) != v}
    what = "ours"
    if bound.metric != claim.metric:
        what += f" for {bound.metric.replace('_', ' ')}"
    if differences:
        what += f" at {label(differences)}"
    other = only(estimates, bound) if ours else None
    return f"{side} {float(f'{other.value:.3g}'):g} ({what})" if other else f"{side} {what}"
