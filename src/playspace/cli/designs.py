"""Commands for a designer's own game: new, playtest, compare and tune."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from ..limits import MOST_SAMPLES, MOST_TRIALS, USUAL_AGENT
from .options import (
    DEFAULT_SEED,
    Agents,
    AsJson,
    Cores,
    GameName,
    Interpret,
    Seed,
    Settings,
    design_of,
)

if TYPE_CHECKING:
    from ..analysis.findings import Finding

Games = Annotated[
    int, Option("-n", min=2, max=MOST_SAMPLES, metavar="N", help="Games of a design.")
]


def new(name: Annotated[str, Argument(metavar="NAME")]) -> None:
    """Write a small working game, NAME.py, and a study of it, NAME.yaml."""
    import shlex

    from .starter import start

    game, study = map(shlex.quote, map(str, start(name)))
    print(f"Wrote {game} and {study}. Try:\n")
    print(f"  playspace check {game}\n  playspace playtest {game}\n  playspace run study={study}")


def playtest(
    game: GameName,
    settings: Settings = None,
    minutes: Annotated[float, Option(max=10_000, metavar="M", help="Compiling aside.")] = 2,
    agents: Annotated[
        str | None,
        Option(metavar="A,B", help="To join the ladder. With a search, they are all of it."),
    ] = None,
    games: Annotated[
        int | None, Option("-n", min=2, max=100_000, metavar="N", help="Games of a duel.")
    ] = None,
    players: Annotated[str, Option(metavar="2,3", help="Numbers of players to try.")] = "",
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Check the rules, run the standard study, and report what a designer should know."""
    from ..errors import InputError
    from ..studies.recipes import playtest as job
    from ..studies.subjects import agents_of
    from .terminal import print_json, working

    design, counts = design_of(game, settings), players.replace(",", " ").split()
    if not all(count.isdecimal() for count in counts):
        raise InputError(f"--players takes numbers such as 2,3,4, not {players!r}")
    ladder = agents_of(design, agents) if agents else []
    with working(seed, cores, interpret) as bench:
        report = job.playtest(
            bench, design, job.Request(minutes, games, ladder, [*map(int, counts)])
        )
    if as_json:
        print_json({"report": str(report.page), "findings": [f._asdict() for f in report.findings]})
    else:
        _print_findings(report.findings)
        print(f"\nThe report is {report.page}")
    if report.estimates.empty:
        raise Exit(1)


def compare(
    game: GameName,
    settings: Settings = None,
    a: Annotated[list[str] | None, Option("--a", metavar="K=V", help="Of one. Repeats.")] = None,
    b: Annotated[list[str] | None, Option("--b", metavar="K=V", help="Of the other.")] = None,
    agents: Agents = USUAL_AGENT,
    games: Games = 1000,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Play two designs on the same deals, and give each metric of b less that of a."""
    from ..analysis.wording import written
    from ..engine.design import Design
    from ..studies.recipes import compare as job
    from ..studies.subjects import agents_of, game_of
    from ..tables.labels import settings_from
    from .terminal import estimate_json, print_columns, print_json, working

    rules, shared = game_of(game), settings_from(settings or [])
    first, second = (Design(rules, shared | settings_from(own or [])) for own in (a, b))
    with working(seed, cores, interpret) as bench:
        rows = [*job.compare(bench, first, second, agents_of(first, agents), games).itertuples()]
    if as_json:
        found = {
            row.metric: estimate_json(row)
            | {k: getattr(row, k) for k in ("a", "b", "q", "verdict")}
            for row in rows
        }
        print_json({"a": first.label, "b": second.label, "games": games, "differences": found})
        return
    print(f"a: {first.label or 'the default'}\nb: {second.label or 'the default'}")
    print(f"{games:,} games of each, played by {agents}\n")
    lines: list[Sequence[str]] = [("", "a", "b", "b − a (95% interval)", "b is")]
    for row in (row for row in rows if row.a or row.b):
        sides = (f"{x:.4g}" if row.unit == "number" else f"{x:.1%}" for x in (row.a, row.b))
        lines.append((row.metric, *sides, written(row), row.verdict))
    print_columns(lines)


def tune(
    game: GameName,
    ranges: Annotated[
        list[str], Argument(metavar="K=LOW..HIGH...", help="Or K=A,B,C, or K=V to fix one.")
    ],
    goal: Annotated[
        list[str] | None, Option(metavar="M=X", help="Such as turns=20, or turns=15..25. Repeats.")
    ] = None,
    trials: Annotated[
        int, Option(min=1, max=MOST_TRIALS, metavar="N", help="Designs to try.")
    ] = 40,
    agents: Agents = USUAL_AGENT,
    games: Games = 400,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    as_json: AsJson = False,
) -> None:
    """Search for a design that meets the goals, and confirm it on fresh games."""
    from ..studies.recipes.tune import Tuner
    from ..studies.subjects import agents_of, game_of
    from ..tables.labels import settings_from
    from .terminal import estimate_json, print_json, working

    with working(seed, cores, interpret) as bench:
        tuner = Tuner(bench, game_of(game), settings_from(ranges), settings_from(goal or []), games)
        found = tuner.run(agents_of(tuner.example, agents), trials)
    if as_json:
        confirmed = {row.metric: estimate_json(row) for row in found.confirmed.itertuples()}
        goals = found.confirmed.dropna(subset="verdict").set_index("metric").verdict.to_dict()
        print_json(
            {"design": found.design, "confirmed": confirmed, "goals": goals}
            | {"trials": len(found.trials), "resumed": found.resumed, "report": str(found.page)}
        )
        return
    _print_findings(found.findings)
    earlier = f", {found.resumed} of them earlier" * bool(found.resumed)
    print(f"\nTrials: {len(found.trials)}{earlier}. The report is {found.page}")


def _print_findings(findings: "Sequence[Finding]") -> None:
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 110) - 9
    for found in findings:
        lines = textwrap.wrap(found.text, max(width, 30), break_on_hyphens=False)
        print(f"{found.severity:9}" + f"\n{'':9}".join(lines))
        if found.command:
            print(f"{'':9}{found.command}")
