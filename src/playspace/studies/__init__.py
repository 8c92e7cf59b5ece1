"""What to play and measure: studies, which are data, and recipes, which choose as they go."""
