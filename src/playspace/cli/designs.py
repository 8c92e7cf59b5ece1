"""Commands for a designer's own game: new, playtest, balance, compare and tune."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from typer import Argument, Exit, Option

from ..limits import MOST_SAMPLES, MOST_TRIALS, USUAL_MINUTES, USUAL_TRIALS
from .options import (
    DEFAULT_SEED,
    Account,
    AsJson,
    Cores,
    Estimate,
    GameName,
    Interpret,
    Partition,
    Profile,
    Seed,
    Settings,
    Slurm,
)

if TYPE_CHECKING:
    from ..analysis.findings import Finding
    from ..pipeline.runner import Runner
    from ..studies.recipes.rounds import Recipe

T = TypeVar("T")
Games = Annotated[
    int, Option("-n", min=2, max=MOST_SAMPLES, metavar="N", help="Games of a design.")
]
DuelGames = Annotated[
    int | None, Option("-n", min=2, max=100_000, metavar="N", help="Games of a duel.")
]
Minutes = Annotated[
    float, Option(max=10_000, metavar="M", help="Of a playtest on 2 cores, compiling aside.")
]
Trials = Annotated[int, Option(min=1, max=MOST_TRIALS, metavar="N", help="Designs to try.")]
Players = Annotated[
    str | None,
    Option(
        "--agents", metavar="A,B", help="One for each seat, or one for all. By default, the expert."
    ),
]


def new(
    name: Annotated[str, Argument(metavar="NAME")],
    like: Annotated[
        str | None, Option(metavar="GAME", help="Copy this built-in game instead.")
    ] = None,
) -> None:
    """Write a small working game, NAME.py, and a study of it, NAME.yaml."""
    from shlex import quote

    from .starter import start, start_like

    if like is None:
        game, study = (quote(str(path)) for path in start(name))
        print(f"Wrote {game} and {study}. Try:\n")
        commands = [f"check {game}", f"playtest {game}", f"run study={study}"]
    else:
        game = quote(str(start_like(name, like)))
        print(f"Wrote {game}, a copy of {like}. Try:\n")
        commands = [f"list {game}", f"check {game}", f"replay {game}"]
    for command in commands:
        print(f"  playspace {command}")


def playtest(
    game: GameName,
    settings: Settings = None,
    minutes: Minutes = USUAL_MINUTES,
    agents: Annotated[
        str | None,
        Option(
            metavar="A,B",
            help="To join the ladder. With a search, they and the expert are all of it.",
        ),
    ] = None,
    games: DuelGames = None,
    players: Annotated[str, Option(metavar="2,3", help="Numbers of players to try.")] = "",
    fresh: Annotated[
        bool, Option("--fresh", help="Train new experts, even after a small edit.")
    ] = False,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    estimate: Estimate = False,
    slurm: Slurm = False,
    partition: Partition = None,
    account: Account = None,
    profile: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Check the rules, run the standard study, and report what a designer should know."""
    from ..errors import InputError
    from ..pipeline.compiling_ahead import compiling_ahead
    from ..pipeline.keeping import keep
    from ..pipeline.warm_starts import earlier_settings
    from ..studies.recipes import playtest as recipe
    from ..tables.labels import settings_from
    from .terminal import print_json

    counts = players.replace(",", " ").split()
    if not all(count.isdecimal() for count in counts):
        raise InputError(f"--players takes numbers such as 2,3,4, not {players!r}")
    request = recipe.Request(minutes, games, agents or (), [*map(int, counts)], seed)
    with _running(game, cores, interpret, slurm, partition, account, profile) as runner:
        subject = runner.subject
        design = subject.design(settings_from(settings or []))
        with compiling_ahead(subject, design):
            earlier = {} if fresh else earlier_settings(subject, design, minutes)
            steps = recipe.playtest(subject, design, request._replace(earlier=earlier))
            outcome = _followed(runner, steps, "playtest", estimate, as_json)
        page = keep(outcome, subject)
    if as_json:
        print_json({"report": str(page), "findings": [x._asdict() for x in outcome.findings]})
    else:
        _print_findings(outcome.findings)
        print(f"\nThe report is {page}")
    if outcome.estimates.empty:
        raise Exit(1)


