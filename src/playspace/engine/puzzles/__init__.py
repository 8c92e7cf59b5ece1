"""Generate, read and solve puzzles."""
