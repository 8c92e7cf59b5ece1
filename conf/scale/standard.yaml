# Answers the main questions in minutes.
name: standard
# For a study that does not give its own:
samples: 1000  # challenges, games or samples of each design
shards: 2  # jobs for each stage of each part
