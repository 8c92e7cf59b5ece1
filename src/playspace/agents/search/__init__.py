"""Agents that search ahead from the position that they are in."""
