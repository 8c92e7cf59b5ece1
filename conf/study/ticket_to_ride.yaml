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
  # Two ways in which the authors' program departs from ours, to explain Table 1.
  unkept:
    designs: {unkept: removed}
    matches: [[rfa, dha]]
    games: {smoke: 4, standard: 200, paper: 1000}
    shards: 1
  ties:
    designs: {variant: [usa, europe]}
    matches: [[dha, "rfa:code:fickle"]]
    games: {smoke: 4, standard: 200, paper: 1000}
    shards: 1
  seats:
    designs: {players: [2, 3, 4, 5]}
    matches: [dha, rfa]
    games: {smoke: 5, standard: 120, paper: 1200}
    shards: *few
  baselines:
    matches: [[dha, "mcts:200"], [rfa, "mcts:200"], [dha, "astar:200"], [rfa, "astar:200"]]
    games: {smoke: 0, standard: 6, paper: 50}
    shards: {paper: 4, "*": 1}
  plateau:
    measures: [top_routes]
    samples: {smoke: 0, standard: 3, paper: 20}
    shards: *few

metrics:
  normalised_score: {take: normalised, of: games.score, by: [agent]}
  winners_claim: {take: rate, of: routes.won, by: [route]}
  winners_claim_length: {take: rate, of: routes.won, by: [length]}
  the_average_route: {take: rate, of: routes.won}
  single_routes: {take: mean, of: routes.is_single, unit: share}
  top_routes: {take: mean, of: top_routes.routes, by: [which]}
  top_share: {take: mean, of: top_routes.share, by: [which], unit: share}
  ignored: {take: rate, of: cities.ignored, by: [city]}
  the_average_city: {take: rate, of: cities.ignored}
  tickets_naming: {take: mean, of: cities.tickets, by: [city]}
  completed: {take: rate, of: tickets.completed, by: [ticket]}
  worth: {take: mean, of: tickets.worth, by: [ticket]}

tests:
  dominance: {metric: agent_win_rate, where: &dha {match: "dha,rfa", agent: dha}, against: 0.5}
  board_matters: {metric: agent_win_rate, where: *dha}

numbers:
  usa: {metric: agent_win_rate, where: {<<: *dha, variant: usa}}
  mega: {metric: agent_win_rate, where: {<<: *dha, variant: mega}}
  europe: {metric: agent_win_rate, where: {<<: *dha, variant: europe}}
  india: {metric: agent_win_rate, where: {<<: *dha, variant: india}}
  dominance: {metric: dominance}
  board: {metric: board_matters}
  as_written: {metric: agent_win_rate, where: {match: "dha:paper,rfa:paper", agent: "dha:paper"}}
  mcts: {metric: agent_win_rate, where: {match: "rfa,mcts:200", agent: "mcts:200"}}
  astar: {metric: agent_win_rate, where: {match: "rfa,astar:200", agent: "astar:200"}}
  first_of_two: {metric: seat_win_rate, where: {match: "dha,dha", seat: 0}}
  first_of_five: {metric: seat_win_rate, where: {match: "dha,dha,dha,dha,dha", seat: 0}}
  washington: &washington {metric: ignored, where: {<<: &usa {variant: usa, players: 2}, city: Washington}}
  removed: {metric: normalised_score, where: {unkept: removed, agent: dha}}
  fickle: {metric: agent_score, where: {variant: usa, agent: "rfa:code:fickle"}}
  fickle_europe: {metric: agent_score, where: {variant: europe, agent: "rfa:code:fickle"}}
  beats_fickle: {metric: agent_win_rate, where: {variant: europe, match: "dha,rfa:code:fickle", agent: dha}}
  any_city: &any_city {metric: the_average_city, where: *usa}

