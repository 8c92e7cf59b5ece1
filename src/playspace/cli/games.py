"""Commands for any game: list, moves, play and replay."""

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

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
    design_of,
)

if TYPE_CHECKING:
    from ..engine.design import Design


def list_games(
    game: Annotated[str | None, Argument(metavar="[GAME]")] = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """List the games, or one game's parameters, tables and agents."""
    from ..games import built_in, find_game
    from ..tables.labels import settings_from
    from .listing import describe, print_description
    from .terminal import print_columns, print_json

    if game is not None:
        about = describe(find_game(game), settings_from(settings or []))
        (print_json if as_json else print_description)(about)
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
    from ..publishing import check_folder, publishing
    from ..studies.line_ups import checked_match
    from ..studies.subjects import Subject
    from ..studies.summary import play_and_summarise
    from ..tables.schemas import PLAYED
    from .summary import print_summary, print_trainings, summary_json
    from .terminal import print_json, progress_bar

    if out:
        check_folder(out, [f"{name}.parquet" for name in (*PLAYED, "estimates")])
    design = design_of(game, settings)
    with progress_bar() as show:
        subject = Subject(design.game, cores, interpret, show)
        asked = checked_match(subject, design, agents, seed, not fixed_seats)
        with publishing(out) if out else nullcontext() as drafts:
            estimates = play_and_summarise(subject, asked, games, drafts)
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
    saved: Annotated[
        Path | None, Option(metavar="FILE", help="A game from `playspace table` instead.")
    ] = None,
    fixed_seats: FixedSeats = False,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Show one game move by move: the one that `play` or a study gave that number."""
    from ..engine.play.replay import replay as frames_of
    from ..studies.line_ups import checked_match
    from ..studies.subjects import Subject
    from .terminal import print_json, progress_bar

    design = design_of(game, settings)
    if saved:
        return _replay_saved(design, saved, as_json)
    with progress_bar() as show:
        subject = Subject(design.game, None, interpret, show)
        match = checked_match(subject, design, agents, seed, not fixed_seats)
    moves = next(match.play(range(number, number + 1)))["moves"]
    frames = frames_of(match, number, moves)
    if as_json:
        made = moves.select(["turn", "seat", "agent", "kind", "subject", "target", "score"])
        print_json({"moves": made.to_pylist(), "frames": [frame._asdict() for frame in frames]})
    else:
        print("\n\n".join(map(str, frames)))


def _replay_saved(design: "Design", path: Path, as_json: bool) -> None:
    """Each frame is printed as it comes, since a fault may be why it is wanted."""
    from ..inputs.saved_games import read_saved_game
    from ..table.replaying import frames_of
    from .terminal import print_json

    saved = read_saved_game(path)
    if not as_json:
        for frame in frames_of(design, saved):
            print(frame, end="\n\n", flush=True)
        return
    moves = [
        {"turn": move.turn, "seat": move.seat, "agent": saved.players[move.seat].name}
        | dict(zip(("kind", "subject", "target"), move.words, strict=True))
        | {"score": move.score}
        for move in saved.moves
    ]
    print_json({"moves": moves, "frames": [frame._asdict() for frame in frames_of(design, saved)]})
