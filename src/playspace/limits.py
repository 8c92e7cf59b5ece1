"""Limits that commands and studies share. Past one, the refusal is immediate."""

import os

LARGEST_SEED = 2**32 - 1
FRESH_SEEDS = LARGEST_SEED + 1  # Added to a seed, it gives deals that no run has.
MOST_SAMPLES = 10**9  # Puzzles, games or samples of one design.
MOST_PLAYERS = 8
MOST_DESIGNS = 100_000  # In one study.
MOST_SLICES = 10**7  # Designs, times what is done with each, times shards.
LARGEST_FILE, LARGEST_STUDY = 500_000_000, 2_000_000  # Bytes.
MOST_CELLS = 50_000_000  # Of a table that is read whole, with those that are blank.
MOST_CARDS = 100_000  # In the deck of a table.
DEEPEST_NESTING = 30  # Of lists and mappings in a study or an override.
LONGEST_LINE = 20_000  # Characters of an override or a formula.
MOST_COMBINATIONS = 10_000  # That a model predicts.
MOST_SHARDS = 10_000
MOST_ROLLOUTS = 1_000_000  # For one move.
MOST_NODES = 100_000  # That A* scores for one move.
MOST_POSITIONS = 2_000_000  # Of a game that `perfect` solves.
LEAST_EFFORT, MOST_EFFORT = 0.001, 1000  # Of an agent that is trained.
LARGEST_FIELD = 1 << 24  # Items of one field of State, for one player.
LARGEST_ARENA = 1 << 30  # Bytes of the lists and objects that one move makes.
MOST_OPTIONS = 1 << 16  # Legal moves in one position.
DETAILED_GAMES = 2000  # Of each match: those whose every choice is recorded.
CHECKED_GAMES = 2000  # Of a rule check,
CHECK_PATIENCE = 1.0  # and its CPU seconds for a compiled move.
MOST_CORES = 1024
MOST_TABLES = 50  # Of people, on one server.
LONGEST_PLAYER_NAME, LONGEST_COMMENT = 40, 2000
MOST_TRIALS, USUAL_TRIALS = 10_000, 40  # Designs that one search tries.
USUAL_MINUTES, USUAL_EFFORT = 2, 0.4  # Of a playtest, and of the expert that it then trains.
DEFAULT_BUDGET, LARGEST_BUDGET = 1_000_000, 10**15  # Nodes for one attempt at a puzzle.


def cores_to_use(asked: int | None) -> int:
    if hasattr(os, "sched_getaffinity"):  # It knows what a cluster job has been given.
        return asked or len(os.sched_getaffinity(0))
    return asked or os.cpu_count() or 1
