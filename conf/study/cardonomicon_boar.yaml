title: Cardonomicon, the Stonetusk Boar
question: How do one card's attack, health and cost change the game?
paper: “Learning How Design Choices Impact Gameplay Behavior”, Section V.
game: cardonomicon
label: The paper's ladder

designs: {cards.boar.attack: [1, 4, 7], cards.boar.health: [1, 4, 7], cards.boar.cost: [1, 4, 7]}
matches: [[weak, moderate], [weak, strong], [moderate, strong]]
games: {smoke: 1, standard: 8, paper: 200}  # 16,200 in all at paper scale.
shards: {smoke: 1, standard: 4, paper: 20}
action_metrics: []

# The paper does not say whose moves it counts. Its 0.57 plays fit one player's boar, not both.
counts:
  boar_plays: {taken: &play {kind: play, subject: boar}, per: seat}
  boar_attacks: {taken: &attack {kind: attack, subject: boar}, per: seat}
  boar_play_options: {available: *play, per: seat}
  boar_attack_options: {available: *attack, per: seat}

models:
  length: turns
  plays: boar_plays
  attacks: boar_attacks
  play_options: boar_play_options
  attack_options: boar_attack_options
  # With slopes in place of factors, a model also predicts values that were never played.
  attacks_by_slopes:
    formula: boar_attacks ~ cards.boar.attack + cards.boar.health + cards.boar.cost
    predict: {cards.boar.health: [2, 3, 5, 6], cards.boar.cost: [2, 3, 5, 6]}

optima:
  least_turns: {metric: length.observed, seek: lowest,
    <<: &fresh {samples: {smoke: 0, standard: 6, paper: 100}, shards: &few {paper: 2, "*": 1}}}
  most_turns: {metric: length.observed, <<: *fresh}
  most_attacks: {metric: attacks.observed, <<: *fresh}
  most_attack_options: {metric: attack_options.observed, <<: *fresh}
  most_plays: {metric: plays.observed, <<: *fresh}
  most_play_options: {metric: play_options.observed, <<: *fresh}
  unplayed:
    metric: attacks_by_slopes.predicted
    where: &unplayed {cards.boar.attack: 1, cards.boar.health: 6, cards.boar.cost: 2}
    samples: {smoke: 1, standard: 10, paper: 100}
    shards: *few

numbers:
  sharper: {metric: length.ratio, where: {term: cards.boar.attack=7}}
  keener: {metric: plays.ratio, where: {term: cards.boar.attack=7}}
  dearer: {metric: plays.ratio, where: {term: cards.boar.cost=7}}
  tougher: {metric: attacks.ratio, where: {term: cards.boar.health=7}}
  least: {metric: least_turns}
  most: {metric: most_turns}
  error: {metric: held_out_error, where: {model: length}}
  attack_error: {metric: held_out_error, where: {model: attacks}}
  predicted: {metric: attacks_by_slopes.predicted, where: *unplayed}
  unplayed: {metric: unplayed}

answers:
  - >-
    Raising the boar's attack from 1 to 7 multiplies the game's length by {sharper}.
    Raising its cost as far multiplies its plays by {dearer}, and its health multiplies its attacks by {tougher}.
  - >-
    Games were shortest with attack {least.cards.boar.attack}, health {least.cards.boar.health} and
    cost {least.cards.boar.cost}, where fresh games last {least} turns.
    They were longest with attack {most.cards.boar.attack}, health {most.cards.boar.health} and
    cost {most.cards.boar.cost}, where fresh games last {most}.
  - >-
    A design that is left out of the model has its length predicted within {error} on average,
    and the boar's attacks within {attack_error}.
  - >-
    For a boar that was not among the designs, with attack 1, health 6 and cost 2, the model predicts
    {predicted} attacks by each player. Fresh games give {unplayed}.

