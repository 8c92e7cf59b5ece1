rule fit:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/fit/{key}.estimates.parquet",
        "results/_shards/fit/{key}.warnings.parquet",
        "results/_shards/fit/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    resources:
        mem_mb=doubling(4000),
        runtime=doubling(30),
    message:
        "Fit a study's counts to its design parameters."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
