title: Scrabble, with the expert
question: Played to 150 points by experts, does the game still reward skill, and is it still fair?
note: >-
  Training has luck, so two experts are trained apart. A figure for “expert” is their mean, and its
  interval allows for how much they differ.
game: scrabble
ladder: scrabble
expert_effort: {smoke: 0.002, standard: 0.05, "*": 0.5}
skip_at: smoke
action_metrics: []

parts:
  weak:
    matches: [weak, [weak, expert]]
    games: {smoke: 2, standard: 12, paper: 60}
    shards: 1
  strong:
    matches: [[strong, expert]]
    games: {smoke: 0, standard: 0, paper: 40}
    shards: 2
  quick:
    matches: [[greedy, expert], expert]
    games: {smoke: 2, standard: 100, paper: 600}
    shards: 1

metrics:
  word_length: {take: mean, of: plays.length, by: [agent]}
  word_lengths: {take: shares, of: plays.length, by: [agent]}
  points: {take: mean, of: plays.points, by: [agent]}
  premiums: {take: mean, of: plays.premiums, by: [agent]}
  premium_share: {take: ratio, of: plays.premiums, per: tiles, unit: share, by: [agent]}

numbers:
  over_weak: {metric: agent_win_rate, where: {match: "weak,expert", agent: expert}}
  over_strong: {metric: agent_win_rate, where: {match: "strong,expert", agent: expert}}
  over_greedy: {metric: agent_win_rate, where: {match: "greedy,expert", agent: expert}}
  first: {metric: seat_win_rate, where: {match: "expert,expert", seat: 0}}
  turns: {metric: turns, where: &experts {match: "expert,expert"}}
  length: {metric: word_length, where: *experts}
  share: {metric: premium_share, where: *experts}
  weak_turns: {metric: turns, where: &weak {match: "weak,weak"}}
  weak_length: {metric: word_length, where: *weak}
  weak_share: {metric: premium_share, where: *weak}

answers:
  - >-
    The paper finds that skill pays. The expert beats the weak agent in {over_weak} of games.
    It beats the strong one in {over_strong}.
    Against greedy, which always plays the word that scores most, it wins {over_greedy}.
  - The paper finds no advantage in going first. Between experts, the first player wins {first} of games.
  - >-
    The paper finds that stronger agents have shorter games. A game lasts {turns} turns between experts,
    and {weak_turns} between weak agents.
  - >-
    The paper puts that down to longer words, and not to premium squares. An expert's words have {length} letters,
    and it lays {share} of its tiles on a premium square. For the weak agent those figures are {weak_length} and {weak_share}.

figures:
  - title: The expert's wins
    caption: It takes each seat on every deal. Seat 0 moves first.
    dots: {metric: agent_seat_win_rate, label: games won}
    rows: [match]
    by: seat
    where: {match: ["weak,expert", "strong,expert", "greedy,expert", "expert,expert"], agent: expert}
    mark: 0.5
  - title: Between equals
    table: [{metric: seat_win_rate, where: {seat: 0}, label: first player wins}, {metric: turns, label: mean turns}]
    rows: [match]
    where: {match: ["weak,weak", "expert,expert", "expert-1,expert-1", "expert-2,expert-2"]}
  - title: Where the points come from
    table:
      - {metric: points, label: points a word}
      - {metric: word_length, label: letters a word}
      - {metric: premiums, label: premium squares a word}
      - {metric: premium_share, label: tiles laid on one}
    rows: [match, agent]
    where: {match: ["weak,weak", "strong,expert", "greedy,expert", "expert,expert"]}
  - title: Word lengths
    caption: Between equals. A word's length is in letters.
    lines: {metric: word_lengths, label: share of words played}
    x: length
    by: agent
    where: {match: ["weak,weak", "expert,expert"]}
  - title: Step through a game
    replay: 2
    where: {match: ["expert-1,expert-1", "greedy,expert-2"]}
