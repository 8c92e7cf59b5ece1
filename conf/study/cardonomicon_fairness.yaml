title: Cardonomicon, made fair
question: How many extra cards or how much extra mana make up for going second?
game: cardonomicon
action_metrics: []

parts:
  weak_remedies:
    designs: &remedies {extra_mana: [0, 1, 2, 3], extra_cards: [0, 2, 4]}
    matches: [weak]
    games: &many {smoke: 4, standard: 100, paper: 1000}
    shards: &few {paper: 2, "*": 1}
  moderate_remedies:
    designs: *remedies
    matches: [moderate]
    games: {smoke: 1, standard: 20, paper: 300}
  # Each rule that the paper leaves unstated, changed alone.
  weak_rules:
    designs: &rules
      - {opening_hand: [2, 5]}
      - {summoning_sickness: false}
      - {empty_deck: nothing}
      - {board_limit: [3, 20]}
    matches: [weak]
    games: *many
    shards: *few
  moderate_rules:
    designs: *rules
    matches: [moderate]
    games: {smoke: 0, standard: 0, paper: 200}

optima:
  fair_for_weak:
    metric: seat_win_rate
    where: &weak {match: "weak,weak", seat: 1}
    seek: 0.5
    samples: {smoke: 4, standard: 400, paper: 4000}
  fair_for_moderate:
    metric: seat_win_rate
    where: &moderate {match: "moderate,moderate", seat: 1}
    seek: 0.5
    samples: {smoke: 0, standard: 60, paper: 800}

numbers:
  weak: {metric: seat_win_rate, where: {<<: [*weak, &usual {opening_hand: 3, summoning_sickness: true,
    empty_deck: fatigue, board_limit: 7}, &no_remedy {extra_mana: 0, extra_cards: 0}]}}
  moderate: {metric: seat_win_rate, where: {<<: [*moderate, *usual, *no_remedy]}}
  cards: {metric: seat_win_rate, where: {<<: *moderate, extra_mana: 0, extra_cards: 4}}
  fair_weak: {metric: fair_for_weak}
  fair_moderate: {metric: fair_for_moderate}

answers:
  - With no remedy, the second player wins {weak} of games between weak agents, and {moderate} between moderate ones.
  - >-
    Between moderate agents the fairest design gives the second player {fair_moderate.extra_mana} extra
    mana on the first turn and {fair_moderate.extra_cards} extra cards, and they then win {fair_moderate} of fresh games.
    With four extra cards alone they win {cards}.
  - >-
    Between weak agents it is {fair_weak.extra_mana} extra mana and {fair_weak.extra_cards} extra cards,
    for {fair_weak} of fresh games.

figures:
  - title: Extra mana and extra cards
    caption: The mana is for the second player's first turn, and the cards join their opening hand.
    lines: &second {metric: seat_win_rate, where: {seat: 1}, label: second player wins}
    x: extra_mana
    by: extra_cards
    panels: [match]
    mark: 0.5
    where: *usual
  - title: The opening hand
    caption: The paper leaves this rule and the next three unstated. Each is changed alone, with no remedy.
    table: &outcome [*second, median_turns]
    rows: [match, opening_hand]
    where: {<<: *no_remedy, summoning_sickness: true, empty_deck: fatigue, board_limit: 7}
  - title: Summoning sickness
    table: *outcome
    rows: [match, summoning_sickness]
    where: {<<: [*no_remedy, *usual], summoning_sickness: [true, false]}
  - title: The empty deck
    table: *outcome
    rows: [match, empty_deck]
    where: {<<: [*no_remedy, *usual], empty_deck: [fatigue, nothing]}
  - title: The board limit
    table: *outcome
    rows: [match, board_limit]
    where: {<<: [*no_remedy, *usual], board_limit: [3, 7, 20]}
