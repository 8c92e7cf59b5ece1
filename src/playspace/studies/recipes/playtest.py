"""Check a game's rules, put it through the standard study, and say what was found."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from ...analysis.findings import FAULT, PROMISE, Finding, findings, in_order
from ...analysis.statistics.estimates import joined
from ...engine.design import Design
from ...engine.language.parameters import choices
from ...errors import InputError, check_range
from ...limits import CHECKED_GAMES, MOST_PLAYERS, MOST_SAMPLES
from ...report.layout import Exhibit, Layout
from ...report.pages import Artwork
from ...report.standard import standard_figures
from ..line_ups import Agents, agents_of
from ..replays import sample_games
from ..subjects import Subject
from .outcomes import Outcome, folder_for
from .rounds import Recipe
from .session import Session
from .sizing import sized

REPLAYS = 3
QUESTION = "Is it fair, does it reward skill, and does every move have a use?"


class Request(NamedTuple):
    minutes: float = 2
    games: int | None = None  # With a search among `agents`, these leave nothing to the pilot.
    agents: Agents = ()
    players: Sequence[int] = ()  # By default, all the numbers that the game declares.
    seed: int = 1


def playtest(subject: Subject, design: Design, request: Request) -> Recipe[Outcome]:
    """Only a game that may never end is studied in spite of its fault."""
    if not request.minutes > 0:
        raise InputError(f"minutes must be above 0, not {request.minutes}")
    if request.games is not None:
        check_range("games", request.games, 1, MOST_SAMPLES)
    seed, given = request.seed, agents_of(subject, design, request.agents)
    tables = _tables(subject, design, request.players)
    others = [each for each in tables if each is not design]
    said = _distinct(x for each in (design, *others) for x in _faults(subject, each, design, seed))
    layout = Layout(title=f"Playtest of {design.game.name}", question=QUESTION)
    folder = folder_for("playtests", design.game.name, design.label, seed)
    command = subject.command("playtest", design.label)
    checked = Outcome(
        "playtest", folder, design, command, layout, in_order(said), joined([]), {"seed": seed}
    )
    if any(found.severity == FAULT and found.kind != "endless_game" for found in said):
        return checked

    ladder = sized(subject, design, given, len(tables), request.minutes, request.games, seed)
    session = Session(subject, design, others, ladder, seed)
    evidence, played = yield from session.run()

    names = ",".join(agent.name for agent in ladder.climbers)
    counts = ",".join(str(each.players) for each in tables)
    words = ["--agents", names, "-n", ladder.games, "--players", counts, "--seed", seed]
    if subject.interpret:
        words.append("--interpret")
    figures = standard_figures("playtest", evidence.estimates)
    figures.append(Exhibit(title="Step through a game", replay=REPLAYS))
    shown = session.alone(subject.agent(evidence.expert))
    return replace(
        checked,
        command=subject.command("playtest", design.label, *words),
        layout=layout.model_copy(update={"figures": figures}),
        findings=in_order([*said, *findings(evidence)]),
        method=PROMISE,
        estimates=evidence.estimates,
        parameters={"seed": seed, "agents": names, "games": ladder.games},
        tables=played,
        artwork=Artwork(replays=partial(sample_games, subject, [shown], {}, seed)),
    )


def _tables(subject: Subject, design: Design, asked: Sequence[int]) -> list[Design]:
    """The game with each number of players: as a `Literal` lists them, or as `validate` allows."""

    def having(count: int) -> Design:
        values = {**design.values, "players": count}
        return design if count == design.players else subject.design(values)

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


def _faults(subject: Subject, design: Design, main: Design, seed: int) -> list[Finding]:
    hunt = subject.hunt(design, seed)
    subject.show("Checking the rules, and compiling", 0, 1)
    inspected = range(CHECKED_GAMES if design is main else 5)
    said = []
    for fault in hunt.faults(inspected, (), None if subject.interpret else CHECKED_GAMES):
        words: list[object] = ["--seed", seed]
        if fault.agents:
            words += ["--agents", ",".join(fault.agents), "--number", fault.number]
        again = subject.command("check", design.label, *words)
        what = (
            "The game may be endless" if fault.kind == "endless_game" else "The rules have a fault"
        )
        text = f"{what}: {fault.text}."
        said.append(Finding(fault.kind, FAULT, text, tuple(dict.fromkeys(fault.agents)), again))
    return said + [
        Finding("doubt", "problem", f"Check this: {x.rstrip('?')}.") for x in hunt.doubts()
    ]


def _distinct(faults: Iterable[Finding]) -> list[Finding]:
    """One fault may show with each number of players, at another move."""
    first: dict[tuple[str, str], Finding] = {}
    for fault in faults:
        cause = fault.text.partition(", in move")[0]
        first.setdefault((fault.kind, cause), fault)
    return [*first.values()]