answers:
  - >-
    On the USA's board the Destination Hungry Agent (dha) beats the Route Focus Agent (rfa) in {usa} of games.
    Over all seven variants it wins {dominance}; the binomial test gives {dominance.p}.
  - >-
    The board matters: dha wins {mega} of Mega games, but {europe} in Europe and {india} in India. The chi-square
    test gives {board.p}.
  - >-
    Those are the agents as the authors' code behaves. As their text describes both, dha wins {as_written} on the USA's board.
  - At 200 nodes a move, MCTS beats rfa in {mcts} of games, and A* does so in {astar}.
  - >-
    Where we differ from Table 1, it is mostly because the authors' program departs from the printed rules, or because
    their rfa chooses otherwise among equal paths. The last table gives each cause.
  - >-
    The paper's two loopholes, a player with no move and an endless redeal, are closed in these games. To find them, run
    “playspace check ticket_to_ride loopholes=open”.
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
    lines: {metric: agent_seat_win_rate, label: games won}
    x: seat
    by: players
    panels: [agent]
    where:
      match: ["dha,dha", "dha,dha,dha", "dha,dha,dha,dha", "dha,dha,dha,dha,dha",
        "rfa,rfa", "rfa,rfa,rfa", "rfa,rfa,rfa,rfa", "rfa,rfa,rfa,rfa,rfa"]
  - title: The routes that winners claim
    caption: >-
      The paper's Figure 2, for the USA's board, with each route's length. Both agents settle ties between routes by
      the order of the board's file, which favours names early in the alphabet.
    dots: {metric: winners_claim, label: winners who claim it}
    rows: [route]
    top: 100
    where: *usa
  - title: Winners' routes by length
    caption: How often the winner holds any one route of each length, in trains.
    lines: {metric: winners_claim_length, label: winners who claim a route}
    x: length
    by: variant
    where: {variant: [usa, europe, nordic, india]}
  - title: Winning routes in the USA
    caption: &routes_map >-
      A route is darker and thicker the more often the winner claimed it, in games of dha against rfa.
      Each map has its own scale.
    figure: winning_routes
    where: {variant: usa, players: 2}
  - title: Ignored cities in the USA
    caption: &cities_map >-
      A city is darker the more often neither player claimed a route to it, in games of dha against rfa.
      Each map has its own scale.
    figure: ignored_cities
    where: {variant: usa, players: 2}
  - title: Winning routes in Europe
    caption: *routes_map
    figure: winning_routes
    where: {variant: europe, players: 2}
  - title: Ignored cities in Europe
    caption: *cities_map
    figure: ignored_cities
    where: {variant: europe, players: 2}
  - title: Winning routes in the Nordic countries
    caption: *routes_map
    figure: winning_routes
    where: {variant: nordic, players: 2}
  - title: Ignored cities in the Nordic countries
    caption: *cities_map
    figure: ignored_cities
    where: {variant: nordic, players: 2}
  - title: Winning routes in India
    caption: *routes_map
    figure: winning_routes
    where: {variant: india, players: 2}
  - title: Ignored cities in India
    caption: *cities_map
    figure: ignored_cities
    where: {variant: india, players: 2}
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
  - {source: AI match-up, about: "The board matters, by the chi-square statistic", metric: board_matters, p_below: 0.0001}
  - {<<: &ahead {source: AI match-up, about: dha wins more than rfa in every variant, metric: agent_win_rate, above: 0.5}, where: {<<: *dha, variant: usa}}
  - {<<: *ahead, where: {<<: *dha, variant: "1910"}}
  - {<<: *ahead, where: {<<: *dha, variant: big_cities}}
  - {<<: *ahead, where: {<<: *dha, variant: mega}}
  - {<<: *ahead, where: {<<: *dha, variant: europe}}
  - {<<: *ahead, where: {<<: *dha, variant: nordic}}
  - {<<: *ahead, where: {<<: *dha, variant: india}}
  - <<: &closer
      source: AI match-up
      about: The agents are closer on another board
      metric: agent_win_rate
      below: {metric: agent_win_rate, where: {<<: *dha, variant: usa}}
    where: {<<: *dha, variant: europe}
  - {<<: *closer, where: {<<: *dha, variant: nordic}}
  - {<<: *closer, where: {<<: *dha, variant: india}}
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
    above: {metric: the_average_route, where: *usa}
  # The paper's 1,000 games are one sample of these.
  - <<: &top
      source: Winning routes
      n: 1
      cause: &order >-
        Which short routes lead depends on how the agents settle ties. Ours go by the order of the board's file, which
        starts at Atlanta. With that file reversed, Toronto and Pittsburgh each get one of the nine, so this explains a part.
    about: Routes of length 1 among the nine that winners claim most
    metric: top_share
    where: {which: length 1}
    published: 0.44
  - {<<: *top, about: Routes of length 2 among the nine that winners claim most, metric: top_routes, where: {which: length 2}, published: 4}
  - <<: &hub {source: Winning routes, about: A city has two or more of the nine routes that winners claim most, metric: top_routes, above: 1.5, cause: *order}
    where: {which: Toronto}
  - {<<: *hub, where: {which: Pittsburgh}}
  - {<<: *hub, where: {which: Seattle}}
  - <<: &none {source: Winning routes, about: A city has none of the nine routes that winners claim most, metric: top_routes, below: 0.5, cause: *order}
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

  - <<: &wins {source: Table 1, n: 1000, about: Wins, metric: agent_win_rate}
    where: {<<: *dha, variant: usa}
    published: 0.75
    cause: &ties >-
      The authors' rfa chooses among equal paths by the order of a Python 2 dictionary, and ours keeps to one random order
      for a game. The choice matters: one that draws a new order after every claim scores {fickle} on the USA's board.
  - {<<: *wins, where: {<<: &rfa {match: "dha,rfa", agent: rfa}, variant: usa}, published: 0.245, cause: *ties}
  - {<<: &score {source: Table 1, n: 1000, about: Mean score, metric: agent_score}, where: {<<: *dha, variant: usa}, published: 102.271, cause: *ties}
  - {<<: *score, where: {<<: *rfa, variant: usa}, published: 75.311, cause: *ties}
  - <<: &normalised {source: Table 1, n: 1000, about: Normalised mean score, metric: normalised_score}
    where: {<<: *dha, variant: usa}
    published: 0.7284
    cause: &unkept >-
      Now and then dha finds no ticket that fits, and draws again and again. The authors' program removes unkept tickets,
      so the deck soon runs out. By the printed rules they go back under it, and dha's worst game is far worse. With
      unkept=removed, its normalised score on the USA's board is {removed}.
  - {<<: *normalised, where: {<<: *rfa, variant: usa}, published: 0.5486, cause: *ties}

  - {<<: *wins, where: {<<: *dha, variant: "1910"}, published: 0.767, cause: *ties}
  - {<<: *wins, where: {<<: *rfa, variant: "1910"}, published: 0.226, cause: *ties}
  - {<<: *score, where: {<<: *dha, variant: "1910"}, published: 109.97, cause: *ties}
  - {<<: *score, where: {<<: *rfa, variant: "1910"}, published: 79.016, cause: *ties}
  - {<<: *normalised, where: {<<: *dha, variant: "1910"}, published: 0.7537, cause: *unkept}
  - {<<: *normalised, where: {<<: *rfa, variant: "1910"}, published: 0.5642, cause: *ties}

  - {<<: *wins, where: {<<: *dha, variant: big_cities}, published: 0.816, cause: *ties}
  - {<<: *wins, where: {<<: *rfa, variant: big_cities}, published: 0.181, cause: *ties}
  - {<<: *score, where: {<<: *dha, variant: big_cities}, published: 97.13, cause: *ties}
  - {<<: *score, where: {<<: *rfa, variant: big_cities}, published: 58.334, cause: *ties}
  - {<<: *normalised, where: {<<: *dha, variant: big_cities}, published: 0.6521, cause: *unkept}
  - {<<: *normalised, where: {<<: *rfa, variant: big_cities}, published: 0.4741, cause: *ties}

  - {<<: *wins, where: {<<: *dha, variant: mega}, published: 0.853, cause: *ties}
  - {<<: *wins, where: {<<: *rfa, variant: mega}, published: 0.146, cause: *ties}
  - {<<: *score, where: {<<: *dha, variant: mega}, published: 116.013, cause: *ties}
  - {<<: *score, where: {<<: *rfa, variant: mega}, published: 55.204, cause: *ties}
  - {<<: *normalised, where: {<<: *dha, variant: mega}, published: 0.7749, cause: *unkept}
  - {<<: *normalised, where: {<<: *rfa, variant: mega}, published: 0.4798, cause: *ties}

  - <<: *wins
    where: {<<: *dha, variant: europe}
    published: 0.585
    cause: &europe >-
      The authors' rfa chooses otherwise among equal paths, and that matters most here: dha beats one that draws a new
      order after every claim in {beats_fickle} of games. Their tunnels and ferries are cheaper too, which we have not measured.
  - {<<: *wins, where: {<<: *rfa, variant: europe}, published: 0.407, cause: *europe}
  - <<: *score
    where: {<<: *dha, variant: europe}
    published: 82.883
    cause: &stations >-
      The authors' program has no stations, so it leaves out the 12 points that each agent gets for building none. Their
      rfa also chooses otherwise among equal paths: one that draws a new order after every claim scores {fickle_europe} here.
  - {<<: *score, where: {<<: *rfa, variant: europe}, published: 76.585, cause: *stations}
  - {<<: *normalised, where: {<<: *dha, variant: europe}, published: 0.7409, cause: *unkept}
  - {<<: *normalised, where: {<<: *rfa, variant: europe}, published: 0.6312, cause: *europe}

  - <<: *wins
    where: {<<: *dha, variant: nordic}
    published: 0.631
    cause: &nordic >-
      The authors' program gives 15 points for the most tickets, where the rulebook gives 10. It also charges too little for
      ferries and tunnels, and lets locomotives pay for less. We have not measured how much of the gap each explains.
  - {<<: *wins, where: {<<: *rfa, variant: nordic}, published: 0.365, cause: *nordic}
  - {<<: *score, where: {<<: *dha, variant: nordic}, published: 73.935, cause: *nordic}
  - {<<: *score, where: {<<: *rfa, variant: nordic}, published: 51.688, cause: *nordic}
  - {<<: *normalised, where: {<<: *dha, variant: nordic}, published: 0.6129, cause: *nordic}
  - {<<: *normalised, where: {<<: *rfa, variant: nordic}, published: 0.5753, cause: *nordic}

  - {<<: *wins, where: {<<: *dha, variant: india}, published: 0.523, cause: *ties}
  - {<<: *wins, where: {<<: *rfa, variant: india}, published: 0.464, cause: *ties}
  - {<<: *score, where: {<<: *dha, variant: india}, published: 86.848, cause: *ties}
  - {<<: *score, where: {<<: *rfa, variant: india}, published: 87.744, cause: *ties}
  - {<<: *normalised, where: {<<: *dha, variant: india}, published: 0.7376, cause: *unkept}
  - {<<: *normalised, where: {<<: *rfa, variant: india}, published: 0.6146, cause: *ties}
