"""Find the earlier playtests of a game."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..analysis.findings import Finding
from ..analysis.findings.changes import Playtest
from ..errors import InputError
from ..files import is_file, read_text
from ..publishing import EARLIER
from ..tables.reading import Tables

OWNER = ".game"  # In a result's folder: the game, as a command takes it.
TABLES = ("settings", "findings", "estimates")


def last_playtest(top: Path, game: str, now: Playtest) -> Playtest | None:
    """Of any design. One that was the same in all ways is passed over, so that a page repeats."""
    return next((found for found in playtests_of(top, game) if not found.is_like(now)), None)


def playtests_of(top: Path, game: str) -> Iterator[Playtest]:
    """The latest first."""
    for file in sorted(_findings_of(top, game), key=lambda file: -file.stat().st_mtime_ns):
        with suppress(InputError, OSError):  # A damaged result must not spoil a new one.
            yield _read(file.parent)


def _findings_of(top: Path, game: str) -> Iterator[Path]:
    for owner in top.glob(f"*/{OWNER}"):
        if is_file(owner) and read_text(owner) == game:
            yield from owner.parent.glob("findings.parquet")
            yield from owner.parent.glob(f"{EARLIER}/*/findings.parquet")


def _read(folder: Path) -> Playtest:
    tables = Tables.of({name: folder / f"{name}.parquet" for name in TABLES})
    settings, said = tables["settings"], tables["findings"][["kind", "severity", "text"]]
    findings = [Finding(*row) for row in said.to_numpy()]
    return Playtest(
        dict(zip(settings.name, settings.value, strict=True)), findings, tables["estimates"]
    )
