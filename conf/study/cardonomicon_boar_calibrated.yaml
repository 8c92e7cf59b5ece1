extends: cardonomicon_boar
title: Cardonomicon, the boar with the calibrated ladder
question: Do the paper's claims about the boar hold if our agents gain as little from their rollouts as its own did?
ladder: cardonomicon_calibrated
label: The calibrated ladder
note: >-
  This ladder was fitted to one published figure: as the second player, the strong agent wins 41% of
  its games against the weak one. That figure is therefore no evidence. The fit used no claim about the boar.
skip_at: smoke
shards: {paper: 4, "*": 1}  # Its agents are far quicker.
