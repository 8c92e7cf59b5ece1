title: Ticket to Ride, with the expert
question: Does hunger for tickets still win once the expert sits at the table, and what does the expert do?
note: >-
  These games are for two, on the USA's board. Training has luck, so two experts are trained apart. A figure
  for “expert” is their mean, and its interval allows for how much they differ. With little effort an expert may
  play as dha itself, and the section on the trained agents then says so.
game: ticket_to_ride
expert_effort: {smoke: 0.002, standard: 0.5, "*": 1}
skip_at: smoke
action_metrics: []

parts:
  scripts:
    matches: [[dha, rfa]]
    games: {smoke: 2, standard: 200, paper: 1000}
    shards: 1
  against_scripts:
    matches: [[dha, expert], [rfa, expert]]
    games: {smoke: 2, standard: 40, paper: 300}
    shards: &few {paper: 2, "*": 1}
  experts:
    matches: [expert]
    games: {smoke: 2, standard: 20, paper: 150}
    shards: *few

metrics:
  in_a_game: {take: mean, of: events.times, by: [agent, event]}
  route_length: {take: mean, of: claimed.length, by: [agent]}
  route_lengths: {take: shares, of: claimed.length, by: [agent]}
  long_routes: {take: rate, of: claimed.long, by: [agent]}
  ignored: {take: rate, of: reached.ignored, by: [city]}
  the_average_city: {take: rate, of: reached.ignored}

numbers:
  dha_over_rfa: {metric: agent_win_rate, where: &dha {match: "dha,rfa", agent: dha}}
  dha_over_expert: {metric: agent_win_rate, where: &beset {match: "dha,expert", agent: dha}}
  rfa_over_expert: {metric: agent_win_rate, where: {match: "rfa,expert", agent: rfa}}
  kept: {metric: in_a_game, where: {<<: &expert {match: "dha,expert", agent: expert}, event: tickets_kept}}
  completed: {metric: in_a_game, where: {<<: *expert, event: tickets_completed}}
  trains: {metric: in_a_game, where: {<<: *expert, event: trains_laid}}
  routes: {metric: in_a_game, where: {<<: *expert, event: route_points}}
  tickets: {metric: in_a_game, where: {<<: *expert, event: ticket_points}}
  penalties: {metric: in_a_game, where: {<<: *expert, event: ticket_penalties}}
  bonus: {metric: in_a_game, where: {<<: *expert, event: bonus_points}}
  long: {metric: long_routes, where: *expert}
  dha_kept: {metric: in_a_game, where: {<<: *beset, event: tickets_kept}}
  dha_completed: {metric: in_a_game, where: {<<: *beset, event: tickets_completed}}
  dha_trains: {metric: in_a_game, where: {<<: *beset, event: trains_laid}}
  dha_routes: {metric: in_a_game, where: {<<: *beset, event: route_points}}
  dha_tickets: {metric: in_a_game, where: {<<: *beset, event: ticket_points}}
  dha_penalties: {metric: in_a_game, where: {<<: *beset, event: ticket_penalties}}
  usual_penalties: {metric: in_a_game, where: {<<: *dha, event: ticket_penalties}}
  dha_long: {metric: long_routes, where: *beset}
  script_turns: {metric: turns, where: {match: "dha,rfa"}}
  turns: {metric: turns, where: {match: "dha,expert"}}
  expert_turns: {metric: turns, where: &experts {match: "expert,expert"}}
  washington: {metric: ignored, where: {<<: *experts, city: Washington}}
  any_city: {metric: the_average_city, where: *experts}

answers:
  - >-
    The Destination Hungry Agent (dha) wins {dha_over_rfa} of its games against the Route Focus Agent (rfa), and
    {dha_over_expert} against the expert. Against the expert, rfa wins {rfa_over_expert}.
  - >-
    In a game against dha, the expert keeps {kept} tickets and completes {completed}.
    Its rival keeps {dha_kept} and completes {dha_completed}.
  - >-
    The expert lays {trains} trains, and {long} of its routes are five or six long.
    For dha those figures are {dha_trains} and {dha_long}.
  - >-
    The expert scores {routes} points from routes, {tickets} from tickets and {bonus} from the longest path,
    and loses {penalties} on unfinished tickets.
  - >-
    Against it dha scores {dha_routes} from routes and {dha_tickets} from tickets. It loses {dha_penalties} on
    unfinished tickets, where against rfa it loses {usual_penalties}.
  - A game lasts {script_turns} turns between dha and rfa, {turns} between dha and the expert, and {expert_turns} between experts.
  - >-
    The paper finds Washington undesirable. Between experts nobody builds to it in {washington} of games,
    against {any_city} for the average city.

figures:
  - title: Who wins
    caption: Each agent takes each seat on every deal.
    table: [{metric: agent_win_rate, label: wins}, {metric: agent_score, label: score}]
    rows: [match, agent]
    where: {match: ["dha,rfa", "dha,expert", "rfa,expert", "dha,expert-1", "dha,expert-2"]}
  - title: Where the points come from
    caption: For one player in one game. A ticket that is not completed costs its points.
    table:
      - {metric: in_a_game, where: {event: route_points}, label: routes}
      - {metric: in_a_game, where: {event: ticket_points}, label: tickets}
      - {metric: in_a_game, where: {event: ticket_penalties}, label: lost on tickets}
      - {metric: in_a_game, where: {event: bonus_points}, label: longest path}
    <<: &by_match
      rows: [match, agent]
      where: {match: &matches ["dha,rfa", "dha,expert", "rfa,expert", "expert,expert"]}
  - title: Tickets and trains
    caption: For one player in one game.
    table:
      - {metric: in_a_game, where: {event: tickets_kept}, label: tickets kept}
      - {metric: in_a_game, where: {event: tickets_completed}, label: tickets completed}
      - {metric: in_a_game, where: {event: trains_laid}, label: trains laid}
      - {metric: route_length, label: trains a route}
    <<: *by_match
  - title: Routes by length
    caption: In games of dha against the expert. A length is in trains.
    lines: {metric: route_lengths, label: share of the routes claimed}
    x: length
    by: agent
    where: {match: "dha,expert"}
  - title: Length, and the first seat
    table: [{metric: turns, label: mean turns}, {metric: seat_win_rate, where: {seat: 0}, label: first seat wins}]
    rows: [match]
    where: {match: *matches}
  - title: Ignored cities
    caption: The paper's undesirable cities are Washington, Las Vegas and Miami.
    dots: {metric: ignored, label: games in which nobody builds to it}
    rows: [city]
    by: match
    top: 36
    where: {match: ["dha,rfa", "expert,expert"]}
  - title: Step through a game
    replay: 2
    where: {match: ["dha,expert-1", "dha,expert-2"]}
