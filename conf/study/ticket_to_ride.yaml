title: Ticket to Ride
question: Does hunger for tickets beat focus on a few, and how much does the board matter?
paper: "“AI as Evaluator: Search Driven Playtesting of Modern Board Games”."
game: ticket_to_ride
action_metrics: []

parts:
  variants:
    designs: {variant: [usa, "1910", big_cities, mega, europe, nordic, india]}
    matches: [[dha, rfa]]
    games: {smoke: 10, standard: 200, paper: 1000}
    measures: [routes, cities, tickets]
    samples: {smoke: 5, standard: 100, paper: 500}  # The same deals, each of two games.
    shards: &few {paper: 2, "*": 1}
  readings:
    matches: [["dha:paper", "rfa:paper"], [dha, "rfa:paper"], ["dha:paper", rfa]]
    games: {smoke: 4, standard: 200, paper: 1000}
    shards: *few
  seats:
    designs: {players: [2, 3, 4, 5]}
    matches: [dha, rfa]
    games: {smoke: 5, standard: 120, paper: 1200}
    shards: *few
  baselines:
    matches: [[dha, "mcts:200"], [rfa, "mcts:200"], [dha, "astar:200"], [rfa, "astar:200"]]
    games: {smoke: 0, standard: 6, paper: 50}
    shards: {paper: 4, "*": 2}
  plateau:
    measures: [top_routes]
    samples: {smoke: 0, standard: 3, paper: 20}
    shards: *few

metrics:
  normalised_score: {take: normalised, of: games.score, by: [agent]}
  winners_claim: {take: rate, of: routes.won, by: [route]}
  winners_claim_length: {take: rate, of: routes.won, by: [length]}
  winners_claim_any: {take: rate, of: routes.won}
  single_routes: {take: mean, of: routes.is_single, unit: share}
  top_routes: {take: mean, of: top_routes.routes, by: [which]}
  top_share: {take: mean, of: top_routes.share, by: [which], unit: share}
  ignored: {take: rate, of: cities.ignored, by: [city]}
  ignored_any: {take: rate, of: cities.ignored}
  tickets_naming: {take: mean, of: cities.tickets, by: [city]}
  completed: {take: rate, of: tickets.completed, by: [ticket]}
  worth: {take: mean, of: tickets.worth, by: [ticket]}

tests:
  dominance: {metric: agent_win_rate, where: &dha {match: "dha,rfa", agent: dha}, against: 0.5}
  board_matters: {metric: agent_win_rate, where: *dha}

numbers:
  usa: {metric: agent_win_rate, where: {<<: *dha, variant: usa}}
  dominance: {metric: dominance}
  board: {metric: board_matters}
  as_written: {metric: agent_win_rate, where: {match: "dha:paper,rfa:paper", agent: "dha:paper"}}
  mcts: {metric: agent_win_rate, where: {match: "rfa,mcts:200", agent: "mcts:200"}}
  astar: {metric: agent_win_rate, where: {match: "rfa,astar:200", agent: "astar:200"}}
  first_of_two: {metric: seat_win_rate, where: {match: "dha,dha", seat: 0}}
  first_of_five: {metric: seat_win_rate, where: {match: "dha,dha,dha,dha,dha", seat: 0}}
  washington: &washington {metric: ignored, where: {<<: &usa {variant: usa, players: 2}, city: Washington}}
  any_city: &any_city {metric: ignored_any, where: *usa}

answers:
  - >-
    On the USA's board the Destination Hungry Agent (dha) beats the Route Focus Agent (rfa) in {usa} of games.
    Over all seven variants it wins {dominance}; the binomial test gives {dominance.p}.
  - How much it wins depends on the variant, with a chi-square of {board} and {board.p}.
  - >-
    Those are the agents as the authors' code behaves. As their text describes both, dha wins {as_written} on the USA's board.
  - At 200 nodes a move, MCTS beats rfa in {mcts} of games, and A* in {astar}.
  - Among equal dha agents, the first seat wins {first_of_two} of games for two, and {first_of_five} of games for five.
  - Nobody builds to Washington in {washington} of games, against {any_city} for the average city.

