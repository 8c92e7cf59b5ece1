"""Dominion, with the base set of its second edition."""
