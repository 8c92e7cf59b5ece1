rule derive:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/derive/{key}.rows.parquet",
        "results/_shards/derive/{key}.warnings.parquet",
        "results/_shards/derive/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(60),
    message:
        "Run one of a game's readings on the moves that were played."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
