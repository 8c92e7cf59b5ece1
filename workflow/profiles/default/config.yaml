# Snakemake looks for this in profiles/default, so the top folder has a link by that name.

# A path names all that its file depends on, so no other reason to rerun is needed.
rerun-triggers: [mtime]
rerun-incomplete: true
scheduler: greedy
show-failed-logs: true
quiet: [host, reason]
