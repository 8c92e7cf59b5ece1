"""Measure what changes do to a design: for remedies, and for the search of `balance`."""
