"""What the moves in a `moves` table built."""

from typing import Any

import pandas as pd

from .board import NAMES

LONG = 5  # Trains.


def claimed(game: Any, moves: pd.DataFrame) -> pd.DataFrame:
    """Each route that was built, with its length. Long is five trains or more."""
    board = game.layout
    lengths = {(board.between(x), NAMES[x.colour]): x.length for x in board.tracks}
    # After a claim comes its payment, and then any withdrawal from a tunnel.
    is_withdrawn = moves.kind.shift(-2) == "withdraw"
    rows = moves[(moves.kind == "claim") & ~is_withdrawn]
    tracks = zip(rows.subject, rows.target, strict=True)
    length = pd.Series([lengths[track] for track in tracks], rows.index, int)
    return rows.assign(length=length, long=length >= LONG)


def reached(game: Any, moves: pd.DataFrame) -> pd.DataFrame:
    """Each game's last move, once for each city, with whether nobody built a route to that city."""
    board, games = game.layout, ["match", "game"]
    ends = {board.between(x): [board.cities[x.a], board.cities[x.b]] for x in board.routes}
    routes = claimed(game, moves)
    built = routes[games].assign(city=routes.subject.map(ends)).explode("city")
    last = moves.drop_duplicates(games, keep="last")
    rows = last.merge(pd.DataFrame({"city": board.cities}), how="cross")
    is_built = pd.MultiIndex.from_frame(rows[[*built]]).isin(pd.MultiIndex.from_frame(built))
    return rows.assign(ignored=~is_built)
