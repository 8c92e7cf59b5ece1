"""One module for each stage, with `run(job)`. Each imports only what it uses."""
