# The paper's ladder, for about 100 choices a turn.
weak: mcts:100
moderate: mcts:2500
strong: mcts:5000
