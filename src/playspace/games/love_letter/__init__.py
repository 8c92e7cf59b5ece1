"""Love Letter, with its classic sixteen cards."""
