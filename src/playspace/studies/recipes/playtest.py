"""Check a game's rules, put it through the standard study, and write the report."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ...analysis.findings import FAULT, PROMISE, Finding, findings, in_order
from ...analysis.findings.evidence import Evidence
from ...analysis.statistics.estimates import joined
from ...engine.agent import Agent
from ...engine.design import Design
from ...engine.language.parameters import choices
from ...engine.play.replay import replay
from ...errors import InputError
from ...limits import CHECKED_GAMES, MOST_PLAYERS
from ...report.layout import Exhibit, Layout
from ...report.pages import Artwork
from ...report.standard import standard_figures
from ...tables.schemas import PLAYED
from ..bench import Bench
from ..subjects import command
from .keeping import Outcome, folder_for, keep
from .session import Session
from .sizing import sized

REPLAYS = 3


class Report(NamedTuple):
    page: Path
    findings: list[Finding]
    estimates: pd.DataFrame  # Empty if a fault stopped the study.


class Request(NamedTuple):
    minutes: float = 2
    games: int | None = None  # With a search among `agents`, these leave nothing to the pilot.
    agents: Sequence[Agent] = ()
    players: Sequence[int] = ()  # By default, all the numbers that the game declares.


def playtest(bench: Bench, design: Design, request: Request) -> Report:
    said, session, evidence = examine(bench, design, request)
    question = "Is it fair, does it reward skill, and does every move have a use?"
    layout = Layout(title=f"Playtest of {design.game.name}", question=question)
    outcome = Outcome(design, bench.seed, command("playtest", design), layout, said, joined([]))
    if session and evidence:
        names = ",".join(agent.name for agent in session.ladder.climbers)
        counts = ",".join(str(each.players) for each in _tables(design, request.players))
        words = ["--agents", names, "-n", session.ladder.games, "--players", counts]
        words += ["--seed", bench.seed, *["--interpret"] * bench.interpret]
        figures = standard_figures("playtest", evidence.estimates)
        figures.append(Exhibit(title="Step through a game", replay=REPLAYS))
        outcome = replace(
            outcome,
            command=command("playtest", design, *words),
            layout=layout.model_copy(update={"figures": figures}),
            findings=[*said, Finding("method", "", PROMISE)],
            estimates=evidence.estimates,
            tables={k: pa.concat_tables(x[k] for x in session.played.values()) for k in PLAYED},
            artwork=Artwork(replays=lambda *_: _replays(session, evidence.expert)),
            parameters={"agents": names, "games": session.ladder.games},
        )
    page = keep(folder_for("playtests", design, bench.seed), "playtest", outcome)
    return Report(page, said, outcome.estimates)


def examine(
    bench: Bench, design: Design, request: Request
) -> tuple[list[Finding], Session | None, Evidence | None]:
    """Only a game that may never end is studied in spite of its fault."""
    if not request.minutes > 0:
        raise InputError(f"minutes must be above 0, not {request.minutes}")
    others = [each for each in _tables(design, request.players) if each is not design]
    said = [found for each in (design, *others) for found in _faults(bench, each, each is design)]
    said = [
        *{
            (found.kind, found.text.partition(", in move")[0]): found for found in said[::-1]
        }.values()
    ][::-1]
    if any(found.severity == FAULT and found.kind != "endless_game" for found in said):
        return in_order(said), None, None
    ladder = sized(bench, design, request.agents, 1 + len(others), request.minutes, request.games)
    session = Session(bench, design, ladder)
    evidence = session.run(others)
    return in_order([*said, *findings(evidence)]), session, evidence


def _tables(design: Design, asked: Sequence[int]) -> list[Design]:
    """The game with each number of players: as a `Literal` lists them, or as `validate` allows."""

    def having(count: int) -> Design:
        values = {**design.values, "players": count}
        return design if count == design.players else Design(design.game, values)

    def is_allowed(count: int) -> bool:
        try:
            return bool(having(count))
        except InputError:
            return False

    if not asked and "players" not in design.values:
        allowed = [*filter(is_allowed, range(1, MOST_PLAYERS + 1))]
        is_declared = choices(design.game.rules, "players") or len(allowed) < MOST_PLAYERS
        asked = [count for count in allowed if count > 1 and is_declared]
    return [*map(having, sorted({design.players, *asked}))]


def _faults(bench: Bench, design: Design, is_main: bool) -> list[Finding]:
    hunt = bench.hunt(design)
    bench.show("Checking the rules, and compiling", 0, 1)
    inspected = range(CHECKED_GAMES if is_main else 5)
    said = []
    for fault in hunt.faults(inspected, (), None if bench.interpret else CHECKED_GAMES):
        which = ["--agents", ",".join(fault.agents), "--number", fault.number] * bool(fault.agents)
        again = command("check", design, "--seed", bench.seed, *which)
        what = (
            "The game may be endless" if fault.kind == "endless_game" else "The rules have a fault"
        )
        text = f"{what}: {fault.text}."
        said.append(Finding(fault.kind, FAULT, text, tuple(dict.fromkeys(fault.agents)), again))
    return said + [
        Finding("doubt", "problem", f"Check this: {x.rstrip('?')}.") for x in hunt.doubts()
    ]


def _replays(session: Session, name: str) -> list[dict[str, Any]]:
    agent = next(each for each in session.ladder.searchers if each.name == name)
    match, moves = session.bench.match(session.design, [agent]), session.alone(agent)["moves"]
    words = ["--agents", name, "--fixed-seats", "--seed", session.bench.seed, "--number"]
    return [
        {"name": f"{name} against itself, game {number}"}
        | {"command": command("replay", session.design, *words, number)}
        | {"frames": replay(match, number, moves.filter(pc.field("game") == number))}
        for number in range(min(REPLAYS, 2 * session.ladder.games))
    ]
