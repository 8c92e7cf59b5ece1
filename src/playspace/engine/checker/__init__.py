"""The rule checker: play a game in many ways, and report each fault that comes up."""
