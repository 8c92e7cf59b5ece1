"""Estimates, intervals, tests and claims."""