figures:
  - title: Game length
    caption: The paper's Table II. The baseline is a boar whose attack, health and cost are 1. A ratio of 0.9 means games a tenth shorter.
    ratios: length
  - title: Playing the boar, and attacking with it
    caption: The paper's Table III, for one player in one game.
    ratios: [plays, attacks]
  - title: Options to play it, and to attack with it
    caption: The paper's Table IV. An option is a legal move at one decision, so each target counts.
    ratios: [play_options, attack_options]
  - title: The best design for each goal
    caption: The paper's Table I. Luck flatters the best of 27, so these values are from fresh games.
    table: [least_turns, most_turns, most_attacks, most_attack_options, most_plays, most_play_options]
    y: on fresh games
    rows: [metric, cards.boar.attack, cards.boar.health, cards.boar.cost]
  - title: Game length by design
    caption: The paper's Figure 8, for each of the 27 boars.
    lines: {metric: length.observed, label: mean turns}
    <<: &by_design {x: cards.boar.health, by: cards.boar.attack}
    panels: [cards.boar.cost]
    zero: false
  - title: Attacks by design and length of game
    caption: The paper's Figure 9. The rows split the games into thirds by their length.
    lines: {metric: attacks.by_length, label: attacks by the boar}
    <<: &by_length {<<: *by_design, panels: [cards.boar.cost, length]}
  - title: Plays by design and length of game
    caption: The paper's Figure 10, split in the same way.
    lines: {metric: plays.by_length, label: plays of the boar}
    <<: *by_length
  - title: Options to attack by design and length of game
    caption: The paper's Figure 11, split in the same way.
    lines: {metric: attack_options.by_length, label: options to attack with the boar}
    <<: *by_length
  - title: Options to play by design and length of game
    caption: The paper's Figure 12, split in the same way.
    lines: {metric: play_options.by_length, label: options to play the boar}
    <<: *by_length
  - title: How well the models fit
    caption: >-
      Dispersion is a count's variance over its mean; if it is above 1, the model is negative binomial (negbin),
      and a small theta means much extra spread. Lack of fit is near 1 if the designs stray from the model only by chance.
      The last column leaves out each design in turn, and predicts it from the others.
    table: [dispersion, theta, lack_of_fit, {metric: held_out_error, label: error when left out}]
    rows: [model, family]
  - title: Each design, predicted from the others
    caption: Where the dotted lines follow the solid ones, the model could have stood in for playing that design.
    lines: [{metric: attacks.observed, label: played}, {metric: attacks.held_out, label: predicted}]
    <<: *by_design
    panels: [cards.boar.cost]
    y: attacks by the boar
  - title: Designs that were not played
    caption: The model with slopes, for a boar with attack 1. Only healths and costs of 1, 4 and 7 were played.
    lines: {metric: attacks_by_slopes.predicted, label: predicted attacks by the boar}
    x: cards.boar.cost
    by: cards.boar.health
    where: {cards.boar.attack: 1, cards.boar.health: [1, 3, 5, 7]}
  - title: Step through a game
    replay: 2
    where: {cards.boar.attack: 7, cards.boar.health: 7, cards.boar.cost: [1, 7], match: "moderate,strong"}

