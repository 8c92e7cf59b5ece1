"""Find and read a game's source, and blame its lines."""
