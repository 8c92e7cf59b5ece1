"""Pick games from a study's tables, and replay them for its page."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..agents import line_up
from ..analysis.statistics.estimates import matches
from ..engine.agent import Agent
from ..engine.design import Design
from ..engine.game import Game
from ..engine.play.match import Match
from ..engine.play.replay import replay
from ..games import built_in
from ..report.layout import Exhibit
from ..tables.labels import renamed, settings_of
from ..tables.reading import Tables


def sample_games(
    game: Game, settings: Mapping[str, Any], exhibit: Exhibit, tables: Tables
) -> list[dict[str, Any]]:
    """The first game of each design and match in `where`, then the second, and so on."""
    if "games" not in tables:
        return []
    early = [("game", "<", exhibit.replay), ("seat", "=", 0)]
    rows = tables.arrow("games", ["design", "match", "game"], early).sort_by("game").to_pylist()
    names = {spec: skill for skill, spec in settings["skills"].items()}
    rows = [row | {"named": renamed(row["match"], names)} for row in rows]
    rows = [
        r for r in rows if matches({**settings_of(r["design"]), "match": r["named"]}, exhibit.where)
    ]
    return [_sample(game, settings, tables, **row) for row in rows[: exhibit.replay]]


def _sample(
    rules: Game,
    settings: Mapping[str, Any],
    tables: Tables,
    design: str,
    match: str,
    game: int,
    named: str,
) -> dict[str, Any]:
    played, seed, folder = (
        Design(rules, settings_of(design)),
        settings["run"]["seed"],
        Path(settings["folder"]),
    )
    agents = line_up(played, match.split(","), folder)
    chosen = [("design", "=", design), ("match", "=", match), ("game", "=", game)]
    frames = replay(
        Match(played, agents, seed), game, tables.arrow("moves", ["turn", "choice"], chosen)
    )
    words = [*shlex.split(design), "--agents", match, "--number", str(game), "--seed", str(seed)]
    return {
        "name": ", ".join(filter(None, [design, named.replace(",", " against "), f"game {game}"])),
        "command": _command(settings["game"], words, folder, agents),
        "frames": frames,
    }


def _command(game: str, words: list[str], folder: Path, agents: list[Agent]) -> str:
    """An agent's name seeds its games, so a path must be typed in the study's folder."""
    if folder != Path() and any(agent.name.endswith(".py") for agent in agents):
        return f"(cd {shlex.quote(str(folder))} && {_command(game, words, Path(), agents)})"
    name = game if game in built_in() else str(folder / game)
    return shlex.join(["playspace", "replay", name, *words])
