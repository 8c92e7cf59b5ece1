"""The command `check`."""

import shlex
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from ..limits import CHECK_PATIENCE, CHECKED_GAMES, MOST_SAMPLES
from .options import DEFAULT_SEED, AsJson, GameName, Interpret, Seed, Settings, design_of

if TYPE_CHECKING:
    from ..engine.checker.faults import Fault
    from ..engine.checker.hunt import Hunt


def check(
    game: GameName,
    settings: Settings = None,
    agents: Annotated[
        str | None, Option(metavar="A,B", help="By default, random and stubborn ones.")
    ] = None,
    games: Annotated[
        int, Option("-n", min=1, max=MOST_SAMPLES, metavar="N", help="Games.")
    ] = CHECKED_GAMES,
    number: Annotated[
        int | None, Option(min=0, max=MOST_SAMPLES, metavar="I", help="Show only this game.")
    ] = None,
    patience: Annotated[
        float, Option(min=0.1, max=3600, metavar="SECONDS", help="For one compiled move.")
    ] = CHECK_PATIENCE,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Hunt for faults in a game's rules, and exit with 1 if there is one."""
    from ..agents import seated
    from ..engine.play.replay import Narrator
    from ..studies.line_ups import agents_of
    from ..studies.subjects import Subject
    from .terminal import print_json, progress, warn

    design, alone = design_of(game, settings), number is not None
    subject = Subject(design.game)
    line_up = seated(design, agents_of(subject, design, agents or "random", trusted=alone))
    names = [agent.name for agent in line_up if agents or alone]
    hunt = subject.hunt(design, seed, patience)
    if number is not None and not as_json:
        narrator = Narrator.of(hunt.match(tuple(names)), number)
        hunt.inspector.onlooker = lambda decision, s: print(narrator.frame(decision, s), end="\n\n")
    words = ["playspace", "check", game, *(settings or []), "--seed", str(seed)]
    if patience != CHECK_PATIENCE:
        words += ["--patience", f"{patience:g}"]
    numbers = range(games) if number is None else range(number, number + 1)
    faults: list[dict[str, Any]] = []
    with progress("Checking", None) as hunt.advance:
        for fault in hunt.faults(numbers, names, None if interpret else 0 if alone else games):
            replay = shlex.join([*words, *_which(fault, names, hunt.close_games)])
            faults.append({"kind": fault.kind, "message": fault.text, "replay": replay})
            if not as_json:
                print(f"{fault.kind}: {fault.text}\n  {replay}", flush=True)
    doubts = hunt.doubts()
    for doubt in doubts:
        warn(doubt)
    if as_json:
        played = {"inspected": hunt.close_games, "compiled": hunt.compiled_games}
        print_json({"faults": faults, "warnings": doubts, "games": played})
    else:
        print(_summary(len(faults), hunt))
    if faults:
        raise Exit(1)


def _which(fault: "Fault", agents: list[str], games: int) -> list[str]:
    """The options for the one game that shows a fault, or else for all that it took to find it."""
    if fault.agents:
        return ["--agents", ",".join(fault.agents), "--number", str(fault.number)]
    return ["--agents", ",".join(agents), "-n", str(games)] if agents else ["-n", str(games)]


def _summary(faults: int, hunt: "Hunt") -> str:
    found = {0: "No fault", 1: "1 fault"}.get(faults, f"{faults} faults")
    compiled = f" and {hunt.compiled_games:,} compiled" if hunt.compiled_games else ""
    games = "game" if hunt.close_games == 1 else "games"
    return f"{found} in {hunt.close_games:,} {games} run as Python{compiled}."
