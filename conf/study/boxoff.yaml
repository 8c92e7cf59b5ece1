title: BoxOff
question: >-
  Which board size and how many colours make challenges that thought can solve, but luck cannot?
paper: >-
  Cameron Browne and Frederic Maire, “Monte Carlo Analysis of a Puzzle Game”.
  Steven Meyers invented BoxOff.
game: boxoff

parts:
  # Figures 5, 6 and 8. A board needs a pair of each colour. The paper does not list its 3D sizes.
  perfect_play:
    designs: &boards
      - {size: 2x2, colours: 2}
      - {size: 2x3, colours: [2, 3]}
      - {size: [3x4, 4x4, 4x5, 4x6, 5x6, 6x6, 6x7, 6x8, 7x8, 8x8], colours: [2, 3, 4, 5, 6]}
      - size: &solid [2x2x2, 2x2x3, 2x2x4, 2x3x3, 2x3x4, 3x3x4, 4x4x3, 4x4x4]
        colours: [2, 3, 4]
    solvers: [perfect]
    challenges: {smoke: 10, standard: 200, paper: 2000}
  random_play:
    designs: *boards
    solvers: [random]
    challenges: {smoke: 50, standard: 2000, paper: 10_000}
    shards: &few {paper: 2, "*": 1}
  # Figure 7 and Table 3.
  lines:
    designs:
      - {size: 1x4, colours: 2}
      - {size: [1x8, 1x12, 1x16, 1x20, 1x28, 1x36, 1x42, 1x48, 1x56, 1x64], colours: [2, 3, 4]}
    solvers: [perfect, random]
    challenges: {smoke: 50, standard: 3000, paper: 10_000}
    shards: *few
  # Tables 1, 2 and 4 get larger samples. Table 4 speaks of both 4x4x4 and 48 cells.
  tables:
    designs:
      - {size: [3x4, 4x4, 4x5], colours: 3}
      - {size: 6x8, colours: [2, 3, 4, 5, 6]}
      - {size: [4x4x3, 4x4x4], colours: [2, 3, 4]}
    solvers: [perfect]
    challenges: {smoke: 0, standard: 1000, paper: 10_000}
    shards: {standard: 2, paper: 4}
  random_tables:
    designs:
      - {size: 6x8, colours: [2, 3, 4, 5, 6]}
      - {size: [4x4x3, 4x4x4], colours: [2, 3, 4]}
    solvers: [random]
    challenges: {smoke: 0, standard: 10_000, paper: 40_000}
    shards: 1
  one_in_5000:
    designs: &standard {size: 6x8, colours: 3}
    solvers: [perfect]
    challenges: {smoke: 0, standard: 50_000, paper: 50_000}
    shards: 1
  inventors_board:
    designs: {size: 12x15, colours: [5, 6]}
    solvers: [perfect, random]
    challenges: {smoke: 2, standard: 10, paper: 50}
    budget: {smoke: 200, standard: 5000, paper: 60_000}
  census:
    designs: {size: [3x4, 4x4], colours: 3}
    measures: [census]
    samples: 1
    shards: 1
  large_census:
    designs: {size: 4x5, colours: 3}
    measures: [census]
    samples: {smoke: 0, standard: 0, paper: 2}
    shards: 2
  challenge_space:
    designs: &sizes {size: [3x4, 4x4, 4x5, 4x6, 5x6, 6x6, 6x7, 6x8], colours: 3}
    measures: [challenge_space]
    samples: 1
    shards: 1
  complexity:
    designs: *sizes
    measures: [complexity]
    samples: {smoke: 1, standard: 8, paper: 150}
    shards: {paper: 4, "*": 1}
  branching:
    designs: *standard
    matches: [random]
    games: {smoke: 50, standard: 10_000, paper: 10_000}
    shards: 1
  tension:
    designs: *standard
    measures: [tension]
    samples: {smoke: 10, standard: 200, paper: 1000}
    shards: *few
  tree: {designs: {size: 3x4, colours: 3}, measures: [game_tree], samples: 1, shards: 1}
  digraph: {designs: {size: 2x4, colours: 3}, measures: [move_digraph], samples: 1, shards: 1}

