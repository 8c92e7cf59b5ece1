for job in plan.stage("publish"):

    rule:
        name:
            job.rule
        input:
            ancient(job.needs),
        output:
            job.makes,
        log:
            job.log,
        params:
            file=job.file,
        message:
            "Gather a study's tables in results/<run>/, and judge its claims."
        shell:
            "{JOB:q} {params.file:q} 2> {log:q}"
