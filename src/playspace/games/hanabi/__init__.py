"""Hanabi, a co-operative game of hints."""
