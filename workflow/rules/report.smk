for rule_name, job in session.rules("report").items():

    rule:
        name:
            rule_name
        input:
            job.needs,
        output:
            report(job.outputs["page"], category=job.output("page").parent.name),
            job.receipt,
        log:
            job.log,
        conda:
            environment
        params:
            worker=WORKER,
            file=job.file,
        resources:
            mem_mb=doubling(2000),
            runtime=doubling(15),
        localrule: True  # It takes less time than a queue does.
        message:
            "Write the index of the run."
        shell:
            "{params.worker:q} {params.file:q} 2> {log:q}"
