for job in plan.stage("report"):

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
            "Write a study's page, or the index of the run."
        shell:
            "{JOB:q} {params.file:q} 2> {log:q}"
