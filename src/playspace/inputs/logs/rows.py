"""A log's rows in the order of play, with the blanks that stand for the cell above filled in."""

import numpy as np
import pandas as pd

from ...errors import InputError
from ..sheets import in_all
from .roles import Roles

NOBODY = ("-", "—", "–", "-1")  # As a player: a row such as the set-up, or a move of chance.
EVERYONE = -2  # In place of a player's code.
TIME = ["round", "turn"]


def rows_in_play(roles: Roles) -> tuple[pd.DataFrame, list[str]]:
    """A column for each role, by the sheet's rows, and notes on those left out.

    `number` counts the games from 0. A row with no player is about all of them.
    """
    rows = pd.DataFrame(
        {role: roles.words(role) for role in ("game", "player", "action", "subject")}
        | {role: roles.texts(role) for role in ("target", "result")}
        | {role: roles.numbers(role) for role in ("score", "options", *TIME)}
    )
    is_nobody = rows.player.isin(NOBODY)
    rows.loc[is_nobody, ["player", "action"]] = None
    says_something = rows.action.notna() | rows.result.notna()
    says_something |= rows.player.notna() & rows.score.notna()
    _warn(roles, ~says_something & rows.player.notna(), "a row with no action is left out")
    idle = np.flatnonzero(~says_something & rows.player.isna())
    notes = [
        f"{roles.sheet.unit} {roles.sheet.lines[row]} has no player's move{in_all(len(idle))}"
        for row in idle[:1]
    ]
    rows = rows[says_something]
    _refuse(roles, rows.game.isna(), "the game is blank")
    has_moves = rows.game.isin(rows.game[rows.action.notna()].unique())
    _warn(roles, ~has_moves, "a row of a game that has no move is left out")
    rows = rows[has_moves]
    rows["number"] = pd.factorize(rows.game)[0]
    rows["player"] = _players(roles, rows)
    rows[TIME] = rows.groupby("number")[TIME].ffill().fillna(0)
    _check_order(roles, rows[rows.action.notna()])
    return rows.sort_values(["number", *TIME], kind="stable"), notes


def _players(roles: Roles, rows: pd.DataFrame) -> pd.Categorical:
    """A move's blank player is that of the game's row above."""
    is_blank = rows.player.isna() & rows.action.notna()
    codes = rows.player.cat.codes.where(rows.player.notna(), EVERYONE).mask(is_blank)
    codes = codes.groupby(rows.number).ffill().fillna(EVERYONE).astype(int)
    _refuse(roles, is_blank & (codes == EVERYONE), "the player is blank")
    _warn(roles, is_blank, "a blank player is the one above")
    return pd.Categorical.from_codes(codes.clip(lower=-1), rows.player.cat.categories)


def _check_order(roles: Roles, moves: pd.DataFrame) -> None:
    """Two games with one name are read as one, and a count that restarts reorders a game."""
    step = moves.groupby("number")[TIME].diff()
    goes_back = (step["round"] < 0) | ((step["round"] == 0) & (step.turn < 0))
    comes_back = step.turn.notna() & (moves.number != moves.number.shift())
    if any(map(roles.name, TIME)):  # Numbered games may be logged side by side.
        comes_back &= goes_back
    if (odd := comes_back | goes_back).any():
        row = odd.idxmax()
        game = f"game {moves.game[row]}"
        if comes_back[row]:
            roles.warn(row, f"{game} comes back, and is read as one game")
        else:
            roles.warn(row, f"the turns of {game} go back, so its rows are sorted")


def _warn(roles: Roles, which: pd.Series, cause: str) -> None:
    if which.any():
        roles.warn(which.idxmax(), f"{cause}{in_all(which.sum())}")


def _refuse(roles: Roles, which: pd.Series, cause: str) -> None:
    if which.any():
        raise InputError(f"{roles.sheet.place(which.idxmax())}: {cause}")