claims:
  - <<: &table1
      source: Table I
      cause: &unknown
        "*": >-
          The cause is unknown. Our search gets more from a rollout than the paper's, but most of these claims
          still differ with a ladder that is calibrated for that.
        cardonomicon_calibrated: >-
          The cause is unknown, and calibration does not remove it. Raising the boar's attack from 1 to 7
          multiplies its plays by {keener} in our games, and by 0.94 in the paper's.
    about: Least turns, the design
    metric: length.observed
    best: &least_turns {cards.boar.attack: 7, cards.boar.health: 7, cards.boar.cost: 1}
    seek: lowest
  - {<<: *table1, about: "Least turns, its value", metric: length.observed, where: *least_turns, published: 15, n: 600}
  - <<: *table1
    about: Most turns, the design
    metric: length.observed
    best: &most_turns {cards.boar.attack: 1, cards.boar.health: 7, cards.boar.cost: 4}
  - {<<: *table1, about: "Most turns, its value", metric: length.observed, where: *most_turns, published: 17, n: 600}
  - <<: *table1
    about: Most attacks, the design
    metric: attacks.observed
    best: &most_attacks {cards.boar.attack: 1, cards.boar.health: 7, cards.boar.cost: 1}
  - {<<: *table1, about: "Most attacks, its value", metric: attacks.observed, where: *most_attacks, published: 1.44, n: 600}
  - <<: *table1
    about: Most attack options, the design
    metric: attack_options.observed
    best: &most_attack_options {cards.boar.attack: 1, cards.boar.health: 7, cards.boar.cost: 1}
  - {<<: *table1, about: "Most attack options, its value", metric: attack_options.observed, where: *most_attack_options, published: 18.56, n: 600}
  - <<: *table1
    about: Most plays, the design
    metric: plays.observed
    best: &most_plays {cards.boar.attack: 1, cards.boar.health: 4, cards.boar.cost: 1}
  - {<<: *table1, about: "Most plays, its value", metric: plays.observed, where: *most_plays, published: 0.57, n: 600}
  - <<: *table1
    about: Most play options, the design
    metric: play_options.observed
    best: &most_play_options {cards.boar.attack: 7, cards.boar.health: 4, cards.boar.cost: 4}
  - {<<: *table1, about: "Most play options, its value", metric: play_options.observed, where: *most_play_options, published: 4.01, n: 600}

  - <<: &length
      source: Table II
      about: Game length, as a ratio
      metric: length.ratio
      n: 16200
      cause: *unknown
    where: {term: cards.boar.attack=4}
    published: 0.97
  - {<<: *length, where: {term: cards.boar.attack=7}, published: 0.94}
  - {<<: *length, where: {term: cards.boar.health=4}, published: 1.00}
  - {<<: *length, where: {term: cards.boar.health=7}, published: 1.00}
  - {<<: *length, where: {term: cards.boar.cost=4}, published: 1.04}
  - {<<: *length, where: {term: cards.boar.cost=7}, published: 1.04}

  - <<: &plays
      source: Table III
      about: Plays of the boar, as a ratio
      metric: plays.ratio
      n: 16200
      cause: *unknown
    where: {term: cards.boar.attack=4}
    published: 0.92
  - {<<: *plays, where: {term: cards.boar.attack=7}, published: 0.94}
  - {<<: *plays, where: {term: cards.boar.health=4}, published: 1.04}
  - {<<: *plays, where: {term: cards.boar.health=7}, published: 1.00}
  - {<<: *plays, where: {term: cards.boar.cost=4}, published: 0.83}
  - {<<: *plays, where: {term: cards.boar.cost=7}, published: 0.48}

  - <<: &attacks
      source: Table III
      about: Attacks by the boar, as a ratio
      metric: attacks.ratio
      n: 16200
      cause: *unknown
    where: {term: cards.boar.attack=4}
    published: 0.81
  - {<<: *attacks, where: {term: cards.boar.attack=7}, published: 0.74}
  - {<<: *attacks, where: {term: cards.boar.health=4}, published: 1.55}
  - {<<: *attacks, where: {term: cards.boar.health=7}, published: 2.18}
  - {<<: *attacks, where: {term: cards.boar.cost=4}, published: 0.61}
  - {<<: *attacks, where: {term: cards.boar.cost=7}, published: 0.27}

  - <<: &play_options
      source: Table IV
      about: Options to play the boar, as a ratio
      metric: play_options.ratio
      n: 16200
      cause: *unknown
    where: {term: cards.boar.attack=4}
    published: 0.94
  - {<<: *play_options, where: {term: cards.boar.attack=7}, published: 0.91}
  - {<<: *play_options, where: {term: cards.boar.health=4}, published: 0.98}
  - {<<: *play_options, where: {term: cards.boar.health=7}, published: 0.95}
  - {<<: *play_options, where: {term: cards.boar.cost=4}, published: 1.45}
  - {<<: *play_options, where: {term: cards.boar.cost=7}, published: 1.08}

  - <<: &attack_options
      source: Table IV
      about: Options to attack with the boar, as a ratio
      metric: attack_options.ratio
      n: 16200
      cause: *unknown
    where: {term: cards.boar.attack=4}
    published: 0.71
  - {<<: *attack_options, where: {term: cards.boar.attack=7}, published: 0.53}
  - {<<: *attack_options, where: {term: cards.boar.health=4}, published: 1.84}
  - {<<: *attack_options, where: {term: cards.boar.health=7}, published: 2.49}
  - {<<: *attack_options, where: {term: cards.boar.cost=4}, published: 0.71}
  - {<<: *attack_options, where: {term: cards.boar.cost=7}, published: 0.31}
