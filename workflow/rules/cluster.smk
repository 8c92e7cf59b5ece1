# A node starts Snakemake again, with a command that the executor writes. It needs only the frozen
# plan, and a shell could expand the overrides on the way. No flag or setting keeps --config out of
# that command, so this is a patch.
workflow.config_settings.config_args = []


def environment(wildcards):
    """No job needs a conda environment of its own: each runs in the Python that planned it."""
    return None


def doubling(first):
    """A resource of which each retry asks for twice as much."""
    return lambda wildcards, attempt: first * 2 ** (attempt - 1)
