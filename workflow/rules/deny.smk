rule deny:
    input:
        lambda wildcards: plan.inputs(wildcards.key),
    output:
        "results/_shards/deny/{key}.denials.parquet",
        "results/_shards/deny/{key}.json",
    log:
        "results/_jobs/{key}.log",
    conda:
        environment
    params:
        worker=WORKER,
    priority: 2
    resources:
        mem_mb=doubling(2000),
        runtime=doubling(120),
    message:
        "Have a policy play itself under random bans."
    shell:
        "{params.worker:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
