"""Translate each kind of node in Python's syntax tree."""
