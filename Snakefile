# snakemake --cores all --config hydra="scale=paper study=boxoff seed=2"
from playspace.pipeline.executors.launch import PLAN_VARIABLE
from playspace.pipeline.executors.snakefile import WORKER, Session

# The config is composed, checked and turned into jobs once. Cluster jobs inherit the result.
session = Session(workflow, config)
plan = session.plan


envvars:
    PLAN_VARIABLE,


wildcard_constraints:
    key="[0-9a-f]{16}",


localrules:
    all,


rule all:
    input:
        session.targets,
    default_target: True
    message:
        "All done."


include: "workflow/rules/scheduler.smk"
include: "workflow/rules/cluster.smk"
include: "workflow/rules/generate.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/deny.smk"
include: "workflow/rules/measure.smk"
include: "workflow/rules/derive.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/fit.smk"
include: "workflow/rules/confirm.smk"
include: "workflow/rules/conclude.smk"
include: "workflow/rules/gather.smk"
include: "workflow/rules/publish.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/track.smk"


onstart:
    session.take_turn()  # For a run with other targets than `all`.
    drop_idle_rate_limit()


onsuccess:
    session.conclude()
