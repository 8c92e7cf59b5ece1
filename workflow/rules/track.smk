for rule_name, job in session.rules("track").items():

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
            runtime=doubling(30),
        localrule: True  # Only the submitting host writes to MLflow.
        message:
            "Log the run to MLflow."
        shell:
            "{params.worker:q} {params.file:q} 2> {log:q}"
