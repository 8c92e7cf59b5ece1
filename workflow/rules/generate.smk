rule generate:
    output:
        "results/_shards/generate/{key}.challenges.parquet",
    log:
        "results/_jobs/{key}.log",
    message:
        "Make and grade puzzles."
    shell:
        "{JOB:q} results/_jobs/{wildcards.key}.json 2> {log:q}"
