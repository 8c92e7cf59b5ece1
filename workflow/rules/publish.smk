for rule_name, job in session.rules("publish").items():

    rule:
        name:
            rule_name
        input:
            job.needs,
        output:
            # Without `update`, Snakemake would delete the old result before the new one is ready.
            [update(path) for name, path in job.outputs.items() if name != "page"],
            update(report(job.outputs["page"], category=job.output("page").parent.name)),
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
            "Write a study's page, and put it and its tables in place."
        shell:
            "{params.worker:q} {params.file:q} 2> {log:q}"
