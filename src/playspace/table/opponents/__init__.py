"""The agents at a table, which also give hints and judge people's moves."""