action_metrics: [spaces]
metrics:
  classes: {take: total, of: census.classes}
  solvable_classes: {take: total, of: census.solvable_classes}
  solvable_share_of_classes: {take: total, of: census.solvable_classes, per: classes, unit: share}
  solvable_share: {take: total, of: census.solvable, per: arrangements, unit: share}
  arrangements: {take: total, of: challenge_space.arrangements}
  distinct_challenges: {take: total, of: challenge_space.classes}
  leaves: {take: median, of: complexity.leaves}
  positions: {take: median, of: complexity.positions}
  product_of_branching: {take: product, of: moves.options, along: turn}
  product_along_line: {take: product, of: tension.options, along: turn, by: [line]}
  tension: {take: mean, of: tension.tension, by: [line, turn], unit: share}
  peak_tension: {take: peak, of: tension.tension, along: turn, by: [line], unit: share}

optima:
  widest_flat_gap:
    metric: gap
    where:
      solver: random
      size: &flat [2x2, 2x3, 3x4, 4x4, 4x5, 4x6, 5x6, 6x6, 6x7, 6x8, 7x8, 8x8]
    samples: &fresh {smoke: 10, standard: 500, paper: 5000}
  widest_solid_gap: {metric: gap, where: {solver: random, size: *solid}, samples: *fresh}

numbers:
  solvable: {metric: solvable, where: *standard}
  lucky: {metric: solved, where: {<<: *standard, solver: random}}
  gap: {metric: gap, where: *standard}
  widest_solid: {metric: widest_solid_gap}
  widest_flat: {metric: widest_flat_gap}
  line: {metric: solvable, where: {size: 1x48, colours: 2}}
  line_gap: {metric: gap, where: {size: 1x48, colours: 2}}
  five: {metric: solvable, where: {size: 12x15, colours: 5}}
  six: {metric: solvable, where: {size: 12x15, colours: 6}}
  peak: {metric: peak_tension, where: {line: random winning}}
  random_peak: {metric: peak_tension, where: {line: random}}
  first_peak: {metric: peak_tension, where: {line: first winning}}
  openings: {metric: grade, where: {<<: *standard, grade: opening_moves}}
  product: {metric: product_of_branching}
  solved_product: {metric: product_along_line, where: {line: first winning}}
  leaves: {metric: leaves, where: *standard}
  cube: {metric: solved, where: {size: 4x4x4, colours: 3, solver: random}}
  slab: {metric: solved, where: {size: 4x4x3, colours: 3, solver: random}}

answers:
  - >-
    On the standard board, 6x8 with three colours, perfect play solves {solvable} of random
    challenges and random play solves {lucky}.
    Of {solvable.n} challenges, {solvable.failures} had no solution; the paper says 1 in 5,000.
  - >-
    The gap between the two is the share of challenges that can be solved, but that random play
    loses. On the standard board it is {gap}.
    Among flat boards it is widest on {widest_flat.size} with {widest_flat.colours} colours:
    {widest_flat} on fresh challenges.
    Among solid ones it is widest on {widest_solid.size} with {widest_solid.colours} colours:
    {widest_solid}.
  - >-
    On a line of 48 cells with two colours, {line} of challenges can be solved,
    and the gap is {line_gap}.
  - >-
    On the inventor's 12x15 board the solver cleared {five.value} of challenges with five colours
    and {six.value} with six.
    It ran out of budget on {five.unknown} of {five.n} and {six.unknown} of {six.n},
    so those shares are lower bounds.
  - Along a winning line on the standard board, the share of moves that lose peaks at {peak}.

