rule aggregate:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/aggregate/{key}.estimates.parquet",
        "results/_shards/aggregate/{key}.warnings.parquet",
        "results/_shards/aggregate/{key}.findings.parquet",
        "results/_shards/aggregate/{key}.json",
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
        "Turn a study's tables into estimates."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
