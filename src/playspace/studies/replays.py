"""Replay games from the tables, for a page."""

import shlex
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ..analysis.statistics.estimates import matches
from ..engine.play.match import Match
from ..engine.play.replay import replay
from ..games import built_in
from ..report.layout import Exhibit
from ..tables.labels import renamed
from ..tables.reading import Tables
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
        "frames": replay(match, number, tables.arrow("moves", ["turn", "choice"], rows)),
    }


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
