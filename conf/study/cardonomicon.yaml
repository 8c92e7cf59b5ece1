title: Cardonomicon, by skill
question: Does the game reward skill, is it fair, and what do strong players do differently?
paper: “Learning How Design Choices Impact Gameplay Behavior”, Section IV.
game: cardonomicon
label: The paper's ladder

# The paper plays 100 games of each pairing.
matches: [weak, moderate, strong, [weak, moderate], [weak, strong], [moderate, strong]]
games: {smoke: 4, standard: 40, paper: 400}

numbers:
  second_weak: &second_weak {metric: seat_win_rate, where: {match: "weak,weak", seat: 1}}
  second_moderate: &second_moderate {metric: seat_win_rate, where: {match: "moderate,moderate", seat: 1}}
  second_strong: &second_strong {metric: seat_win_rate, where: {match: "strong,strong", seat: 1}}
  over_weak: {metric: agent_win_rate, where: {match: "weak,strong", agent: strong}}
  over_moderate: {metric: agent_win_rate, where: {match: "moderate,strong", agent: strong}}
  weak_turns: &weak_turns {metric: median_turns, where: {match: "weak,weak"}}
  moderate_turns: &moderate_turns {metric: median_turns, where: {match: "moderate,moderate"}}
  strong_turns: &strong_turns {metric: median_turns, where: {match: "strong,strong"}}
  favoured:
    metric: favour
    found: positive
    where:
      agent: strong
      kind: play
      subject: &cards [boar, wolf, ringleader, geomancer, grizzly, agent, creeper, captain, sergeant, chicken,
        imp, super_op, peacekeeper, golem, mage, cultist, crusader, brewmaster, yeti, ogre]
  attackers: {metric: favour, found: positive, where: {agent: strong, kind: attack, subject: *cards}}
  dead: {metric: dead, where: {agent: strong}}
  combos: &combos {metric: combos, where: {agent: strong}}
  counters: {metric: counters, where: {agent: strong}}

answers:
  - >-
    Between equals, the second player wins {second_weak} of games if both are weak,
    {second_moderate} if they are moderate, and {second_strong} if they are strong.
  - The strong agent beats the weak one in {over_weak} of games, and the moderate one in {over_moderate}.
  - The median game lasts {weak_turns} turns between weak agents, and {strong_turns} between strong ones.
  - >-
    Cards that the strong agent plays more readily than the weak one: {favoured.list}.
    Actions that it all but never takes: {dead.list}.
  - >-
    Sets of actions that the strong agent makes in one turn more often than chance would (combos): {combos}.
    Replies that it likewise favours (counters): {counters}.

figures:
  - title: Step through a game
    replay: 3
    where: {match: ["weak,strong", "strong,strong", "weak,weak"]}
  - title: Who wins
    caption: Each agent takes each seat on every deal. Seat 0 moves first.
    dots: agent_seat_win_rate
    rows: [match, agent]
    by: seat
    y: games won
    mark: 0.5
  - title: Length and draws
    table:
      - {metric: turns, label: mean turns}
      - {metric: median_turns, label: median turns}
      - moves_per_turn
      - {metric: draw_rate, label: draws}
    rows: [match]
  - title: Attacks to choose from
    caption: The paper's Figure 7. An attack is a minion and its target. Odd turns are the first player's. Turns that few games reach are left out.
    <<: &by_turn {x: turn, by: agent}
    lines: {metric: kind_options, where: {kind: attack}, label: legal attacks at each move}
  - title: Cards to choose from
    <<: *by_turn
    lines: {metric: kind_options, where: {kind: play}, label: playable cards at each move}
  - title: Variety
    caption: An action is playing a card, attacking with it, or ending the turn. Every point counts equally many games.
    <<: *by_turn
    lines: {metric: actions_used, label: distinct actions used}
  - title: Moves by kind
    caption: For one player in one game.
    table:
      - {metric: available, label: turns available}
      - {metric: taken, label: times taken}
      - {metric: take_rate, label: share of those turns}
    rows: [kind, agent]
    where: {subject: (any)}
  - title: How readily each card is played
    <<: &by_card {rows: [subject], by: agent, where: {subject: *cards}}
    dots: {metric: take_rate, where: {kind: play}, label: played in turns when it could be}
  - title: How often each card attacks
    <<: *by_card
    dots: {metric: taken, where: {kind: attack}, label: attacks in a game}
  - title: What the strong agent favours
    caption: >-
      The share of its chances that it takes, less the weak agent's share. An attack is named for
      the minion that makes it. Only differences that
      pass a false discovery rate of 5% are shown.
    dots: {metric: favour, where: {agent: strong}, found: any, label: strong less weak}
    rows: [kind, subject]
    mark: 0
  - title: Which cards go with winning
    caption: >-
      The win rate of players who played a card, less that of those who could have and did not, in
      the same seat and pairing. This is association, not cause: a player who is behind plays differently.
    <<: *by_card
    dots: {metric: win_edge, where: {kind: play}, label: difference in win rate}
    mark: 0
  - title: Combos
    caption: >-
      Actions made in one turn more often than their availability and the agent's general liking for
      each predict. Lift is how many times as often, and support is the share of all turns.
    table: [{metric: combo_lift, label: lift, found: any}, {metric: combo_support, label: support}]
    <<: &chains {rows: [agent, chain], top: 12}
  - title: Counters
    caption: An action, and the other player's reply on the next turn.
    table: [{metric: counter_lift, label: lift, found: any}, {metric: counter_support, label: support}]
    <<: *chains

