# snakemake --cores all --config hydra="scale=paper study=boxoff seed=2"
import sys

from playspace.pipeline.executors.launch import PLAN_VARIABLE, plan_for_snakemake, report_warnings

# The config is composed, checked and turned into jobs once. Cluster jobs inherit the result.
plan = plan_for_snakemake(config, workflow.is_main_process)
JOB = [sys.executable, "-P", "-m", "playspace.pipeline.executors.worker"]


envvars:
    PLAN_VARIABLE,


wildcard_constraints:
    key="[0-9a-f]{16}",


localrules:
    all,


rule all:
    input:
        plan.targets,
    default_target: True
    message:
        "All done."


include: "workflow/rules/scheduler.smk"
include: "workflow/rules/cluster.smk"
include: "workflow/rules/generate.smk"
include: "workflow/rules/solve.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/measure.smk"
include: "workflow/rules/derive.smk"
include: "workflow/rules/aggregate.smk"
include: "workflow/rules/fit.smk"
include: "workflow/rules/confirm.smk"
include: "workflow/rules/publish.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/track.smk"


onsuccess:
    report_warnings(plan)
    print(f"The report is {plan.front_page}", file=sys.stderr)
