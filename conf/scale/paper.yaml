# Samples as large as the papers took.
name: paper
# For a study that does not give its own:
samples: 10000  # challenges, games or samples of each design
shards: 8  # jobs for each stage of each part
