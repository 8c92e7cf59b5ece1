"""What a page shows of a game: a position drawn from State, less all that a seat may not see."""
