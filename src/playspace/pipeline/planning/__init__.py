"""Turn studies and rounds into keyed jobs."""
