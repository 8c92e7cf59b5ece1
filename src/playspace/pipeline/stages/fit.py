"""Fit a study's counts to its design parameters."""

from ...analysis.models.design_models import design_model
from ...analysis.models.responses import counted
from ...analysis.statistics.estimates import in_order, joined
from ...errors import located
from ...tables.labels import label
from ...tables.reading import Tables
from ...tables.writing import write_frame, write_warnings
from ..jobs import Job
from ..specs.analysing import Fit


def run(job: Job[Fit]) -> None:
    found, counts, designs = Tables(job.inputs), job.spec.counts, [*map(label, job.spec.designs)]
    estimates, warnings = [], []
    for name, model in job.spec.models.items():
        with located(f"models.{name}"):
            formula = model.parsed(list(counts), list(job.spec.designs[0]))
            rows = counted(found, formula.response, counts)
            said, notes = design_model(name, model, formula, rows, designs)
        estimates.append(said)
        warnings += [(f"the model {name}", note) for note in notes]
    write_frame(job.output("estimates"), "estimates", in_order(joined(estimates), designs))
    write_warnings(job.output("warnings"), warnings)
