"""How the games of a match went and ended."""
