"""Check a game's rules, put it through the standard study, and say what was found."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, get_args

import pandas as pd

from ....analysis.findings import Finding, findings, in_order
from ....analysis.findings.accepting import check_kinds, with_acceptance
from ....analysis.findings.changes import RULES
from ....analysis.findings.evidence import Evidence, Unreachable
from ....analysis.findings.faults import doubt_found, fault_found, stops, weighed_stalling
from ....analysis.findings.published import published
from ....analysis.findings.verdicts import NOTE
from ....analysis.statistics.estimates import joined
from ....engine.checker.faults import Kind
from ....engine.checker.hunt import Hunt
from ....engine.design import Design
from ....engine.language.parameters import choices
from ....errors import InputError, check_range
from ....files import read_text
from ....limits import CHECKED_GAMES, MOST_PLAYERS, MOST_SAMPLES, USUAL_MINUTES
from ....report.layout import Layout
from ....report.pages import Artwork
from ....report.playtests import Brief
from ....sources import game_files, key_of
from ....tables.labels import label, spell
from ...line_ups import Agents, agents_of
from ...pieces import Values
from ...printed import settings_of, tables_of
from ...replays import board_script_of, sample_games
from ...subjects import Subject
from ..outcomes import Outcome, folder_for
from ..rounds import Recipe, Round
from .arena import Arena
from .economy import with_economy
from .experiments import with_actions, with_habits
from .ladder import ladder_of
from .roles import with_roles
from .session import seats_only, whole_session
from .sizing import Budget
from .strategies import with_strategies
from .worths import with_worths

QUESTION = "Is it fair, does it reward skill, and does every move have a use?"
# The time for all other numbers of players, as a share of the main one's: by default, or if asked.
OTHER_TABLES, ASKED_TABLES = 0.25, 1.0
QUICK_LOOK = "this number of players had only a quick look"
MORE = 4  # Times the minutes, that an unsure verdict suggests.


class Request(NamedTuple):
    minutes: float = USUAL_MINUTES
    games: int | None = None  # Of a duel.
    agents: Agents = ()
    players: Sequence[int] = ()  # By default, all the numbers that the game declares.
    seed: int = 1
    earlier: Values = {}  # The other settings of a design whose experts these may go on from.


class Examined(NamedTuple):
    """After a fault in the rules there is only the outcome."""

    outcome: Outcome
    arena: Arena | None = None
    evidence: Evidence | None = None
    other_tables: Sequence[Evidence] = ()


def examine(subject: Subject, design: Design, request: Request) -> Recipe[Examined]:
    """A fault in the rules ends it, unless it is accepted or only that the game may never end."""
    if not request.minutes > 0:
        raise InputError(f"minutes must be above 0, not {request.minutes}")
    if request.games is not None:
        check_range("games", request.games, 1, MOST_SAMPLES)
    accepted, seed = design.game.accepted, request.seed
    check_kinds(accepted, get_args(Kind))
    given = agents_of(subject, design, request.agents)
    others = [x for x in _tables(subject, design, request.players) if x is not design]
    hunts = [subject.hunt(each, seed) for each in (design, *others)]
    said = _distinct(x for hunt in hunts for x in _faults(subject, hunt, hunt is hunts[0]))
    said = [with_acceptance(found, accepted) for found in said]
    layout = Layout(title=f"Playtest of {design.game.name}", question=QUESTION)
    folder = folder_for("playtests", design.game.name, design.label, seed)
    names = ",".join(agent.name for agent in given)
    command = subject.command("playtest", design.label, *_options(subject, request, names))
    checked = Outcome(
        "playtest", folder, design, command, layout, in_order(said), joined([]), {"seed": seed}
    )
    if any(map(stops, said)):
        return Examined(replace(checked, brief=_brief(design)))

    budget = Budget(request.minutes, request.games)
    arena, ladder = Arena(subject, design, budget, seed), ladder_of(subject, design, given, budget)
    arena.start_from(request.earlier)
    advice = f"--minutes {MORE * request.minutes:g} may settle it."
    evidence = yield from whole_session(arena, ladder, advice)
    offers = (yield from arena.play(arena.played.values())).tables["offers"]
    evidence = yield from with_habits(arena, evidence, _commonest_kinds(offers))
    for more in (with_actions, with_roles, with_worths, with_strategies, with_economy):
        evidence = yield from more(arena, evidence)
    others = others if evidence.payoffs.has_rivals else []
    share = 1 / max(1, len(others)) * (ASKED_TABLES if request.players else OTHER_TABLES)
    arenas, other_tables = [Arena(subject, x, budget.part(share), seed) for x in others], []
    for each in arenas:
        each.start_from(request.earlier)
        other_tables.append((yield from _other_table(each, evidence, bool(request.players))))
    played = yield Round([x for each in (arena, *arenas) for x in each.played.values()], seed)

    offered = sorted({*zip(offers.kind, offers.subject, strict=True)})
    unreachable = Unreachable(*hunts[0].unreachable(offered))
    evidence = replace(evidence, unreachable=unreachable, accepted=accepted)
    verdicts = findings(evidence, other_tables)
    said = [weighed_stalling(found, verdicts) for found in said]
    said += _warm_start_noted(arena, evidence, request.earlier, command)
    shown = arena.alone(evidence.panel.expert, 0)
    outcome = replace(
        checked,
        findings=in_order([*said, *(with_acceptance(found, accepted) for found in verdicts)]),
        estimates=published(evidence, other_tables),
        parameters={"seed": seed, "minutes": request.minutes, "games": shown.stop}
        | {"agents": ",".join([evidence.panel.expert, *evidence.ladder[::-1]])},
        tables=played.tables,
        artwork=Artwork(
            board_script=board_script_of(subject.game),
            replays=partial(sample_games, subject, [shown], {}, seed),
        ),
        brief=_brief(design, evidence),
    )
    return Examined(outcome, arena, evidence, other_tables)


def _warm_start_noted(
    arena: Arena, evidence: Evidence, earlier: Values, command: str
) -> list[Finding]:
    if not earlier or not arena.training(evidence.panel.expert).get("is_warm"):
        return []
    text = (
        f"The experts went on learning from those of an earlier playtest, which had "
        f"{label(earlier)}. That is quicker, but new experts are likelier to find a new strategy."
    )
    return [Finding("warm_start", NOTE, text, command=f"{command} --fresh")]


def _brief(design: Design, evidence: Evidence | None = None) -> Brief:
    tables = tables_of(design)
    parameters = {name: design.setting(name) for name in design.parameters if name not in tables}
    files = [file for file in game_files(design.game, []) if file.suffix == ".py"]
    code = [*map(read_text, files)] or [ast.dump(rule.tree) for rule in design.game.source]
    settings = {name: spell(value) for name, value in settings_of(design).items()}
    return Brief({RULES: key_of(code), **settings}, parameters, tables, evidence)


def _other_table(arena: Arena, main: Evidence, was_asked_for: bool) -> Recipe[Evidence]:
    """Its expert meets no ladder, so that of the main design vouches for it."""
    players = arena.design.players
    arena.title, advice = f"{players} players", f"A playtest with players={players} may settle it."
    doubt = main.trust.doubt if main.trust.is_weak else "" if was_asked_for else QUICK_LOOK
    stand_in = arena.subject.agent(main.panel.expert if main.panel.doubt else "random")
    return (yield from seats_only(arena, stand_in, advice, doubt))


def _options(subject: Subject, request: Request, agents: str) -> list[Any]:
    """Those that differ from the defaults."""
    options = {
        "--minutes": request.minutes != USUAL_MINUTES and f"{request.minutes:g}",
        "--agents": agents,
        "-n": request.games,
        "--players": ",".join(map(str, request.players)),
    }
    words = [word for name, value in options.items() if value for word in (name, value)]
    return [*words, "--seed", request.seed, *(["--interpret"] if subject.interpret else [])]


def _commonest_kinds(offers: pd.DataFrame) -> list[str]:
    available = offers[offers.agent == "random"].groupby("kind").available.sum()
    return [*available.sort_values(ascending=False, kind="stable").index]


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


def _faults(subject: Subject, hunt: Hunt, is_main: bool) -> list[Finding]:
    subject.show("Checking the rules, and compiling", 0, 1)
    inspected, said = range(CHECKED_GAMES if is_main else 5), []
    for fault in hunt.faults(inspected, (), None if subject.interpret else CHECKED_GAMES):
        words: list[object] = ["--seed", hunt.seed]
        if fault.agents:
            words += ["--agents", ",".join(fault.agents), "--number", fault.number]
        again = subject.command("check", hunt.design.label, *words)
        said.append(fault_found(fault.kind, fault.text, fault.agents, again))
    return [*said, *map(doubt_found, hunt.doubts())]


def _distinct(faults: Iterable[Finding]) -> list[Finding]:
    """One fault may show with each number of players, at another move."""
    first: dict[tuple[str, str], Finding] = {}
    for fault in faults:
        cause = fault.text.partition(", in move")[0]
        first.setdefault((fault.kind, cause), fault)
    return [*first.values()]
