def drop_idle_rate_limit():
    """Under a rate limit, each job that ends leaves Snakemake one more timer, which fires for ever.

    Over an hour they take a fifth of a core. The default limit is never reached, so it is dropped.
    That needs a patch: --max-jobs-per-timespan has no value for "none", nor has a profile.
    """
    limit = getattr(workflow.scheduler, "job_rate_limiter", None)
    if limit and limit.max_jobs >= 100 * limit.timespan:
        workflow.scheduler.job_rate_limiter = None
