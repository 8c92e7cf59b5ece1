"""What a run would need, for `--estimate`."""
