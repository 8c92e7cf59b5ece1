rule confirm:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/confirm/{key}.challenges.parquet",
        "results/_shards/confirm/{key}.attempts.parquet",
        "results/_shards/confirm/{key}.games.parquet",
        "results/_shards/confirm/{key}.events.parquet",
        "results/_shards/confirm/{key}.moves.parquet",
        "results/_shards/confirm/{key}.offers.parquet",
        "results/_shards/confirm/{key}.choices.parquet",
        "results/_shards/confirm/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(120),
    message:
        "Measure the best design for a goal again, on fresh seeds."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
