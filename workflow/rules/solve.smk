rule solve:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/solve/{key}.attempts.parquet",
        "results/_shards/solve/{key}.json",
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
        "Have solvers attempt puzzles."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