figures:
  - title: Play it
    play: 12
    where: *standard
  - title: The standard board, by colours
    caption: The paper's Table 2. A good design has a wide gap.
    table: &three
      - &perfect {metric: solvable, label: perfect play}
      - &random {metric: solved, where: {solver: random}, label: random play}
      - {metric: gap, label: gap}
    rows: [colours]
    where: {size: 6x8}
  - title: Flat boards with two to four colours
    caption: The paper's Figure 5. Thought matters most where a solid line is far above the dotted one of its colour.
    <<: &solved {lines: [*perfect, *random], x: size, by: colours, y: challenges solved}
    where: {size: *flat, colours: [2, 3, 4]}
  - title: Flat boards with five and six colours
    caption: The paper's Figure 6. With so many colours, luck almost never clears a large board.
    <<: *solved
    where: {size: *flat, colours: [5, 6]}
  - title: The gap on flat boards
    caption: The share of challenges that can be solved, but that one game of random play loses.
    lines: gap
    x: size
    by: colours
    where: {size: *flat}
  - title: Lines
    caption: >-
      The paper's Figure 7 and Table 3. Both solvers get the same challenges. By the paper's
      theorem no move on a line can spoil a solution, so their curves should lie on top of each other.
    <<: *solved
    where: {size: [1x4, 1x8, 1x12, 1x16, 1x20, 1x28, 1x36, 1x42, 1x48, 1x56, 1x64]}
  - title: Solid boards
    caption: The paper's Figure 8. A solid board has layers, and a pair's box must be clear in all three directions.
    <<: *solved
    where: {size: *solid}
  - title: Solid boards of 48 and 64 cells
    caption: The paper's Table 4 calls its board both 4x4x4 and one of 48 cells, so here are both.
    table: *three
    rows: [size, colours]
    where: {size: [4x4x3, 4x4x4]}
  - title: The inventor's large board
    caption: >-
      Steven Meyers suggested five or six colours for 12x15; the paper does not measure it.
      Where the solver's budget ran out, an interval runs from all those challenges being
      unsolvable to all of them being solvable.
    table: [*perfect, *random, {metric: nodes, where: {solver: perfect}, label: mean nodes}]
    rows: [colours]
    where: {size: 12x15}
  - title: Every challenge on small boards
    caption: >-
      The paper's Table 1, for three colours; 4x5 is counted only at paper scale.
      Challenges are distinct if no rotation, reflection or swap of colours makes one the other.
    table:
      - {metric: classes, label: distinct}
      - {metric: solvable_classes, label: solvable}
      - {metric: solvable_share_of_classes, label: share}
    rows: [size]
  - title: Sampling against counting
    caption: >-
      The share of challenges that can be solved. A random sample estimates the share of all
      arrangements, which differs a little from that of distinct challenges.
    table: [{metric: solvable_share, label: counted}, {metric: solvable, label: sampled}]
    rows: [size]
    where: {size: [3x4, 4x4, 4x5], colours: 3}
  - title: Branching
    caption: >-
      The mean number of legal moves on the standard board, in games of random play that last
      that long. A challenge opens with {openings} moves.
      The product of the means, which is the paper's estimate of the game tree, is {product}.
    lines: options
    x: turn
    y: legal moves
  - title: How many challenges there are
    caption: With three colours, counted exactly.
    table: [{metric: arrangements, label: all}, {metric: distinct_challenges, label: distinct}]
    rows: [size]
    where: {size: *flat}
  - title: Game tree and state space
    caption: >-
      Medians over challenges with three colours. Each challenge is counted exactly up to 30 cells,
      and estimated from random lines of play on larger boards.
    table: [{metric: leaves, label: leaves of the tree}, {metric: positions, label: reachable positions}]
    rows: [size]
    where: {size: *flat}
  - title: Tension
    caption: >-
      The paper's Figure 9. Tension is the share of legal moves that lose, or 0 once they all do,
      on standard challenges that can be solved. The paper does not say which moves it plays,
      so here are three lines: a random winning move each turn, the first winning move in
      board order, and any random move.
    lines: tension
    x: turn
    by: line
  - title: A whole game tree
    caption: >-
      After the paper's Figure 3. Play runs from left to right. Under each position is its ratio of
      winning moves to legal moves. Dashed moves lose.
    figure: game_tree
  - title: The digraph of moves
    caption: >-
      After the paper's Figure 4. Each circle is a pair of one colour. An arrow leads from a pair to
      one that cannot be removed before it, and pairs that share a piece point at each other.
      A solution, drawn in bold, is a largest set of pairs whose arrows form no cycle.
    figure: move_digraph

