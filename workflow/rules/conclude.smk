rule conclude:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/conclude/{key}.estimates.parquet",
        "results/_shards/conclude/{key}.warnings.parquet",
        "results/_shards/conclude/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(30),
    message:
        "Give an optimum its estimate, from the fresh samples."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
