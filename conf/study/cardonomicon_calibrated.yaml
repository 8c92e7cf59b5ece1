extends: cardonomicon
title: Cardonomicon, with the calibrated ladder
question: Do the paper's other claims hold if our agents gain as little from their rollouts as its own did?
ladder: cardonomicon_calibrated
label: The calibrated ladder
note: >-
  This ladder was fitted to one published figure: as the second player, the strong agent wins 41% of
  its games against the weak one. That figure is therefore no evidence here. The fit used no other claim.
shards: {paper: 2, "*": 1}  # Its agents are far quicker.