claims:
  - {<<: &table1 {source: Table 1, margin: 0}, about: Distinct challenges, metric: classes, where: {size: 3x4}, published: 1523}
  - {<<: *table1, about: Solvable distinct challenges, metric: solvable_classes, where: {size: 3x4}, published: 682}
  - {<<: *table1, about: The share of distinct challenges that are solvable, metric: solvable_share_of_classes, where: {size: 3x4}, published: 0.4478}
  - <<: &miscounted
      <<: *table1
      cause: The paper misses some challenges. Burnside's lemma gives the same total as our census.
    about: Distinct challenges
    metric: classes
    where: {size: 4x4}
    published: 105561
  - {<<: *miscounted, about: Solvable distinct challenges, metric: solvable_classes, where: {size: 4x4}, published: 59545}
  - {<<: *miscounted, about: The share of distinct challenges that are solvable, metric: solvable_share_of_classes, where: {size: 4x4}, published: 0.5641}
  - {<<: *miscounted, about: Distinct challenges, metric: classes, where: {size: 4x5}, published: 13098310}
  - {<<: *miscounted, about: Solvable distinct challenges, metric: solvable_classes, where: {size: 4x5}, published: 9036038}
  - <<: *table1
    about: The share of distinct challenges that are solvable
    metric: solvable_share_of_classes
    where: {size: 4x5}
    published: 0.6998
    cause: The paper misses some challenges, and its own two counts give 68.99%, not 69.98%.

  - <<: &fair {source: Section 2.1, about: A sample stands for all challenges (read as within 3 points), metric: solvable, margin: 0.03}
    where: &small {size: 3x4, colours: 3}
    equals: {metric: solvable_share_of_classes, where: *small}
  - {<<: *fair, where: &square {size: 4x4, colours: 3}, equals: {metric: solvable_share_of_classes, where: *square}}
  - {<<: *fair, where: &larger {size: 4x5, colours: 3}, equals: {metric: solvable_share_of_classes, where: *larger}}
  - {source: Section 2.1, about: Challenges, metric: arrangements, where: *standard, published: 1.355e21, margin: 0}
  - {source: Section 2.2, about: Opening moves, metric: grade, where: *standard, published: 26, margin: 0}
  # The paper gives no sample size here, so this takes the one it uses for all other random play.
  - source: Section 2.2
    about: Game tree, as the product of mean branching (sample size assumed)
    metric: product_of_branching
    published: 2.86e22
    n: 10_000
    cause: >-
      The paper does not say which games it averages, and it matters. Ours are random play.
      Along the solver's first winning line the product is {solved_product}.
      The median game tree, estimated directly, has {leaves} leaves.
  - {source: Section 2.3, about: Reachable positions of a typical challenge, metric: positions, where: *standard, below: 1.0e+8}
  - {source: Section 2.3, about: They are in the order of 2²⁴ (read as over a tenth of that), metric: positions, where: *standard, above: 1.7e+6}

  - {<<: &luck {source: Table 2, about: Solved by random play, metric: solved}, where: {size: 6x8, colours: 2, solver: random}, published: 0.349, margin: 0.009}
  - {<<: *luck, where: {size: 6x8, colours: 3, solver: random}, published: 0.083, margin: 0.005}
  - {<<: *luck, where: {size: 6x8, colours: 4, solver: random}, published: 0.015, margin: 0.002}
  - {<<: *luck, where: {size: 6x8, colours: 5, solver: random}, published: 0.002, margin: 0.001}
  # A margin printed as 0.000 says nothing, so those claims give the paper's sample size.
  - {<<: *luck, where: {size: 6x8, colours: 6, solver: random}, published: 0.000, n: 10_000}
  - {<<: &skill {source: Table 2, about: Solved by perfect play, metric: solvable}, where: {size: 6x8, colours: 2}, published: 0.999, n: 1000}
  - {<<: *skill, where: {size: 6x8, colours: 3}, published: 0.999, n: 1000}
  - {<<: *skill, where: {size: 6x8, colours: 4}, published: 0.866, margin: 0.021}
  - {<<: *skill, where: {size: 6x8, colours: 5}, published: 0.293, margin: 0.028}
  - {<<: *skill, where: {size: 6x8, colours: 6}, published: 0.039, margin: 0.012}
  - {source: Section 3.1, about: Three colours give the widest gap, metric: gap, where: {size: 6x8}, best: {colours: 3}}
  - <<: *skill
    source: Section 3.1
    about: Only 1 in 5,000 challenges is unsolvable
    where: *standard
    published: 0.9998
    margin: 0
    cause: >-
      We found {solvable.failures} unsolvable challenges in {solvable.n}. The paper gives no sample
      size for this figure, and the 1,000 challenges behind its Table 2 are too few to measure it.
  - source: Section 5
    about: The standard design is the best flat one
    metric: gap
    where: {size: *flat}
    best: *standard
    cause: >-
      The paper compares colours only on 6x8.
      The gap on {widest_flat.size} with {widest_flat.colours} colours is {widest_flat}.

  - {<<: *skill, source: Table 3, where: {size: 1x48, colours: 2}, published: 0.2268, margin: 0.0082}
  - {<<: *skill, source: Table 3, where: {size: 1x48, colours: 3}, published: 0.0042, margin: 0.0013}
  - {<<: *skill, source: Table 3, where: {size: 1x48, colours: 4}, published: 0.0001, margin: 0.0001}
  - {source: Section 3.2, about: No gap on a line, metric: gap, where: {size: 1x48, colours: 2}, published: 0.00, margin: 0}

  - <<: &cube
      <<: *luck
      source: Table 4
      cause: >-
        The cause is unknown. It is not the doubt over the board: with three colours,
        random play solves {cube} on 4x4x4 and {slab} on 4x4x3.
    where: {size: 4x4x4, colours: 2, solver: random}
    published: 0.376
    margin: 0.009
  - {<<: *cube, where: {size: 4x4x4, colours: 3, solver: random}, published: 0.097, margin: 0.005}
  - {<<: *cube, where: {size: 4x4x4, colours: 4, solver: random}, published: 0.019, margin: 0.003}
  - {<<: *skill, source: Table 4, where: {size: 4x4x4, colours: 2}, published: 0.999, n: 1000}
  - {<<: *skill, source: Table 4, where: {size: 4x4x4, colours: 3}, published: 0.999, n: 1000}
  - {<<: *skill, source: Table 4, where: {size: 4x4x4, colours: 4}, published: 0.999, n: 1000}
  - {source: Section 3.3, about: Four colours give the widest gap, metric: gap, where: {size: 4x4x4}, best: {colours: 4}}
  - <<: *luck
    source: Section 3.3
    about: Random play solves more on a solid board than on a flat one
    where: {size: 4x4x3, colours: 3, solver: random}
    above: {metric: solved, where: {size: 6x8, colours: 3, solver: random}}

  - source: Section 4
    about: Tension peaks at almost 50%
    metric: peak_tension
    where: {line: random winning}
    published: 0.5
    n: 1000
    cause: >-
      The paper does not say which line of play it follows. Ours is a random winning line;
      the first winning line peaks at {first_peak}, and a random line at {random_peak}.
