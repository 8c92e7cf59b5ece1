title: Scrabble, by skill
question: Played to 150 points, does the game reward skill, is it fair, and what do strong players do differently?
paper: “Learning How Design Choices Impact Gameplay Behavior”, Section IV.
game: scrabble

parts:
  weak:
    matches: [weak]
    games: {smoke: 12, standard: 40, paper: 100}
    shards: 1
  ladder:
    matches: [moderate, strong, [weak, moderate], [weak, strong], [moderate, strong]]
    games: {smoke: 0, standard: 10, paper: 100}

metrics:
  word_length: {take: mean, of: plays.length, <<: &by_skill {by: [agent], pooled: true}}
  word_lengths: {take: shares, of: plays.length, <<: *by_skill}
  long_words: {take: rate, of: plays.long, <<: *by_skill}
  points: {take: mean, of: plays.points, <<: *by_skill}
  premiums: {take: mean, of: plays.premiums, <<: *by_skill}
  premium_share: {take: ratio, of: plays.premiums, per: tiles, unit: share, <<: *by_skill}
  replies: {take: shares, of: plays.reply, <<: *by_skill}
  top_counters: {take: shares, of: commonest_replies.pair, pooled: true}
  counter_builds: {take: rate, of: commonest_replies.builds, by: [pair], pooled: true}
  counters_build: {take: rate, of: commonest_replies.builds, pooled: true}
  words_open: {take: median, of: moves.options, <<: *by_skill}
  words_open_overall: {take: median, of: moves.options, pooled: true}

numbers:
  over_weak: &over_weak {metric: agent_win_rate, where: {match: "weak,strong", agent: strong}}
  over_moderate: &over_moderate {metric: agent_win_rate, where: {match: "moderate,strong", agent: strong}}
  first_weak: &first_weak {metric: seat_win_rate, where: {match: "weak,weak", seat: 0}}
  first_moderate: &first_moderate {metric: seat_win_rate, where: {match: "moderate,moderate", seat: 0}}
  first_strong: &first_strong {metric: seat_win_rate, where: {match: "strong,strong", seat: 0}}
  weak_turns: &weak_turns {metric: turns, where: {match: "weak,weak"}}
  strong_turns: &strong_turns {metric: turns, where: {match: "strong,strong"}}
  weak_length: &weak_length {metric: word_length, where: {agent: weak}}
  strong_length: &strong_length {metric: word_length, where: {agent: strong}}
  weak_premiums: &weak_premiums {metric: premiums, where: {agent: weak}}
  strong_premiums: &strong_premiums {metric: premiums, where: {agent: strong}}
  weak_share: {metric: premium_share, where: {agent: weak}}
  strong_share: {metric: premium_share, where: {agent: strong}}
  strong_points: {metric: points, where: {agent: strong}}
  open: &open {metric: words_open_overall}
  builds: &builds {metric: counters_build}

