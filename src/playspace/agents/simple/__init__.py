"""Agents that look no further than their own move."""
