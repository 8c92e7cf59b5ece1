# The figures of any recorded games. Those with nothing to show are left out.
- title: Length and draws
  caption: A turn ends when another player moves. An unfinished game counts as far as it got.
  table:
    - {metric: turns, label: mean turns}
    - {metric: moves_per_turn, label: moves a turn}
    - {metric: draw_rate, label: draws}
    - {metric: unfinished_rate, label: unfinished}
  rows: [match]
- title: Wins by seat
  caption: Seat 0 moves first. An interval allows for every way that unfinished games could have ended.
  dots: {metric: seat_win_rate, label: games won}
  rows: [match]
  by: seat
- title: Wins and scores
  table: [{metric: agent_win_rate, label: games won}, {metric: agent_score, label: final score}]
  rows: [match, agent, entrant]
- title: People on the ladder
  caption: >-
    The chance of winning that a move gives away, against the expert's. Each agent chose in the very positions that the
    people faced. The gap is the people's cost less the agent's, so it is near 0 for the agent that they play like.
  table: [{metric: rung_cost, label: the agent's cost}, {metric: rung_gap, label: gap}]
  rows: [agent, rung]
- title: Kinds of move
  dots: {metric: move_share, label: share of moves}
  where: {subject: [(any), ""]}
  rows: [kind, subject]
  <<: &commonest {by: agent, top: 20}
- title: The commonest actions
  dots: {metric: move_share, label: share of moves}
  where: {subject: (each)}
  rows: [kind, subject]
  <<: *commonest
- title: Moves in a game
  caption: For one player. A log does not show what else was on offer, so it gives no share of chances.
  table: [{metric: taken, label: times taken}, {metric: take_rate, label: share of chances taken}]
  where: {subject: [(any), ""]}
  rows: [kind, subject]
  <<: *commonest
- title: Actions that go with winning
  caption: >-
    The win rate of players who took an action, less that of those who did not, in the same seat. This is
    association, not cause. Only differences that pass a false discovery rate of 5% are shown.
  dots: {metric: win_edge, found: any, label: difference in win rate}
  rows: [kind, subject]
  by: agent
  mark: 0
- title: Combos
  caption: >-
    Actions made in one turn more often than expected. Lift is how many times as often, and support is the share
    of all turns. A log does not show what was on offer, so there the rules alone may explain a lift.
  table: [{metric: combo_lift, label: lift, found: any}, {metric: combo_support, label: support}]
  <<: &chains {rows: [agent, chain], top: 12}
- title: Counters
  caption: An action, and another player's reply on the next turn.
  table: [{metric: counter_lift, label: lift, found: any}, {metric: counter_support, label: support}]
  <<: *chains
- title: Moves to choose from
  caption: Turns that few games reach are left out.
  lines: {metric: median_options, label: median legal moves}
  <<: &by_turn {x: turn, by: agent}
- title: Variety
  caption: Every point counts equally many games, since more games show more actions.
  lines: {metric: actions_used, label: distinct actions used}
  <<: *by_turn
