"""What a study file and the composed config may hold."""

from collections.abc import Mapping
from math import prod
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from ...analysis.metrics.custom import CustomMetric
from ...analysis.models.responses import Count, Model
from ...analysis.specs import Spec, listed
from ...analysis.statistics.claims import Claim
from ...analysis.statistics.optima import Goal
from ...analysis.statistics.significance import Test
from ...errors import InputError
from ...limits import (
    DEFAULT_BUDGET,
    LARGEST_BUDGET,
    LARGEST_SEED,
    MOST_DESIGNS,
    MOST_SAMPLES,
    MOST_SHARDS,
    MOST_SLICES,
)
from ...report.layout import Layout

S = TypeVar("S", bound=Spec)
N = TypeVar("N", int, float)
EVERY_SCALE = "*"
COUNTED = {"challenges": "solvers", "games": "matches", "samples": "measures"}


def _by_scale(value: Any) -> Any:
    return value if isinstance(value, dict) else {EVERY_SCALE: value}


def _dotted(grid: Any, prefix: str = "") -> Any:
    """`{cards: {boar: {cost: 4}}}` is `{cards.boar.cost: 4}`."""
    if not isinstance(grid, dict):
        return grid
    flat: dict[str, Any] = {}
    for key, value in grid.items():
        name = f"{prefix}{key}"
        flat |= _dotted(value, f"{name}.") if isinstance(value, dict) else {name: value}
    return flat


Grid = Annotated[dict[str, Any], BeforeValidator(_dotted)]
# Each is one number, or one for each scale.
ByScale = BeforeValidator(_by_scale)
Samples = Annotated[dict[str, Annotated[int, Field(ge=0, le=MOST_SAMPLES)]], ByScale]
Shards = Annotated[dict[str, Annotated[int, Field(ge=1, le=MOST_SHARDS)]], ByScale]
Budget = Annotated[dict[str, Annotated[int, Field(ge=1, le=LARGEST_BUDGET)]], ByScale]
Effort = Annotated[dict[str, Annotated[float, Field(gt=0)]], ByScale]


class Scale(Spec):
    name: str
    samples: int = Field(ge=1, le=MOST_SAMPLES)
    shards: int = Field(ge=1, le=MOST_SHARDS)

    def pick(self, count: Mapping[str, N], default: N) -> N:
        return count.get(self.name, count.get(EVERY_SCALE, default))


class Part(Spec):
    """Some designs, and what is done with each."""

    designs: Annotated[list[Grid], BeforeValidator(listed)] = [{}]
    solvers: list[str] = []
    challenges: Samples = {}
    budget: Budget = {EVERY_SCALE: DEFAULT_BUDGET}
    matches: list[Annotated[list[str], BeforeValidator(listed)]] = []
    games: Samples = {}
    fixed_seats: bool = False
    measures: list[str] = []
    samples: Samples = {}
    shards: Shards = {}

    @property
    def has_work(self) -> bool:
        return bool(self.solvers or self.matches or self.measures)

    @property
    def design_count(self) -> int:
        return sum(prod(len(listed(values)) for values in grid.values()) for grid in self.designs)

    def sizes(self, scale: Scale) -> dict[str, int]:
        """The counts and the budget of the work that it has."""
        sizes = {
            count: scale.pick(getattr(self, count), scale.samples)
            for count, work in COUNTED.items()
            if getattr(self, work)
        }
        has_budget = self.solvers or self.measures
        return sizes | ({"budget": scale.pick(self.budget, DEFAULT_BUDGET)} if has_budget else {})

    def slice_count(self, scale: Scale) -> int:
        """The most pieces that its work can be cut into."""
        work = len(self.solvers) + len(self.matches) + len(self.measures)
        return self.design_count * work * scale.pick(self.shards, scale.shards)

    @model_validator(mode="after")
    def _counts_have_work(self) -> Self:
        for count, work in COUNTED.items():
            if getattr(self, count) and not getattr(self, work):
                raise ValueError(f"{count} has no effect without {work}")
        return self


class Optimum(Goal):
    samples: Samples = {}  # Fresh challenges or games for the chosen design.
    shards: Shards = {}


class Study(Part, Layout):
    """A small study is its own only part."""

    game: str
    ladder: str | None = None  # A name in conf/agent. The run's `agent` then has no effect on it.
    expert_effort: Effort = {}  # With it, `expert` stands for two that are trained apart.
    skip_at: Annotated[list[str], BeforeValidator(listed)] = []  # Scales at which `all` omits it.
    parts: dict[str, Part] = {}
    metrics: dict[str, CustomMetric] = {}
    action_metrics: list[Literal["atoms", "chains", "spaces"]] = ["atoms", "chains", "spaces"]
    counts: dict[str, Count] = {}
    models: dict[str, Model] = {}
    optima: dict[str, Optimum] = {}
    tests: dict[str, Test] = {}
    claims: list[Claim] = []
    findings: bool = False

    @property
    def all_parts(self) -> dict[str, Part]:
        return ({"": self} if self.has_work else {}) | self.parts

    @model_validator(mode="after")
    def _has_something_to_do(self) -> Self:
        if not self.all_parts or not all(part.has_work for part in self.parts.values()):
            raise ValueError("a study, or each of its parts, needs solvers, matches or measures")
        if not self.has_work and (
            idle := {"designs", "budget", "shards", "fixed_seats"} & self.changed
        ):
            raise ValueError(f"parts do not inherit {min(idle)}: give it in each part")
        return self

    def check_size(self, scale: Scale) -> None:
        """By counting, so that a grid too large to plan is never laid out."""
        parts = self.all_parts.values()
        if sum(part.design_count for part in parts) > MOST_DESIGNS:
            raise InputError(f"designs: a study can have at most {MOST_DESIGNS:,} designs")
        if (slices := sum(part.slice_count(scale) for part in parts)) > MOST_SLICES:
            raise InputError(
                f"its designs, times their solvers, matches and measures, times shards, make "
                f"{slices:,}, and the limit is {MOST_SLICES:,}: use fewer shards"
            )

    @property
    def changed(self) -> set[str]:
        return set(self.model_dump(include=set(Part.model_fields), exclude_defaults=True))


class Ladder(Spec):
    weak: str | None = None
    moderate: str | None = None
    strong: str | None = None


class Tracking(Spec):
    prefix: str | None


class Settings(Spec):
    scale: Scale
    agent: Ladder
    seed: int = Field(ge=0, le=LARGEST_SEED, strict=True)
    run: str | None
    mlflow: Tracking


def checked(model: type[S], given: Any) -> S:
    """Validate, and on failure name one key and its fault."""
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        error = max(
            failure.errors(), key=lambda each: (each["type"] != "missing", len(each["loc"]))
        )
        steps = [str(step) for step in error["loc"] if step != EVERY_SCALE and "[" not in str(step)]
        cause = error["msg"].removeprefix("Value error, ")
        if error["type"] not in ("value_error", "missing"):
            cause = f"{cause[0].lower()}{cause[1:]}, not {error['input']!r:.60}"
        raise InputError(": ".join(filter(None, [".".join(steps), cause]))) from None