claims:
  - <<: [&summary {source: Section IV-C, n: 100}, *second_weak]
    about: The second player's wins, between weak agents
    published: 0.23
  - <<: [*summary, *second_moderate]
    about: The second player's wins, between moderate agents
    published: 0.32
    cause: &searchers
      "*": >-
        Our search gets more from a rollout than the paper's, which is not described in full. The calibrated
        ladder narrows the gap.
      cardonomicon_calibrated: &remains >-
        The cause is unknown. The ladder was fitted to one win rate, and our search or the rules that the paper
        leaves unstated may differ in other ways.
  - <<: [*summary, *second_strong]
    about: The second player's wins, between strong agents
    published: 0.32
    cause: *searchers
  - <<: *summary
    about: A strong second player's wins against a weak one
    metric: agent_seat_win_rate
    where: {match: "weak,strong", agent: strong, seat: 1}
    published: 0.41
    fitted: cardonomicon_calibrated
    cause: *searchers
  - <<: [*summary, *weak_turns]
    about: Median turns, between weak agents
    published: 16
    cause: >-
      The weak agent is the same in both ladders. Of two winning rollouts our search prefers the shorter, and without
      that preference the median is 17 or 18 turns. The paper does not say how its search settles ties.
  - {<<: [*summary, *moderate_turns], about: "Median turns, between moderate agents", published: 17, cause: *searchers}
  - {<<: [*summary, *strong_turns], about: "Median turns, between strong agents", published: 18, cause: *searchers}
  - {<<: *strong_turns, source: Section IV-C, about: Stronger agents have longer games, above: *weak_turns, cause: *searchers}
  - source: Section IV-C
    about: Stronger agents play more cards
    metric: taken
    where: {agent: strong, kind: play, subject: (any)}
    above: {metric: taken, where: {agent: weak, kind: play, subject: (any)}}
    cause: &shorter
      "*": >-
        Our strong agents take more of their chances, but their games are shorter: {strong_turns.value} turns, against
        {weak_turns.value} between weak ones.
      cardonomicon_calibrated: *remains
  - source: Section IV-C
    about: Stronger agents attack more
    metric: taken
    where: {agent: strong, kind: attack, subject: (any)}
    above: {metric: taken, where: {agent: weak, kind: attack, subject: (any)}}
    cause: *shorter
  - source: Section IV-C
    about: Cards with which stronger agents attack more readily
    metric: favourites
    where: {agent: strong, kind: attack}
    published: 3
    margin: 0
    cause: >-
      The paper names neither its cards nor its test, and the count grows with the games played.
      Ours are {attackers.list}.
  - {<<: *combos, source: Section IV-C, about: There are no combos, published: 0, margin: 0}
  # The paper names no turns. These are the middle and the end of its strong agents' median game.
  - source: Figure 7
    about: Stronger agents have fewer attacks to choose from in mid-game
    metric: kind_options
    where: {agent: strong, kind: attack, turn: 9}
    below: {metric: kind_options, where: {agent: weak, kind: attack, turn: 9}}
    cause: &early
      "*": >-
        The cause is unknown. Our strong agents' median game ends on turn {strong_turns.value}, so the same turn
        finds them nearer the end than the weak ones.
      cardonomicon_calibrated: *remains
  - source: Figure 7
    about: Stronger agents have more attacks to choose from late in the game
    metric: kind_options
    where: {agent: strong, kind: attack, turn: 18}
    above: {metric: kind_options, where: {agent: weak, kind: attack, turn: 18}}
    cause: *early
  - source: Section IV-C
    about: Stronger agents have more cards to choose from late in the game
    metric: kind_options
    where: {agent: strong, kind: play, turn: 18}
    above: {metric: kind_options, where: {agent: weak, kind: play, turn: 18}}
    cause: *early
