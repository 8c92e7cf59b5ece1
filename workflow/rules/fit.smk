rule fit:
    input:
        lambda wildcards: ancient(plan.inputs(wildcards.key)),
    output:
        "results/_shards/fit/{key}.estimates.parquet",
        "results/_shards/fit/{key}.warnings.parquet",
    log:
        "results/_jobs/{key}.log",
    message:
        "Fit a study's counts to its design parameters."
    shell:
        "{JOB:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
