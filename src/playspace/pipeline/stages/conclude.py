"""Give an optimum its estimate, from the shards that measured it again."""

from ...analysis.metrics.bunches import Reader
from ...analysis.metrics.registry import measure
from ...analysis.statistics.estimates import joined
from ...errors import located
from ...studies.recipes.confirm import confirm
from ...studies.recipes.rounds import Results, Round, followed
from ...tables.reading import Tables
from ...tables.writing import write_frame, write_warnings
from ..jobs import Job
from ..specs.analysing import Confirm


def run(job: Job[Confirm]) -> None:
    spec, reader = job.spec, Reader(Tables(job.inputs), job.spec.reading)
    samples, fresh, doubts = spec.asked.samples, None, []

    def results(asked: Round) -> Results:
        return Results(measure(reader, asked.metrics), reader.tables)

    if samples:
        with located(f"optima.{spec.name}"):
            fresh = followed(confirm(spec.asked, reader.tables["estimates"], spec.seed), results)
        if fresh is None or fresh.empty:
            cause = "no design has an" if fresh is None else f"{samples:,} fresh samples give no"
            doubts.append(f"{cause} estimate of {spec.asked.goal.metric}")
    found = joined([]) if fresh is None else fresh
    write_frame(job.output("estimates"), "estimates", found.assign(metric=spec.name))
    doubts += reader.shortened.values()
    write_warnings(job.output("warnings"), [(f"the optimum {spec.name}", x) for x in doubts])
