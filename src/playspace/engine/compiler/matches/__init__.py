"""Games and agents at a compiled table."""
