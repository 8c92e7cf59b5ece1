"""Turn tables into estimates, and into findings if they are wanted."""

import warnings
from collections.abc import Iterator, Mapping

import pandas as pd

from ...analysis.findings import judged_metrics
from ...analysis.findings.studied import design_findings
from ...analysis.metrics.bunches import Reader
from ...analysis.metrics.custom import CustomMetric, evaluate
from ...analysis.metrics.registry import measure
from ...analysis.statistics.estimates import in_order, joined
from ...analysis.statistics.expert_pairs import with_both_experts
from ...analysis.statistics.significance import tested
from ...errors import Advice, located, unknown
from ...tables.labels import label
from ...tables.reading import Tables
from ...tables.schemas import SCHEMAS
from ...tables.writing import write_frame, write_warnings
from ..jobs import Job
from ..specs.analysing import Aggregate


def run(job: Job[Aggregate]) -> None:
    spec, reader = job.spec, Reader(Tables(job.inputs), job.spec.reading)
    designs, built_in = [*map(label, spec.designs)], measure(reader, spec.metrics)
    estimates = with_both_experts(joined([built_in, *_custom(reader, spec.custom)]))
    estimates = joined([estimates, tested(spec.tests, estimates)])
    findings = pd.DataFrame(_findings(reader, built_in, spec), columns=SCHEMAS["findings"].names)
    write_frame(job.output("estimates"), "estimates", in_order(estimates, designs))
    write_frame(job.output("findings"), "findings", in_order(findings, designs))
    write_warnings(job.output("warnings"), reader.warnings)
    for about, text in reader.warnings:
        warnings.warn(f"in {about}, {text}", Advice, 1)


def _findings(reader: Reader, built_in: pd.DataFrame, spec: Aggregate) -> list[tuple[str, ...]]:
    """They need their metrics even where a study's own hide them."""
    if not spec.findings:
        return []
    hidden = [x for x in judged_metrics((), spec.findings.is_scored) if x not in spec.metrics]
    estimates = joined([built_in, measure(reader, hidden)])
    said = design_findings(reader, estimates, spec.findings, spec.accepted)
    return [(design, x.kind, x.severity, x.text) for design, x in said]


def _custom(reader: Reader, metrics: Mapping[str, CustomMetric]) -> Iterator[pd.DataFrame]:
    for name, metric in metrics.items():
        if metric.table in reader.tables and (columns := reader.tables.schema(metric.table).names):
            with located(f"metrics.{name}"):
                for column in set(metric.columns) - set(columns):
                    raise unknown(f"column of {metric.table} called", column, columns)
                for bunch in reader.bunches(metric.table):
                    yield evaluate(name, metric, bunch.rows(metric.table, metric.columns))