def balance(
    game: GameName,
    ranges: Annotated[
        list[str] | None,
        Argument(
            metavar="[K=LOW..HIGH...]",
            help="Or K=A,B,C, or K=V to set one. cards.*.cost=-1..+2 is around each row's own. "
            "With no range, every number may change, even one that is set.",
        ),
    ] = None,
    minutes: Minutes = USUAL_MINUTES,
    games: DuelGames = None,
    trials: Trials = USUAL_TRIALS,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    slurm: Slurm = False,
    partition: Partition = None,
    account: Account = None,
    profile: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Find the smallest change that removes a playtest's problems, and confirm it."""
    from ..pipeline.keeping import keep
    from ..studies.recipes import balance as recipe
    from ..tables.labels import settings_from
    from .terminal import print_json

    request = recipe.Request(settings_from(ranges or []), minutes, games, trials, seed)
    with _running(game, cores, False, slurm, partition, account, profile) as runner:
        found = runner.follow(recipe.balance(runner.subject, request))
        page = keep(found.outcome, runner.subject)
    tables = [str(page.parent / name) for name in found.outcome.files]
    if as_json:
        said = {"before": found.before, "after": found.outcome.findings, "notes": found.notes}
        print_json(
            {"design": found.design}
            | {name: [x._asdict() for x in findings] for name, findings in said.items()}
            | {"tables": tables, "trials": found.trials, "report": str(page)}
        )
        return
    print("Patch notes\n")
    _print_findings(found.notes)
    print(f"\nTrials: {found.trials}. The report is {page}")
    for table in tables:
        print(f"The mended table is {table}")


def compare(
    game: GameName,
    settings: Settings = None,
    a: Annotated[list[str] | None, Option("--a", metavar="K=V", help="Of one. Repeats.")] = None,
    b: Annotated[list[str] | None, Option("--b", metavar="K=V", help="Of the other.")] = None,
    agents: Players = None,
    games: Games = 1000,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    estimate: Estimate = False,
    slurm: Slurm = False,
    partition: Partition = None,
    account: Account = None,
    profile: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Play two designs on the same deals, and give each metric of b less that of a."""
    from ..analysis.wording import written
    from ..studies.recipes import compare as recipe
    from ..tables.labels import settings_from
    from .terminal import estimate_json, print_columns, print_json

    with _running(game, cores, interpret, slurm, partition, account, profile) as runner:
        subject, shared = runner.subject, settings_from(settings or [])
        first, second = (subject.design(shared | settings_from(own or [])) for own in (a, b))
        steps = recipe.compare(subject, first, second, agents, games, seed)
        compared = _followed(runner, steps, "compare", estimate, as_json)
    rows, players = [*compared.itertuples()], compared.attrs["agents"]
    if as_json:
        found = {
            row.metric: estimate_json(row)
            | {k: getattr(row, k) for k in ("a", "b", "q", "verdict")}
            for row in rows
        }
        print_json(
            {
                "a": first.label,
                "b": second.label,
                "games": games,
                "agents": players,
                "differences": found,
            }
        )
        return
    print(f"a: {first.label or 'the default'}\nb: {second.label or 'the default'}")
    print(f"{games:,} games of each, played by {players}\n")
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
    trials: Trials = USUAL_TRIALS,
    agents: Players = None,
    games: Games = 400,
    interpret: Interpret = False,
    seed: Seed = DEFAULT_SEED,
    cores: Cores = None,
    estimate: Estimate = False,
    slurm: Slurm = False,
    partition: Partition = None,
    account: Account = None,
    profile: Profile = None,
    as_json: AsJson = False,
) -> None:
    """Search for a design that meets the goals, and confirm it on fresh games."""
    from ..pipeline.keeping import keep
    from ..studies.recipes import tune as recipe
    from ..tables.labels import settings_from
    from .terminal import estimate_json, print_json

    asked = settings_from(ranges), settings_from(goal or [])
    with _running(game, cores, interpret, slurm, partition, account, profile) as runner:
        steps = recipe.tune(runner.subject, recipe.Request(*asked, agents, games, trials, seed))
        found = _followed(runner, steps, "tune", estimate, as_json)
        page = keep(found.outcome, runner.subject)
    if as_json:
        confirmed = {row.metric: estimate_json(row) for row in found.confirmed.itertuples()}
        goals = found.confirmed.dropna(subset="verdict").set_index("metric").verdict.to_dict()
        print_json(
            {"design": found.design, "confirmed": confirmed, "goals": goals}
            | {"trials": len(found.trials), "resumed": found.resumed, "report": str(page)}
        )
        return
    _print_findings(found.outcome.findings)
    earlier = f", {found.resumed} of them earlier" if found.resumed else ""
    print(f"\nTrials: {len(found.trials)}{earlier}. The report is {page}")


@contextmanager
def _running(game: str, cores: int | None, interpret: bool, *where: Any) -> Iterator["Runner"]:
    """`where` has the options for a cluster."""
    from ..pipeline.runner import running
    from .terminal import progress_bar

    cluster = None
    if any(option not in (None, False) for option in where):
        from ..pipeline.executors.cluster import Cluster
        from ..pipeline.executors.driver import SnakemakeExecutor

        cluster = SnakemakeExecutor(Cluster(*where), cores)
    with (
        progress_bar() as show,
        running(game, cluster, cores=cores, interpret=interpret, show=show) as runner,
    ):
        yield runner


def _followed(runner: "Runner", recipe: "Recipe[T]", name: str, estimate: bool, as_json: bool) -> T:
    """With `--estimate`, the command ends here."""
    if not estimate:
        return runner.follow(recipe)
    from .estimate import print_estimate

    print_estimate(name, runner.remaining(recipe), as_json)
    raise Exit


def _print_findings(findings: "Sequence[Finding]") -> None:
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 110) - 9
    for found in findings:
        text = f"{found.text} {found.remedy}".strip()
        lines = textwrap.wrap(text, max(width, 30), break_on_hyphens=False)
        print(f"{found.severity:9}" + f"\n{'':9}".join(lines))
        if found.command:
            print(f"{'':9}{found.command}")
