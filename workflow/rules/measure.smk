rule measure:
    output:
        "results/_shards/measure/{key}.rows.parquet",
        "results/_shards/measure/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    priority: 1
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(120),
    message:
        "Run one of a game's own measures."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
