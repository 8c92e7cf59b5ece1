rule aggregate:
    input:
        lambda wildcards: ancient(plan.inputs(wildcards.key)),
    output:
        "results/_shards/aggregate/{key}.estimates.parquet",
    log:
        "results/_jobs/{key}.log",
    message:
        "Turn a study's tables into estimates."
    shell:
        "{JOB:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
