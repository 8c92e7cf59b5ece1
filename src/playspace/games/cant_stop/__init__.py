"""Can't Stop, a game of pushing one's luck."""
