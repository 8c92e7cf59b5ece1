"""Limits that commands and studies share. Past one, the refusal is immediate."""

LARGEST_SEED = 2**32 - 1
MOST_SAMPLES = 10**9  # Puzzles, games or samples of one design.
MOST_DESIGNS = 100_000  # In one part of a study.
MOST_SHARDS = 10_000
MOST_ROLLOUTS = 1_000_000  # For one move.
MOST_NODES = 100_000  # That A* scores for one move.
MOST_OPTIONS = 1 << 16  # Legal moves in one position.
DETAILED_GAMES = 2000  # Of each match: those whose every choice is recorded.
MOST_CORES = 1024
DEFAULT_BUDGET, LARGEST_BUDGET = 1_000_000, 10**15  # Nodes for one attempt at a puzzle.
