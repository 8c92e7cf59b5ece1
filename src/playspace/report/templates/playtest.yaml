# The figures of a playtest that any game may have.
- title: Where the points come from
  caption: The amounts that the rules note and that the score follows, for one player in one game.
  dots: {metric: points, label: points}
  rows: [event]
  by: result
  where: {result: [winners, losers]}
  mark: 0
- title: Length
  caption: A turn ends when another player moves, unless the rules mark that move as a reaction.
  lines: {metric: length_share, label: share of games}
  x: length
  by: agent
  where: {agent: [expert, random play]}
- title: How games end
  table:
    - {metric: turns, label: mean turns}
    - {metric: draw_rate, label: drawn}
    - {metric: no_winner_rate, label: no winner}
    - {metric: unfinished_rate, label: unfinished}
    - {metric: early_exit_rate, label: someone out by halfway}
  rows: [agent]
  where: &skills {agent: [experts, beginner, random play]}
- title: How early the winner is known
  caption: >-
    How often the player with the highest score, after some percent of the game, goes on to win. At the line, a lead would
    mean nothing.
  lines: {metric: leader_wins, label: games won by the leader}
  x: percent
  by: agent
  where: *skills
- title: Leads
  caption: The lead is noted after each round.
  table:
    - {metric: lead_changes, label: changes of lead}
    - {metric: comeback_rate, label: winner behind at halfway}
    - {metric: decided_at, label: winner leads for good after}
  rows: [agent]
  where: *skills
- title: Moves to choose from
  lines: {metric: options, label: mean legal moves}
  x: turn
  by: agent
  where: {agent: [expert, random play]}
- title: Which actions the expert wants
  caption: >-
    How often it takes an action that is on offer beside others. The line is random play. The last third of each game
    is left out where it can be, since any move will do once the result is settled.
  dots: {metric: preference, label: times as often as random play}
  rows: [kind, subject]
  where: {agent: experts}
  mark: 1
  top: 60
- title: Combos
  caption: Actions made in one turn more often than their availability predicts.
  table: [{metric: combo_lift, label: times as often, found: any}, {metric: combo_support, label: share of turns}]
  <<: &chains {rows: [chain], top: 12}
- title: Counters
  caption: An action, and another player's reply on the next turn.
  table: [{metric: counter_lift, label: times as often, found: any}, {metric: counter_support, label: share of turns}]
  <<: *chains
- title: The ladder
  caption: >-
    Each of these agents met every other. Ratings are in Elo points above random play, and an agent that is 200 above
    its one rival takes about three wins in four.
  dots: {metric: rating, label: Elo points}
  rows: [agent]
  top: 20
- title: Duels
  caption: The first agent at a table of the second, in every seat in turn.
  table: {metric: duel_share, label: share of the wins}
  rows: [agent, against]
