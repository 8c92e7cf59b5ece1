for rule_name, job in session.rules("gather").items():

    rule:
        name:
            rule_name
        input:
            job.needs,
        output:
            job.makes,
        log:
            job.log,
        conda:
            environment
        params:
            worker=WORKER,
            file=job.file,
        resources:
            mem_mb=doubling(1000),
            runtime=doubling(15),
        localrule: True  # It takes less time than a queue does.
        message:
            "Join a study's shards into tables, and judge its claims."
        shell:
            "{params.worker:q} {params.file:q} 2> {log:q}"
