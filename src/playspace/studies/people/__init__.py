"""Measure the games that people played."""
