"""Commands for any game: list, moves, play and replay."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from ..errors import InputError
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
    check_folder,
    design_of,
)

if TYPE_CHECKING:
    from ..engine.design import Design
    from ..engine.play.match import Match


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
    from ..engine.play.scored_moves import scored_moves
    from .terminal import print_columns, print_json

    design = design_of(game, settings)
    found = scored_moves(design, design.parse(position), seed)
    if as_json:
        print_json({"moves": [{"move": t, "score": x, **a._asdict()} for t, x, a in found]})
    else:
        print_columns([(text, f"{score:g}") for text, score, _ in found] or [["no legal move"]])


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
    import pyarrow as pa

    from ..analysis.metrics.summaries import COLUMNS, summaries
    from ..tables.reading import is_ours
    from ..tables.schemas import PLAYED
    from ..tables.writing import write_frame, write_together
    from .summary import print_summary, print_trainings, summary_json
    from .terminal import print_json, working

    check_folder(out)
    kept = {name: out / f"{name}.parquet" for name in (*PLAYED, "estimates") if out}
    for path in kept.values():
        if path.exists() and not is_ours(path):
            raise InputError(f"{path} would be overwritten; choose another folder with --out")
    asked = _match(design_of(game, settings), agents, seed, fixed_seats, interpret, cores)
    played: list[pa.Table] = []

    def batches() -> Any:
        with working(seed, cores, interpret) as bench:
            for batch in bench.batches(asked, games, games if out else 0, "Playing"):
                played.append(batch["games"].select(COLUMNS))
                yield batch

    write_together({name: kept[name] for name in PLAYED if out}, batches())
    estimates = summaries(pa.concat_tables(played).to_pandas(strings_to_categorical=True))
    if out:
        write_frame(kept["estimates"], "estimates", estimates)
    names = [agent.name for agent in asked.agents]
    if as_json:
        played_by = {"agents": names, "training": asked.trainings}
        print_json({"games": games, **played_by, **summary_json(estimates)})
    else:
        print_summary(estimates, games, names)
        print_trainings(asked.trainings)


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
    from ..engine.play.replay import replay as frames_of
    from .terminal import print_json

    match = _match(design_of(game, settings), agents, seed, fixed_seats, interpret)
    moves = next(match.play(range(number, number + 1)))["moves"]
    frames = frames_of(match, number, moves)
    if as_json:
        made = moves.select(["turn", "seat", "agent", "kind", "subject", "target", "score"])
        print_json({"moves": made.to_pylist(), "frames": [frame._asdict() for frame in frames]})
    else:
        print("\n\n".join(map(str, frames)))


def _match(
    design: "Design",
    agents: str,
    seed: int,
    fixed_seats: bool,
    interpret: bool,
    cores: int | None = None,
) -> "Match":
    """The match that the options ask for, once its rules have passed the quick check."""
    from ..studies.subjects import agents_of
    from .terminal import working

    with working(seed, cores, interpret) as bench:
        match = bench.match(design, agents_of(design, agents), not fixed_seats)
        bench.check(design)
    return match
