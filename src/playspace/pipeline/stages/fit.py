"""Fit a study's counts to its design parameters."""

from ...analysis.models.design_models import design_model
from ...analysis.models.responses import Count, Model, counted
from ...analysis.statistics.estimates import in_order, joined
from ...errors import located
from ...tables.labels import settings_of
from ...tables.reading import Tables
from ...tables.writing import write_frame, write_warnings
from ..jobs import Job


def run(job: Job) -> None:
    found, designs = Tables(job.inputs), job.settings["designs"]
    counts = {name: Count(**spec) for name, spec in job.settings["counts"].items()}
    estimates, warnings = [], []
    for name, spec in job.settings["models"].items():
        with located(f"models.{name}"):
            model = Model(**spec)
            formula = model.parsed(list(counts), list(settings_of(designs[0])))
            rows = counted(found, formula.response, counts)
            said, notes = design_model(name, model, formula, rows, designs)
        estimates.append(said)
        warnings += [(f"the model {name}", note) for note in notes]
    write_frame(job.output("estimates"), "estimates", in_order(joined(estimates), designs))
    write_warnings(job.output("warnings"), warnings)
