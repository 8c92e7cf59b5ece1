"""Put a result's tables and page in place together, and never over what is someone else's."""

import filecmp
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import DamagedFile, InputError
from .files import cache_folder, one_at_a_time, read_bytes
from .tables.reading import is_ours, schema_of
from .tables.schemas import SCHEMAS

PAGE, EARLIER = "report.html", "earlier"
PAGE_MARK, TABLE_MARK = "· playspace</title>".encode(), b"PAR1"
HEAD = 100_000  # Bytes, among which a page has its mark.


def is_foreign(path: Path) -> bool:
    """Is something there that playspace did not write? A file that is cut short may be its own."""
    if not path.is_file():
        return path.exists()
    head = read_bytes(path, HEAD)
    if path.suffix != ".parquet":
        return bool(head) and PAGE_MARK not in head
    if not TABLE_MARK.startswith(head[: len(TABLE_MARK)]):
        return True
    try:
        schema_of(path)
    except DamagedFile:
        return False
    return not is_ours(path)


def check_free(paths: Iterable[Path], advice: str) -> None:
    for path in filter(is_foreign, paths):
        raise InputError(f"{path} would be overwritten; {advice}")


def check_folder(folder: Path, names: Collection[str]) -> None:
    """For `--out`: it may hold an earlier result that has these same files, but no other."""
    advice = "choose another folder with --out"
    if any(each.is_file() for each in (folder, *folder.parents)):
        raise InputError(f"--out needs a folder, but {folder} is a file or lies in one")
    check_free((folder / name for name in names), advice)
    for path in result_in(folder):
        if path.name not in names:
            raise InputError(f"{folder} holds another result, which would be overwritten; {advice}")


def result_in(folder: Path) -> list[Path]:
    """The page and the shared tables that playspace wrote there."""
    paths = [folder / PAGE, *(folder / f"{name}.parquet" for name in SCHEMAS)]
    return [path for path in paths if path.exists() and not is_foreign(path)]


@contextmanager
def publishing(folder: Path, keeps_earlier: bool = False) -> Iterator[Path]:
    """Give a folder to write in. If all goes well, its files replace the result in `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(".draft", ".", folder) as drafts:
        yield Path(drafts)
        new = {folder / draft.name: draft for draft in Path(drafts).iterdir()}
        with one_at_a_time(cache_folder() / "publishing"):
            check_free(new, "move it away, and run the command again")
            old = result_in(folder)
            is_same = all(path in new and filecmp.cmp(path, new[path], False) for path in old)
            replace_result(old, new, _shelf(old[0]) if keeps_earlier and not is_same else None)


def replace_result(old: Iterable[Path], new: Mapping[Path, Path], shelf: Path | None) -> None:
    """`new` has the draft of each file. The old files go on the shelf, if there is one.

    All that is old goes before anything new comes, and a page is only ever there with all its
    tables. Ctrl-C reaches only the main thread, which then waits for this one.
    """

    def swap() -> None:
        for path in sorted(old, key=_is_table):
            if shelf:
                shelf.mkdir(parents=True, exist_ok=True)
                path.replace(shelf / path.name)
            else:
                path.unlink(missing_ok=True)
        for path in sorted(new, key=_is_table, reverse=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            new[path].replace(path)

    with ThreadPoolExecutor(1) as thread:
        thread.submit(swap).result()


def numbered(path: Path) -> Iterator[Path]:
    """`pig`, `pig-2`, `pig-3` and so on."""
    return chain([path], (path.with_name(f"{path.name}-{number}") for number in count(2)))


def _shelf(file: Path) -> Path:
    written = time.strftime("%Y-%m-%d_%H-%M-%S", time.localtime(file.stat().st_mtime))
    return next(x for x in numbered(file.parent / EARLIER / written) if not x.exists())


def _is_table(path: Path) -> bool:
    return path.suffix == ".parquet"
