# Shows that everything runs.
name: smoke
# For a study that does not give its own:
samples: 20  # challenges, games or samples of each design
shards: 1  # jobs for each stage of each part
