"""A study as data: its file, the config that overrides it, and the work that it asks for."""
