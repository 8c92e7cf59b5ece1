"""What all agents that are trained for a design share: its survey, their budget and their store."""
