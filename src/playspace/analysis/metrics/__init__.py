"""Every metric, and how it is taken from tables."""
