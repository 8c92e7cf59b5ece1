"""The specs of the stages that make estimates."""

from dataclasses import dataclass, field

from ...analysis.findings.evidence import Traits
from ...analysis.metrics.bunches import Reading
from ...analysis.metrics.custom import CustomMetric
from ...analysis.models.responses import Count, Model
from ...analysis.statistics.significance import Test
from ...studies.pieces import Values
from ...studies.recipes.confirm import Confirmation
from ...studies.subjects import Source

CONCLUDED = ["estimates", "warnings"]  # The tables of `fit` and `conclude`,
ESTIMATED = [*CONCLUDED, "findings"]  # and of `aggregate`.


@dataclass(frozen=True)
class Aggregate:
    metrics: list[str]
    reading: Reading
    designs: list[Values]
    custom: dict[str, CustomMetric] = field(default_factory=dict)
    tests: dict[str, Test] = field(default_factory=dict)
    findings: Traits | None = None
    accepted: dict[str, str] = field(default_factory=dict)  # Findings, with the author's reasons.


@dataclass(frozen=True)
class Fit:
    counts: dict[str, Count]
    models: dict[str, Model]
    designs: list[Values]


@dataclass(frozen=True)
class Confirm:
    """For each shard of `confirm`, and for the `conclude` that joins them."""

    name: str
    asked: Confirmation
    source: Source
    seed: int
    reading: Reading
    trained: dict[str, dict[str, str]]
    shards: int
    shard: int = 0
