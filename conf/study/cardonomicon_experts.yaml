title: Cardonomicon, between experts
question: Is the second player still behind when both are experts, are the remedies still fair, and does skill still pay?
note: >-
  Training has luck, so two experts are trained apart for each design. A figure for “expert” is their
  mean, and its interval allows for how much they differ.
game: cardonomicon
ladder: cardonomicon
expert_effort: {smoke: 0.002, standard: 0.05, "*": 0.5}
skip_at: smoke
action_metrics: []

parts:
  # In cardonomicon_fairness two remedies suit moderate agents: one mana with four cards, and two mana alone.
  skill:
    designs: [&no_remedy {extra_mana: 0, extra_cards: 0}, &remedy {extra_mana: 1, extra_cards: 4}]
    matches: [[weak, expert], [strong, expert]]
    games: {smoke: 2, standard: 12, paper: 150}
    shards: &few {paper: 2, "*": 1}
  seats:
    designs: [*no_remedy, {extra_mana: 1, extra_cards: [2, 3, 4]}, {extra_mana: 2, extra_cards: [0, 1]}]
    matches: [expert]
    games: {smoke: 2, standard: 200, paper: 600}
    shards: *few

optima:
  fair_for_experts:
    metric: seat_win_rate
    where: &second {match: "expert,expert", seat: 1}
    seek: 0.5
    samples: {smoke: 2, standard: 300, paper: 800}
    shards: *few

numbers:
  unaided: {metric: seat_win_rate, where: {<<: [*second, *no_remedy]}}
  aided: {metric: seat_win_rate, where: {<<: [*second, *remedy]}}
  by_mana: {metric: seat_win_rate, where: {<<: *second, extra_mana: 2, extra_cards: 0}}
  fairest: {metric: fair_for_experts}
  over_weak: {metric: agent_win_rate, where: {<<: [&over_weak {match: "weak,expert", agent: expert}, *no_remedy]}}
  over_strong: {metric: agent_win_rate, where: {<<: [&over_strong {match: "strong,expert", agent: expert}, *no_remedy]}}
  aided_over_weak: {metric: agent_win_rate, where: {<<: [*over_weak, *remedy]}}
  aided_over_strong: {metric: agent_win_rate, where: {<<: [*over_strong, *remedy]}}
  second_over_weak: {metric: agent_seat_win_rate, where: {<<: [*over_weak, *no_remedy], seat: 1}}
  turns: {metric: turns, where: {<<: *no_remedy, match: "expert,expert"}}

answers:
  - >-
    With no remedy, the second player wins {unaided} of games between experts, which last {turns} turns.
    The paper has 32% between its strong agents.
  - >-
    Two remedies are fair between moderate agents. Between experts, the second player wins {aided} with
    one extra mana and four extra cards, and {by_mana} with two extra mana. A fair game would give 50%.
  - >-
    Of the designs that were tried, the fairest between experts gives the second player {fairest.extra_mana} extra mana
    and {fairest.extra_cards} extra cards. They then win {fairest} of fresh games.
  - >-
    With no remedy, the expert beats the weak agent in {over_weak} of games, and the strong one in {over_strong}.
    As the second player it beats the weak one in {second_over_weak}.
  - With one extra mana and four extra cards, it beats the weak agent in {aided_over_weak} of games, and the strong one in {aided_over_strong}.

figures:
  - title: The second player's wins
    caption: Each expert plays against itself. The mana is for the second player's first turn, and the cards join their opening hand.
    dots: {metric: seat_win_rate, where: {seat: 1}, label: second player wins}
    rows: [extra_mana, extra_cards]
    by: match
    where: {match: ["expert,expert", "expert-1,expert-1", "expert-2,expert-2"]}
    mark: 0.5
  - title: Does skill pay?
    caption: The expert's wins against the paper's agents. It takes each seat on every deal.
    table:
      - {metric: agent_win_rate, label: in all}
      - {metric: agent_seat_win_rate, where: {seat: 0}, label: going first}
      - {metric: agent_seat_win_rate, where: {seat: 1}, label: going second}
    rows: [extra_mana, extra_cards, match]
    where: {agent: expert, match: ["weak,expert", "strong,expert"]}
  - title: Length
    table: [{metric: turns, label: mean turns}, moves_per_turn]
    rows: [extra_mana, extra_cards]
    where: {match: "expert,expert"}
  - title: Step through a game
    replay: 2
    where: {<<: *remedy, match: ["expert-1,expert-1", "expert-2,expert-2"]}