answers:
  - The strong agent beats the weak one in {over_weak} of games, and the moderate one in {over_moderate}.
  - >-
    Between equals, the first player wins {first_weak} of games if both are weak,
    {first_moderate} if they are moderate, and {first_strong} if they are strong.
  - A game lasts {weak_turns} turns between weak agents. Between strong ones it lasts {strong_turns}.
  - >-
    The weak agent's words have {weak_length} letters and cover {weak_premiums} premium squares.
    The strong agent's have {strong_length} letters and cover {strong_premiums}.
  - The median turn offers {open} words.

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
  - title: Length
    table: [{metric: turns, label: mean turns}, {metric: median_turns, label: median turns}]
    rows: [match]
  - title: Word lengths
    caption: The paper's Figure 4. A word's length is in letters.
    lines: {metric: word_lengths, label: share of words played}
    x: length
    by: agent
  - title: Where the points come from
    table:
      - {metric: points, label: points a word}
      - {metric: word_length, label: letters a word}
      - {metric: premiums, label: premium squares a word}
      - {metric: premium_share, label: tiles laid on one}
    rows: [agent]
  - title: Words to choose from
    caption: The paper's Figure 5. Turns that few games reach are left out.
    <<: &by_turn {x: turn, by: agent}
    lines: {metric: median_options, label: median playable words}
  - title: Words played
    caption: >-
      The paper's Figure 6. Every point counts equally many games. Otherwise the count would fall
      just because fewer games last so long.
    <<: *by_turn
    lines: {metric: actions_used, label: distinct words played}
  - title: How a word is answered
    caption: Where the next word lies. A short word has two or three letters.
    dots: {metric: replies, label: share of replies}
    rows: [reply]
    by: agent
  - title: The commonest counters
    caption: >-
      A word and the other player's next word, counted as the paper does. A reply builds on a word if
      it extends it or is a short word off it. Among so many words few pairs come up more than twice.
    table: [{metric: top_counters, label: share of these pairs}, {metric: counter_builds, label: builds on it}]
    rows: [pair]
    top: 12
  - title: Counters beyond what availability predicts
    caption: Lift is how many times as often a reply is made as its availability predicts.
    table: [{metric: counter_lift, label: lift, found: any}, {metric: counter_support, label: support}]
    rows: [agent, chain]
    top: 12

claims:
  - {<<: [&summary {source: Section IV-C, n: 100}, *over_weak], about: Strong beats weak, published: 0.91}
  - {<<: [*summary, *over_moderate], about: Strong beats moderate, published: 0.64}
  - {<<: [*summary, *first_weak], about: "The first player's wins, between weak agents", published: 0.58}
  - {<<: [*summary, *first_moderate], about: "The first player's wins, between moderate agents", published: 0.55}
  - {<<: [*summary, *first_strong], about: "The first player's wins, between strong agents", published: 0.49}
  - <<: [*summary, *weak_turns]
    about: Mean turns, between weak agents
    published: 26
    cause: >-
      Of two winning rollouts our search prefers the shorter, which leads even the weak agent to words that score more.
      Without that preference its games last about 27 turns.
  - <<: [*summary, *strong_turns]
    about: Mean turns, between strong agents
    published: 22
    cause: >-
      The cause is unknown. The paper does not say where its agents lay the word that they choose. Ours take the
      place where it scores most, and prefer a sooner win. The strong one averages {strong_points.value} points a word.
  - {<<: *strong_turns, source: Section IV-C, about: Strong agents have shorter games, below: *weak_turns}
  - {<<: *open, source: Section IV-B, about: Median playable words a turn, published: 50, n: 600}
  - <<: *strong_premiums
    source: Section IV-C
    about: Skill makes no difference to the use of premium squares
    equals: *weak_premiums
    margin: 0.1
    cause: >-
      The paper gives no figure or unit. Longer words explain much of the gap: the strong agent lays {strong_share}
      of its tiles on a premium square, and the weak one {weak_share}.
  - {<<: *strong_length, source: Figure 4, about: Weaker agents play shorter words, above: *weak_length}
  - source: Figure 4
    about: Stronger agents play a wider variety of words (more of five letters or over)
    metric: long_words
    where: {agent: strong}
    above: {metric: long_words, where: {agent: weak}}
  - <<: *builds
    source: Section IV-C
    about: Most top counters extend the last word or build a short one off it
    above: 0.5
  # The paper names no turns. Most games of each skill reach these.
  - source: Figure 5
    about: The words to choose from grow fewer over a game
    metric: median_options
    where: {agent: weak, turn: 16}
    below: {metric: median_options, where: {agent: weak, turn: 4}}
  - source: Figure 5
    about: Stronger agents have more words to choose from
    metric: words_open
    where: {agent: strong}
    above: {metric: words_open, where: {agent: weak}}
  - source: Figure 6
    about: Stronger agents play fewer distinct words late in the game
    metric: actions_used
    where: {agent: strong, turn: 14}
    below: {metric: actions_used, where: {agent: weak, turn: 14}}
