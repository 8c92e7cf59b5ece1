rule simulate:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/simulate/{key}.games.parquet",
        "results/_shards/simulate/{key}.events.parquet",
        "results/_shards/simulate/{key}.moves.parquet",
        "results/_shards/simulate/{key}.offers.parquet",
        "results/_shards/simulate/{key}.choices.parquet",
        "results/_shards/simulate/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    priority: 2  # The longest jobs go first, so that short ones fill the cores at the end.
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(120),
    message:
        "Have agents play games."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