figures:
  - title: Wins and scores
    caption: >-
      The paper's Table 1. A normalised score is where the mean lies between an agent's worst game (0) and its best (1).
    table:
      - {metric: agent_win_rate, label: wins}
      - {metric: agent_score, label: score}
      - {metric: normalised_score, label: normalised}
    rows: [variant, agent]
    where: {match: "dha,rfa"}
  - title: The two readings of the agents
    caption: On the USA's board. An agent marked “paper” follows the text, and the others the authors' code.
    table: &outcome [{metric: agent_win_rate, label: wins}, {metric: agent_score, label: score}]
    rows: [match, agent]
    where: {<<: *usa, match: ["dha,rfa", "dha,rfa:paper", "dha:paper,rfa", "dha:paper,rfa:paper"]}
  - title: Search against the scripts
    caption: MCTS makes 200 rollouts for a move, and A* scores 200 positions.
    table: *outcome
    rows: [match, agent]
    where: {match: ["dha,mcts:200", "rfa,mcts:200", "dha,astar:200", "rfa,astar:200"]}
  - title: Seats
    caption: On the USA's board, with the same agent in every seat. Seat 0 moves first.
    dots: {metric: agent_seat_win_rate, label: games won}
    rows: [players, seat]
    by: agent
    where:
      match: ["dha,dha", "dha,dha,dha", "dha,dha,dha,dha", "dha,dha,dha,dha,dha",
        "rfa,rfa", "rfa,rfa,rfa", "rfa,rfa,rfa,rfa", "rfa,rfa,rfa,rfa,rfa"]
  - title: The routes that winners claim
    caption: The paper's Figure 2, for the USA's board.
    dots: {metric: winners_claim, label: games in which the winner claimed it}
    rows: [route]
    top: 100
    where: *usa
  - title: Winners' routes by length
    lines: {metric: winners_claim_length, label: games in which the winner claimed it}
    x: length
    by: variant
    where: {variant: [usa, europe, nordic, india]}
  - {title: Winning routes in the USA, figure: winning_routes, where: {variant: usa, players: 2}}
  - {title: Ignored cities in the USA, figure: ignored_cities, where: {variant: usa, players: 2}}
  - {title: Winning routes in Europe, figure: winning_routes, where: {variant: europe, players: 2}}
  - {title: Ignored cities in Europe, figure: ignored_cities, where: {variant: europe, players: 2}}
  - {title: Winning routes in the Nordic countries, figure: winning_routes, where: {variant: nordic, players: 2}}
  - {title: Ignored cities in the Nordic countries, figure: ignored_cities, where: {variant: nordic, players: 2}}
  - {title: Winning routes in India, figure: winning_routes, where: {variant: india, players: 2}}
  - {title: Ignored cities in India, figure: ignored_cities, where: {variant: india, players: 2}}
  - title: Tickets
    caption: >-
      The USA's tickets with their points. Worth is what a ticket that is kept adds to a score on average, since
      one that is not completed costs its points. The estimates table has those of every variant.
    table: [worth, completed]
    rows: [ticket]
    top: 100
    where: *usa
  - title: Step through a game
    replay: 1
    where: {variant: usa, match: "dha,rfa"}

