"""Refuse a record or a position that says that it has other rules than the design's."""

import re
from typing import Any

# By a GCG file's pragma or a CGP line's operation.
TILES, BOARDS = ("tile-distribution", "ld"), ("board-layout", "bdn")
LEXICONS, VARIANTS = ("lexicon", "lex"), ("game-type", "var")
FOREIGN_LEXICON = re.compile(r"(fra|ods|rd|deutsch|nsf|osps|disc|fise|file)[ _]?\d*", re.I)


def check_rule(game: Any, name: str, value: str) -> None:
    """Any name that does not change the scores is let pass."""
    name, said = name.lower(), f"{name} {value}"
    is_foreign = (name in TILES and value.lower() != "english") or (
        name in LEXICONS and FOREIGN_LEXICON.fullmatch(value)
    )
    if is_foreign and game.tiles.source == "default":
        raise ValueError(
            f"{said} is not supported with the English tiles; "
            "give tiles=FILE, a table of each tile's value and count"
        )
    if name in BOARDS and not value.lower().startswith(("standard", "crosswordgame")):
        raise ValueError(f"{said} is not supported: there is only the standard board")
    if name in VARIANTS and value.lower() != "classic":
        raise ValueError(f"{said} is not supported: there is only the classic game")
    if name == "bb" and value != str(game.bingo):
        raise ValueError(f"{said} is not this design's bonus of {game.bingo}; give bingo={value}")
