"""Sushi Go!, a game of drafting."""
