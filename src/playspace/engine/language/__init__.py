"""What a game is written with: fields, state, moves, parameters, cards and secrets."""
