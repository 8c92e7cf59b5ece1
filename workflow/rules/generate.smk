rule generate:
    output:
        "results/_shards/generate/{key}.challenges.parquet",
        "results/_shards/generate/{key}.json",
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
        "Make and grade puzzles."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
