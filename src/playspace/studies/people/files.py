"""Sort the files given to `analyze` into records of play and simulated tables, and read them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from ...engine.design import Design
from ...engine.game import Game
from ...engine.play.importers import Reader, readers
from ...errors import InputError, located
from ...games import built_in, find_game
from ...inputs.logs.reading import Log, read_log
from ...inputs.logs.roles import Legend
from ...inputs.recorded import NAME, RECORDED, Recorded
from ...inputs.saved_games import SUFFIX as SAVED
from ...inputs.saved_games import SavedGame
from ...tables.labels import label, settings_of
from ...tables.reading import Tables, is_ours, schema_of
from .saved_games import design_among, recorded_of, rules_names, saved_games

LOG_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".parquet")


@dataclass(frozen=True)
class Gathered:
    simulated: Tables | None
    label: str  # Of the design that the agents played.
    design: Design | None  # If a game's own reader gave every record.
    recorded: Recorded
    files: list[Path]  # Of each record.
    warnings: list[str]
    accounts: list[str]  # How each log was read.
    skipped: list[tuple[Path, str]]  # With the reason.
    saved: dict[int, SavedGame]  # The games from the table, by the numbers of their records.
    set_aside: list[SavedGame]  # Others from there, which are not measured.


def gather(
    paths: Sequence[Path], settings: Mapping[str, str], legend: Legend, game: str | None
) -> Gathered:
    """A file that cannot be read is skipped, unless all are."""
    for table in filter(is_ours, (path for path in paths if path.suffix == ".parquet")):
        schema_of(table)  # One in a newer format must not be misread as a log.
    folders = {folder.resolve(): folder for folder in map(_simulation, paths) if folder}
    if len(folders) > 1:
        raise InputError(f"give one folder of simulated tables, not {len(folders)}")
    files = [path for path in paths if not _simulation(path)]
    owners = _owners(files, game)
    simulated = next((_played(folder) for folder in folders.values()), None)
    files = [*{path.resolve(): path for path in _expanded(files, owners)}.values()]
    from_table = [x for x in files if x.suffix.lower() == SAVED and SAVED not in owners]
    saved, set_aside, skipped = saved_games(from_table, settings)
    played = _chosen(simulated, settings) if simulated else label(settings)
    values = {**settings_of(played), **settings}
    own: dict[str, Reader] = {}
    editions = rules_names(saved)
    logs = {
        x.path: Log(recorded_of(x, legend.by, editions[x.opening.rules]), [], []) for x in saved
    }
    warnings = [f"{reason}; the file is left out" for _, reason in skipped]
    seen: dict[int, Path] = {}
    for path in (path for path in files if path not in from_table):
        if (suffix := path.suffix.lower()) in owners and suffix not in own:
            own[suffix] = Reader(Design(owners[suffix], values))
        try:
            log = _own(own[suffix], path, legend.by) if suffix in own else read_log(path, legend)
        except InputError as error:
            skipped.append((path, str(error)))
            warnings.append(f"{error}; the file is left out")
            continue
        logs[path], first = log, seen.setdefault(_fingerprint(log.recorded), path)
        if first != path:
            warnings.append(f"{path} has the same moves as {first}, and both are counted")
        warnings += log.warnings
    if not logs and set_aside:
        raise InputError("each game there is practice, in which a move was undone, or not begun")
    if not logs:
        reasons = "; ".join(reason for _, reason in skipped[:3])
        raise InputError(
            reasons or "those are playspace's own tables: add a log or a recorded game"
        )
    if settings and not own and not saved and not (simulated and settings_of(played)):
        raise InputError(f"{label(settings)} is no file, and a log has no parameters")
    accounts = [account for log in logs.values() for account in log.accounts]
    if not accounts and (legend.columns or legend.results):
        raise InputError("--column and --result are for logs, and no log was read")
    apart = {k: v for k, v in settings.items() if k not in settings_of(played)}
    if simulated and apart:
        warnings.append(f"the agents' tables were not made with {label(apart)}")
    if simulated and saved and settings_of(saved[0].opening.design) != settings_of(played):
        rules = saved[0].opening.design or "the default parameters"
        warnings.append(
            f"the people played with {rules}, and the agents' tables were made otherwise"
        )
    design = None if accounts or saved else next(iter(own.values())).design
    recorded = Recorded.together([log.recorded for log in logs.values()])
    sources = [path for path, log in logs.items() for _ in log.recorded.records]
    about = sources, warnings, accounts, skipped, dict(enumerate(saved)), set_aside
    return Gathered(simulated, played, design, recorded, *about)


def _fingerprint(recorded: Recorded) -> int:
    moves = recorded.moves[["player", "turn", *NAME]]
    return hash(pd.util.hash_pandas_object(moves, index=False).to_numpy().tobytes())


def _simulation(path: Path) -> Path | None:
    """The folder of playspace's own tables that a path is, or is one of."""
    folder = path if path.is_dir() else path.parent
    is_table = path.is_dir() or (path.suffix == ".parquet" and is_ours(path))
    return folder if is_table and is_ours(folder / "games.parquet") else None


def _played(folder: Path) -> Tables:
    for name in RECORDED:
        if not (folder / f"{name}.parquet").is_file():
            raise InputError(f"{folder} has games.parquet, but not {name}.parquet")
    return Tables.of({name: folder / f"{name}.parquet" for name in RECORDED})


def _chosen(simulated: Tables, settings: Mapping[str, str]) -> str:
    designs = simulated.arrow("games", ["design"])["design"].unique().to_pylist()
    with located(str(simulated.files["games"][0].parent)):
        return design_among(designs, settings)


def _owners(paths: Sequence[Path], name: str | None) -> dict[str, Game]:
    """The game that reads each suffix."""
    if not name and all(path.suffix.lower() in (*LOG_SUFFIXES, SAVED) for path in paths):
        return {}
    games = [find_game(each) for each in ([name] if name else built_in())]
    owners = {suffix: game for game in games for suffix in readers(game)}
    if name and not owners:
        raise InputError(f"{name} has no READERS; a log needs no --game")
    return owners


def _expanded(paths: Sequence[Path], owners: Mapping[str, Game]) -> Iterator[Path]:
    """A folder stands for the games recorded in it, or else for its logs."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        inside = sorted(each for each in path.iterdir() if each.name[0] not in ".~")
        own = [each for each in inside if each.suffix.lower() in (*owners, SAVED)]
        if not (files := own or [each for each in inside if each.suffix.lower() in LOG_SUFFIXES]):
            raise InputError(f"{path} has no recorded game, log or simulated table")
        yield from files


def _own(reader: Reader, path: Path, by: Sequence[str]) -> Log:
    for name in by:
        if name.lower() != "player":
            raise InputError(f"{path} has no column {name}; it can be grouped only by player")
    record = reader.read(path)
    grouped = replace(record, groups=record.players) if by else record
    return Log(Recorded.of(grouped), [*record.warnings], [])
