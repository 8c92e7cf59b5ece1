"""The rounds of a playtest."""
