"""Play, record and replay games."""
