# A skill that is not set comes from the file here that is named after the game.
# If there is none, it is derived from the game's branching.
weak: null
moderate: null
strong: null
