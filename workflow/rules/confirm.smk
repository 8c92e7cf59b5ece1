rule confirm:
    input:
        lambda wildcards: ancient(plan.inputs(wildcards.key)),
    output:
        "results/_shards/confirm/{key}.estimates.parquet",
        "results/_shards/confirm/{key}.warnings.parquet",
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
