rule train:
    output:
        "results/_shards/train/{key}.playspace-agent",
        "results/_shards/train/{key}.trained_agents.parquet",
        "results/_shards/train/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    priority: 3  # Matches wait for it.
    threads: lambda wildcards: plan.training_cores(workflow.cores if workflow.local_exec else 1)
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(120),
    message:
        "Train an agent for a design."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json {threads} 2> {log:q}"