claims:
  - {source: AI match-up, about: "dha dominates, by a binomial test", metric: dominance, p_below: 0.0001}
  - {source: AI match-up, about: "The board matters, by a chi-square test", metric: board_matters, p_below: 0.0001}
  - <<: &loses {source: Player agents, about: Search loses to a scripted agent, metric: agent_win_rate, below: 0.5}
    where: {match: "dha,mcts:200", agent: "mcts:200"}
  - {<<: *loses, where: {match: "rfa,mcts:200", agent: "mcts:200"}}
  - {<<: *loses, where: {match: "dha,astar:200", agent: "astar:200"}}
  - {<<: *loses, where: {match: "rfa,astar:200", agent: "astar:200"}}

  - {source: Winning routes, about: Routes of length 1 on the board, metric: single_routes, where: *usa, published: 0.06, margin: 0}
  - source: Winning routes
    about: Winners favour routes of length 1
    metric: winners_claim_length
    where: {<<: *usa, length: 1}
    above: {metric: winners_claim_any, where: *usa}
  # The paper's 1,000 games are one sample of these.
  - <<: &top {source: Winning routes, n: 1}
    about: Routes of length 1 among the nine that winners claim most
    metric: top_share
    where: {which: length 1}
    published: 0.44
  - {<<: *top, about: Routes of length 2 among those nine, metric: top_routes, where: {which: length 2}, published: 4}
  - <<: &hub {source: Winning routes, about: A city has two or more of those nine, metric: top_routes, above: 1.5}
    where: {which: Toronto}
  - {<<: *hub, where: {which: Pittsburgh}}
  - {<<: *hub, where: {which: Seattle}}
  - <<: &none {source: Winning routes, about: A city has none of those nine, metric: top_routes, below: 0.5}
    where: {which: Helena}
  - {<<: *none, where: {which: Denver}}
  - {<<: *none, where: {which: Atlanta}}

  - <<: [&undesirable {source: Undesirable cities, about: A city is ignored more than the average, above: *any_city}, *washington]
  - {<<: *undesirable, metric: ignored, where: {<<: *usa, city: Las Vegas}}
  - {<<: *undesirable, metric: ignored, where: {<<: *usa, city: Miami}}
  - <<: *washington
    source: Undesirable cities
    about: Washington is ignored more than Pittsburgh
    above: {metric: ignored, where: {<<: *usa, city: Pittsburgh}}
  - source: Undesirable cities
    about: Tickets that name Washington
    metric: tickets_naming
    where: {<<: *usa, city: Washington}
    published: 0
    margin: 0

  - {<<: &wins {source: Table 1, n: 1000, about: Wins, metric: agent_win_rate}, where: {<<: *dha, variant: usa}, published: 0.75, cause: &usa_cause unknown}
  - {<<: *wins, where: {<<: &rfa {match: "dha,rfa", agent: rfa}, variant: usa}, published: 0.245, cause: *usa_cause}
  - {<<: &score {source: Table 1, n: 1000, about: Mean score, metric: agent_score}, where: {<<: *dha, variant: usa}, published: 102.271, cause: *usa_cause}
  - {<<: *score, where: {<<: *rfa, variant: usa}, published: 75.311, cause: *usa_cause}
  - {<<: &normalised {source: Table 1, n: 1000, about: Normalised mean score, metric: normalised_score}, where: {<<: *dha, variant: usa}, published: 0.7284, cause: *usa_cause}
  - {<<: *normalised, where: {<<: *rfa, variant: usa}, published: 0.5486, cause: *usa_cause}

  - {<<: *wins, where: {<<: *dha, variant: "1910"}, published: 0.767, cause: *usa_cause}
  - {<<: *wins, where: {<<: *rfa, variant: "1910"}, published: 0.226, cause: *usa_cause}
  - {<<: *score, where: {<<: *dha, variant: "1910"}, published: 109.97, cause: *usa_cause}
  - {<<: *score, where: {<<: *rfa, variant: "1910"}, published: 79.016, cause: *usa_cause}
  - {<<: *normalised, where: {<<: *dha, variant: "1910"}, published: 0.7537, cause: *usa_cause}
  - {<<: *normalised, where: {<<: *rfa, variant: "1910"}, published: 0.5642, cause: *usa_cause}

  - {<<: *wins, where: {<<: *dha, variant: big_cities}, published: 0.816, cause: *usa_cause}
  - {<<: *wins, where: {<<: *rfa, variant: big_cities}, published: 0.181, cause: *usa_cause}
  - {<<: *score, where: {<<: *dha, variant: big_cities}, published: 97.13, cause: *usa_cause}
  - {<<: *score, where: {<<: *rfa, variant: big_cities}, published: 58.334, cause: *usa_cause}
  - {<<: *normalised, where: {<<: *dha, variant: big_cities}, published: 0.6521, cause: *usa_cause}
  - {<<: *normalised, where: {<<: *rfa, variant: big_cities}, published: 0.4741, cause: *usa_cause}

  - {<<: *wins, where: {<<: *dha, variant: mega}, published: 0.853, cause: *usa_cause}
  - {<<: *wins, where: {<<: *rfa, variant: mega}, published: 0.146, cause: *usa_cause}
  - {<<: *score, where: {<<: *dha, variant: mega}, published: 116.013, cause: *usa_cause}
  - {<<: *score, where: {<<: *rfa, variant: mega}, published: 55.204, cause: *usa_cause}
  - {<<: *normalised, where: {<<: *dha, variant: mega}, published: 0.7749, cause: *usa_cause}
  - {<<: *normalised, where: {<<: *rfa, variant: mega}, published: 0.4798, cause: *usa_cause}

  - {<<: *wins, where: {<<: *dha, variant: europe}, published: 0.585, cause: &europe_cause unknown}
  - {<<: *wins, where: {<<: *rfa, variant: europe}, published: 0.407, cause: *europe_cause}
  - {<<: *score, where: {<<: *dha, variant: europe}, published: 82.883, cause: *europe_cause}
  - {<<: *score, where: {<<: *rfa, variant: europe}, published: 76.585, cause: *europe_cause}
  - {<<: *normalised, where: {<<: *dha, variant: europe}, published: 0.7409, cause: *europe_cause}
  - {<<: *normalised, where: {<<: *rfa, variant: europe}, published: 0.6312, cause: *europe_cause}

  - {<<: *wins, where: {<<: *dha, variant: nordic}, published: 0.631, cause: &nordic_cause unknown}
  - {<<: *wins, where: {<<: *rfa, variant: nordic}, published: 0.365, cause: *nordic_cause}
  - {<<: *score, where: {<<: *dha, variant: nordic}, published: 73.935, cause: *nordic_cause}
  - {<<: *score, where: {<<: *rfa, variant: nordic}, published: 51.688, cause: *nordic_cause}
  - {<<: *normalised, where: {<<: *dha, variant: nordic}, published: 0.6129, cause: *nordic_cause}
  - {<<: *normalised, where: {<<: *rfa, variant: nordic}, published: 0.5753, cause: *nordic_cause}

  - {<<: *wins, where: {<<: *dha, variant: india}, published: 0.523, cause: &india_cause unknown}
  - {<<: *wins, where: {<<: *rfa, variant: india}, published: 0.464, cause: *india_cause}
  - {<<: *score, where: {<<: *dha, variant: india}, published: 86.848, cause: *india_cause}
  - {<<: *score, where: {<<: *rfa, variant: india}, published: 87.744, cause: *india_cause}
  - {<<: *normalised, where: {<<: *dha, variant: india}, published: 0.7376, cause: *india_cause}
  - {<<: *normalised, where: {<<: *rfa, variant: india}, published: 0.6146, cause: *india_cause}
