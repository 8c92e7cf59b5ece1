"""Turn tables into estimates, and into findings if they are wanted."""

import warnings
from collections.abc import Iterator, Mapping

import pandas as pd

from ...analysis.findings.studied import design_findings
from ...analysis.metrics.bunches import Reader
from ...analysis.metrics.custom import CustomMetric, evaluate
from ...analysis.metrics.registry import measure
from ...analysis.statistics.estimates import in_order, joined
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
    estimates = joined([built_in, *_custom(reader, spec.custom)])
    estimates = joined([estimates, tested(spec.tests, estimates)])
    said = design_findings(reader, built_in, spec.findings, spec.accepted) if spec.findings else []
    findings = pd.DataFrame(
        [(design, x.kind, x.severity, x.text) for design, x in said],
        columns=SCHEMAS["findings"].names,
    )
    write_frame(job.output("estimates"), "estimates", in_order(estimates, designs))
    write_frame(job.output("findings"), "findings", in_order(findings, designs))
    write_warnings(job.output("warnings"), reader.warnings)
    for about, text in reader.warnings:
        warnings.warn(f"in {about}, {text}", Advice, 1)


def _custom(reader: Reader, metrics: Mapping[str, CustomMetric]) -> Iterator[pd.DataFrame]:
    for name, metric in metrics.items():
        if metric.table in reader.tables and (columns := reader.tables.schema(metric.table).names):
            with located(f"metrics.{name}"):
                for column in set(metric.columns) - set(columns):
                    raise unknown(f"column of {metric.table} called", column, columns)
                for bunch in reader.bunches(metric.table):
                    yield evaluate(name, metric, bunch.rows(metric.table, metric.columns))
