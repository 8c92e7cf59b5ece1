"""The command `check`."""

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from ..limits import MOST_SAMPLES
from .options import DEFAULT_SEED, AsJson, GameName, Interpret, Seed, Settings, agents_of, design_of

if TYPE_CHECKING:
    from ..engine.checker.faults import Fault
    from ..engine.checker.hunt import Hunt

PATIENCE = 1.0


def check(
    game: GameName,
    settings: Settings = None,
    agents: Annotated[
        str | None, Option(metavar="A,B", help="By default, random and stubborn ones.")
    ] = None,
    games: Annotated[int, Option("-n", min=1, max=MOST_SAMPLES, metavar="N", help="Games.")] = 2000,
    number: Annotated[
        int | None, Option(min=0, max=MOST_SAMPLES, metavar="I", help="Show only this game.")
    ] = None,
    patience: Annotated[
        float, Option(min=0.1, max=3600, metavar="SECONDS", help="For one compiled move.")
    ] = PATIENCE,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    as_json: AsJson = False,
) -> None:
    """Hunt for faults in a game's rules, and exit with 1 if there is one."""
    from functools import partial

    from ..agents import find_agent
    from ..engine.checker.hunt import Hunt
    from ..engine.replay import Narrator
    from .terminal import print_json, progress

    design, alone = design_of(game, settings), number is not None
    seated = agents_of(game, design, agents or "random", trusted=alone)
    names = [agent.name for agent in seated if agents or alone]
    hunt = Hunt(design, partial(find_agent, design.game), seed, patience)
    if number is not None and not as_json:
        narrator = Narrator(hunt.match(tuple(names)), number)
        hunt.inspector.onlooker = lambda decision, s: print(narrator.frame(decision, s), end="\n\n")
    words = ["playspace", "check", game, *(settings or []), "--seed", str(seed)]
    words += ["--patience", f"{patience:g}"] * (patience != PATIENCE)
    numbers = range(games) if number is None else range(number, number + 1)
    faults: list[dict[str, Any]] = []
    with progress("Checking", None) as hunt.advance:
        for fault in _faults(hunt, numbers, names, alone, interpret):
            message = ", ".join(filter(None, [fault.message, fault.moment]))
            replay = shlex.join([*words, *_which(fault, names, hunt.close_games)])
            faults.append({"kind": fault.kind, "message": message, "replay": replay})
            if not as_json:
                print(f"{fault.kind}: {message}\n  {replay}", flush=True)
    if as_json:
        played = {"inspected": hunt.close_games, "compiled": hunt.compiled_games}
        print_json({"faults": faults, "games": played})
    else:
        print(_summary(len(faults), hunt))
    if faults:
        raise Exit(1)


def _faults(
    hunt: "Hunt", numbers: range, agents: list[str], alone: bool, interpret: bool
) -> Iterator["Fault"]:
    from ..engine.checker.faults import Fault
    from ..errors import InputError

    yield from hunt.closely(numbers, agents)
    if interpret or not hunt.inspected:
        return
    try:
        yield from hunt.compare_modes()
        yield from hunt.widely(0 if alone else len(numbers), agents)
    except InputError as refusal:
        yield Fault("does_not_compile", str(refusal))


def _which(fault: "Fault", agents: list[str], games: int) -> list[str]:
    """The options for the one game that shows a fault, or else for all that it took to find it."""
    if fault.agents:
        return ["--agents", ",".join(fault.agents), "--number", str(fault.number)]
    return ["--agents", ",".join(agents)] * bool(agents) + ["-n", str(games)]


def _summary(faults: int, hunt: "Hunt") -> str:
    found = {0: "No fault", 1: "1 fault"}.get(faults, f"{faults} faults")
    compiled = f" and {hunt.compiled_games:,} compiled" * bool(hunt.compiled_games)
    games = "game" if hunt.close_games == 1 else "games"
    return f"{found} in {hunt.close_games:,} {games} run as Python{compiled}."
