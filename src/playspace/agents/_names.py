"""Refuse a kind or a subject of move that a game does not have."""

from collections.abc import Mapping

from ..engine.agent import Agent
from ..engine.design import Design
from ..engine.match import Match
from ..errors import unknown
from .random import Random

PILOT_GAMES = 10


def require_named_moves(design: Design, words: Mapping[str, str]) -> None:
    """A few games may miss a rare move, so any word that the game's files spell out will do."""
    path = design.game.path
    files = [] if path is None else [path, *path.rglob("*.py"), *path.rglob("*.csv")]
    text = b"".join(file.read_bytes() for file in files if file.is_file()).decode(errors="ignore")
    for part, word in words.items():
        if word.lower() not in text.lower():
            pilot = Match(design, [Agent("random", Random)] * design.players, interpret=True)
            offers = (batch["offers"][part] for batch in pilot.play(range(PILOT_GAMES)))
            seen = sorted({name for column in offers for name in column.to_pylist()})
            if word.lower() not in map(str.lower, seen):
                raise unknown(f"{part} of move called", word, seen)
