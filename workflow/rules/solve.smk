rule solve:
    input:
        lambda wildcards: ancient(plan.inputs(wildcards.key)),
    output:
        "results/_shards/solve/{key}.attempts.parquet",
    log:
        "results/_jobs/{key}.log",
    message:
        "Have solvers attempt puzzles."
    shell:
        "{JOB:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
