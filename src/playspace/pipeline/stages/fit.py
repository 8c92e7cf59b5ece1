"""Fit a study's counts to its design parameters."""

from ... import tables
from ...analysis.counts import Count, Model, counted
from ...analysis.design_models import design_model
from ...analysis.estimates import in_order, joined
from ...errors import located
from ...labels import settings_of
from ..jobs import Job


def run(job: Job) -> None:
    found, designs = tables.Tables(job.inputs), job.settings["designs"]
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
    tables.write_frame(job.output("estimates"), "estimates", in_order(joined(estimates), designs))
    tables.write_warnings(job.output("warnings"), warnings)
