"""How states and moves are stored between rules, for compiled code and for Python."""
