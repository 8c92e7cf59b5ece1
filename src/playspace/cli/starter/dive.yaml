# `playspace run study=` and this file's name plays every design, and writes a page.
question: How does the goal change the length of the game, and who wins?
game: dive.py

designs: {goal: [10, 20, 40]}  # A list gives a parameter several values.
matches: ["mcts:100"]          # Or pairs, as in [[bot, "mcts:100"]].
games: {smoke: 20, standard: 500, paper: 5000}

numbers:
  first: {metric: seat_win_rate, where: {goal: 20, seat: 0}}
  length: {metric: turns, where: {goal: 20}}
answers:
  - With a goal of 20 the first player wins {first} of games, which last {length} turns.
figures:
  - {title: Length, lines: turns, x: goal}
  - {title: Who wins, lines: seat_win_rate, x: goal, by: seat, mark: 0.5}
