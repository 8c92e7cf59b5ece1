# Fitted by benchmarks/ladder.py to one published figure: as the second player, the paper's strong
# agent wins 41% of its games against the weak one. On a log scale, moderate lies as far from weak
# to strong as it does in the paper.
weak: mcts:100
moderate: mcts:230
strong: mcts:270
