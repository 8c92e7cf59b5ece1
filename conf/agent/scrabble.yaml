# The paper's ladder, for a median of 50 playable words.
weak: mcts:50
moderate: mcts:650
strong: mcts:1250
