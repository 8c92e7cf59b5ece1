"""Commands for any game: list, moves, play and replay."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..limits import MOST_SAMPLES
from .options import (
    DEFAULT_SEED,
    Agents,
    AsJson,
    Cores,
    FixedSeats,
    GameName,
    Interpret,
    Seed,
    Settings,
    agents_of,
    cores_to_use,
    design_of,
)

if TYPE_CHECKING:
    import pandas as pd

    from ..engine.design import Design
    from ..engine.match import Match

SINGLE = ("turns", "median_turns", "moves_per_turn", "draw_rate", "unfinished_rate")
BY_PLAYER = ("seat_win_rate", "agent_win_rate", "agent_score")


def list_games(
    game: Annotated[str | None, Argument(metavar="[GAME]")] = None, as_json: AsJson = False
) -> None:
    """List the games, or one game's parameters and agents."""
    from ..games import built_in, find_game
    from .listing import describe, print_description
    from .terminal import print_columns, print_json

    if game is not None:
        (print_json if as_json else print_description)(describe(find_game(game)))
    elif as_json:
        print_json({"games": [describe(find_game(name)) for name in built_in()]})
    else:
        print_columns([(name, find_game(name).summary) for name in built_in()])


def moves(
    game: GameName,
    position: Annotated[str, Argument(metavar="POSITION", help="In the game's own notation.")],
    settings: Settings = None,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """List the legal moves in a position, with what each scores."""
    from ..engine.positions import scored_moves
    from .terminal import print_columns, print_json

    design = design_of(game, settings)
    found = scored_moves(design, design.parse(position), seed)
    if as_json:
        print_json({"moves": [{"move": str(a), "score": x, **a._asdict()} for a, x in found]})
    else:
        print_columns(
            [(str(action), f"{score:g}") for action, score in found] or [["no legal move"]]
        )


def play(
    game: GameName,
    settings: Settings = None,
    agents: Agents = "random",
    games: Annotated[int, Option("-n", min=1, max=MOST_SAMPLES, metavar="N", help="Games.")] = 1000,
    fixed_seats: FixedSeats = False,
    out: Annotated[Path | None, Option(metavar="DIR", help="Keep the tables here.")] = None,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Play games between agents, and report who wins and how long it takes."""
    import threading
    from dataclasses import replace
    from functools import cache

    import pyarrow as pa

    from .. import tables
    from ..analysis.summaries import COLUMNS, summaries
    from ..errors import InputError
    from .threads import in_order

    if out and any(folder.is_file() for folder in (out, *out.parents)):
        raise InputError(f"--out needs a folder, but {out} is a file or lies in one")
    asked = _match(design_of(game, settings), game, agents, seed, fixed_seats, interpret)
    played: list[pa.Table] = []

    @cache
    def match(thread: int) -> "Match":
        return replace(asked)  # With working space of its own.

    def chunk(numbers: range) -> list[dict[str, pa.Table]]:
        return list(match(threading.get_ident()).play(numbers, record=out is not None))

    def batches() -> Any:
        for done in in_order("Playing", games, 1 if interpret else cores_to_use(cores), chunk):
            played.extend(batch["games"].select(COLUMNS) for batch in done)
            yield from done

    kept = {name: out / f"{name}.parquet" for name in tables.PLAYED if out}
    tables.write_together(kept, batches())
    estimates = summaries(pa.concat_tables(played).to_pandas(strings_to_categorical=True))
    if out:
        tables.write_frame(out / "estimates.parquet", "estimates", estimates)
    _print_summary(estimates, games, [agent.name for agent in asked.agents], as_json)


def replay(
    game: GameName,
    settings: Settings = None,
    agents: Agents = "random",
    number: Annotated[
        int, Option(min=0, max=MOST_SAMPLES, metavar="I", help="The game's, from 0.")
    ] = 0,
    fixed_seats: FixedSeats = False,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Show one game move by move: the one that `play` or a study gave that number."""
    from ..engine.replay import replay as frames_of
    from .terminal import print_json

    match = _match(design_of(game, settings), game, agents, seed, fixed_seats, interpret)
    moves = next(match.play(range(number, number + 1)))["moves"]
    frames = frames_of(match, number, moves)
    if as_json:
        made = moves.select(["turn", "seat", "agent", "kind", "subject", "target", "score"])
        print_json({"moves": made.to_pylist(), "frames": [frame._asdict() for frame in frames]})
    else:
        print("\n\n".join(map(str, frames)))


def _match(
    design: "Design", game: str, agents: str, seed: int, fixed_seats: bool, interpret: bool
) -> "Match":
    """The match that the options ask for, once its rules have passed the quick check."""
    from ..agents import find_agent
    from ..engine.match import Match
    from ..engine.modes import require_modes_to_agree

    match = Match(design, agents_of(game, design, agents), seed, not fixed_seats, interpret)
    if not interpret:
        require_modes_to_agree(design, find_agent(design.game, "random"), seed)
    return match


def _print_summary(estimates: "pd.DataFrame", games: int, agents: list[str], as_json: bool) -> None:
    from ..report.numbers import written
    from .terminal import estimate_json, print_columns, print_json

    rows = {metric: list(group.itertuples()) for metric, group in estimates.groupby("metric")}
    if as_json:
        single = {metric: estimate_json(rows[metric][0]) for metric in SINGLE if metric in rows}
        lists = {metric: [*map(estimate_json, rows[metric])] for metric in BY_PLAYER}
        print_json({"games": games, "agents": agents, **single, **lists})
        return
    lines = [
        ("games", "", f"{games:,}"),
        *((m, "", written(rows[m][0])) for m in SINGLE if m in rows),
    ]
    for metric in BY_PLAYER:
        names = [f"seat {i}" for i in range(len(agents))] if "seat" in metric else agents
        lines += [(metric, k, written(row)) for k, row in zip(names, rows[metric], strict=True)]
    print_columns(lines)
