"""Note the files that an author's code really opens, whatever it calls them."""

import hashlib
import inspect
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from .engine.loading.blame import is_library
from .files import cache_folder
from .places import ARTEFACTS, DATABASE, REPORTS, RESULTS
from .sources import PACKAGE, digest

Opened = dict[str, str]  # The digest that each file had. The name of a listed folder ends in `/`.
WRITTEN = "written"  # In place of a digest. A file that the author's code makes is its own affair.
LISTING = ("os.listdir", "os.scandir")
EVENTS = {"open", "os.rename", "sqlite3.connect", *LISTING}
WRITING = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
OUTPUT = (*map(str, (RESULTS, REPORTS, ARTEFACTS)), "playtests", "tuning", "played", "__pycache__")
SYSTEM = ("/proc/", "/sys/", "/dev/")
FOR_AUTHORS = tuple(
    str(PACKAGE / part) for part in ("games", "engine/loading/importing.py", "inputs")
)
CALLERS = tuple(str(PACKAGE / part) for part in ("api.py", "cli", "pipeline", "studies"))
_NOTES: list[Opened] = []


@contextmanager
def noting_files() -> Iterator[Opened]:
    """In all threads."""
    _listen()
    opened: Opened = {}
    _NOTES.append(opened)
    try:
        yield opened
    finally:
        _NOTES[:] = [each for each in _NOTES if each is not opened]


def inputs_among(opened: Opened) -> Opened:
    """Without what the author's code wrote, or read and then deleted."""
    return {k: v for k, v in opened.items() if v != WRITTEN and (not v or Path(k).exists())}


def present_digest(name: str) -> str:
    if not name.endswith("/"):
        return digest(Path(name))
    found = (path.name for path in Path(name).glob("[!.]*"))
    names = sorted(x for x in found if x not in OUTPUT and not x.startswith(DATABASE.name))
    return hashlib.sha256(repr(names).encode()).hexdigest()[:16]


@cache
def _listen() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in EVENTS or not _NOTES or not _is_author_asking(event):
        return
    is_written = event == "os.rename" or (event == "open" and arguments[2] & WRITING)
    given = arguments[1] if event == "os.rename" else arguments[0]
    if isinstance(given, int):
        return
    given = os.fsdecode(given or ".")
    if event == "sqlite3.connect" and given.startswith("file:"):
        given = unquote(urlsplit(given).path)
    if not (name := _name_of(given)) or (event in LISTING and name.partition(os.sep)[0] in OUTPUT):
        return
    name += "/" if event in LISTING else ""
    for opened in _NOTES:
        if is_written or name not in opened:
            opened[name] = WRITTEN if is_written else present_digest(name)


def _is_author_asking(event: str) -> bool:
    """Not so if it is playspace that reads for itself, or Python that looks for a module."""
    frame: Any = inspect.currentframe()
    frame = frame.f_back.f_back
    if event == "os.listdir" and frame and "importlib" in frame.f_code.co_filename:
        return False
    while frame:
        file = frame.f_code.co_filename
        if file == __file__ or file.startswith(CALLERS):
            return False
        if file.startswith(FOR_AUTHORS) or _is_authored(file):
            return True
        frame = frame.f_back
    return False


def _is_authored(file: str) -> bool:
    return not (file.startswith(("<frozen", "<string", str(PACKAGE))) or is_library(file))


def _name_of(given: str) -> str:
    """From the current folder. What is installed, cached or no plain file has none."""
    with suppress(ValueError):
        given = source_from_cache(given)
    path = os.path.abspath(given)  # noqa: PTH100 (it must not follow links)
    skipped = (*SYSTEM, f"{PACKAGE}{os.sep}", f"{cache_folder().absolute()}{os.sep}")
    if f"{path}/".startswith(skipped) or is_library(path) or Path(path).is_fifo():
        return ""
    try:
        return os.path.relpath(path)
    except ValueError:  # It is on another drive.
        return path
