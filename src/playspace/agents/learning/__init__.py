"""Learning any game by self-play."""
