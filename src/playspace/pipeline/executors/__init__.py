"""Run jobs: on threads in this process, or through Snakemake."""
