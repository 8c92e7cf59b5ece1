for rule_name, job in session.rules("publish").items():

    rule:
        name:
            rule_name
        input:
            ancient(job.needs),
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
            "Gather a study's tables in results/<run>/, and judge its claims."
        shell:
            "{params.worker:q} {params.file:q} 2> {log:q}"
