"""Replay games from the tables, for a page."""

import json
import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa

from ..analysis.statistics.estimates import matches
from ..engine.game import Game
from ..engine.loading.blame import blaming
from ..engine.play.match import Match
from ..engine.play.replay import Narrator, retraced
from ..files import read_text
from ..games import built_in
from ..report.layout import Exhibit
from ..tables.labels import renamed
from ..tables.reading import Tables
from ..views.positions import plain_settings, position_of
from .pieces import Games
from .subjects import Subject


def sample_games(
    subject: Subject,
    pieces: Iterable[Games],
    names: Mapping[str, str],
    seed: int,
    exhibit: Exhibit,
    tables: Tables,
) -> list[dict[str, Any]]:
    """The first game of each design and match in `where`, then the second, and so on."""
    chosen = [
        piece
        for piece in pieces
        if matches(piece.design | {"match": renamed(piece.doer, names)}, exhibit.where)
    ]
    games = [(x, number) for number in range(exhibit.replay) for x in chosen if number < x.stop]
    return [_sample(subject, *game, names, seed, tables) for game in games[: exhibit.replay]]


def _sample(
    subject: Subject, piece: Games, number: int, names: Mapping[str, str], seed: int, tables: Tables
) -> dict[str, Any]:
    design = subject.design(piece.design)
    match = Match(design, [*map(subject.agent, piece.agents)], seed, piece.rotate)
    rows = [("design", "=", piece.label), ("match", "=", piece.doer), ("game", "=", number)]
    against = renamed(piece.doer, names).replace(",", " against ")
    return {
        "name": ", ".join(filter(None, [piece.label, against, f"game {number}"])),
        "command": replay_command(subject, piece, number, seed),
        "settings": plain_settings(design),
        **_frames(match, number, tables.arrow("moves", ["turn", "choice"], rows)),
    }


def _frames(match: Match, number: int, moves: pa.Table) -> dict[str, Any]:
    """Each frame is a caption, and the place of its position among `values`."""
    narrator, places = Narrator.of(match, number), dict[str, int]()

    def place_of(value: Any) -> int:
        """Positions share most of their parts, so each value is stored once."""
        if isinstance(value, dict):
            value = {key: place_of(each) for key, each in value.items()}
        elif isinstance(value, list):
            value = [*map(place_of, value)]
        return places.setdefault(json.dumps(value), len(places))

    with blaming(f"game {number}"):
        frames = [
            (narrator.caption(decision, s), place_of(position_of(match.design, s)))
            for decision, s in retraced(match, number, moves)
        ]
    return {"players": narrator.players, "frames": frames, "values": [*map(json.loads, places)]}


def board_script_of(game: Game) -> str:
    return read_text(game.board_script) if game.board_script else ""


def replay_command(subject: Subject, piece: Games, number: int, seed: int) -> str:
    """An agent's name seeds its games, so a path must be typed in the study's folder."""
    words = [*shlex.split(piece.label), "--agents", piece.doer]
    if not piece.rotate:
        words.append("--fixed-seats")
    words += ["--number", str(number), "--seed", str(seed)]
    game, folder = subject.source.game, subject.game.folder
    has_paths = subject.design(piece.design).beside or any(x.endswith(".py") for x in piece.agents)
    if folder != Path() and has_paths:
        command = shlex.join(["playspace", "replay", game, *words])
        return f"(cd {shlex.quote(str(folder))} && {command})"
    name = game if game in built_in() else str(folder / game)
    return shlex.join(["playspace", "replay", name, *words])
