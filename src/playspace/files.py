"""Read text as people save it, and write files so that none is ever half written."""

import hashlib
import os
import re
import shutil
import time
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .errors import InputError
from .limits import LARGEST_FILE

DRAFTS = ".*.draft"
LONGEST_NAME = 80
UNUSED_SECONDS = 30 * 24 * 3600  # Then an entry of the cache is deleted.
UNKNOWN_ENCODING = "latin-1"  # It takes any bytes, so the library goes on to no guess of its own.
MARKS = b"\xef\xbb\xbf\xfe\xff\0"  # The bytes of byte-order marks.


def cache_folder() -> Path:
    home = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache") / "playspace"
    return Path(os.environ.get("PLAYSPACE_CACHE") or home).expanduser()


@contextmanager
def one_at_a_time(entry: Path, patience: float = -1) -> Iterator[None]:
    """Make others wait while a file is made. With no locks, none waits.

    The library's stand-in for a lock is refused, since it would outlive a killed process.
    """
    from filelock import FileLock

    with ExitStack() as stack:
        with suppress(OSError, NotImplementedError):
            stack.enter_context(FileLock(f"{entry}.lock", patience, fallback_to_soft=False))
        yield


def forget_unused(folder: Path, suffix: str) -> None:
    for entry in folder.glob(f"*{suffix}*"):
        if entry.stat().st_mtime < time.time() - UNUSED_SECONDS:
            entry.unlink()


def safe_name(text: str) -> str:
    """A name for a file or a rule. If it has to be changed, a hash keeps it apart from others."""
    safe = re.sub(r"[^A-Za-z0-9_.-]+", "-", text).strip("_.-")[:LONGEST_NAME]
    if safe == text and text not in ("", "index"):
        return text
    return f"{safe or 'x'}-{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:8]}"


def is_file(path: str | Path) -> bool:
    """`Path.is_file` raises if a name is too long to be a file's."""
    return os.path.isfile(path)  # noqa: PTH113


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    return decode(read_bytes(path, limit=limit), str(path))


def read_bytes(path: Path, first: int = 0, limit: int = LARGEST_FILE) -> bytes:
    """Its `first` bytes, or else all of them."""
    try:
        with path.open("rb") as file:
            if first:
                return file.read(first)
            check_size(str(path), path.stat().st_size, limit)
            return read_stream(file, str(path), limit)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def read_stream(stream: BinaryIO, name: str, limit: int = LARGEST_FILE) -> bytes:
    """A pipe or a device has no size to check beforehand, and may never end."""
    data = bytearray()
    while chunk := stream.read(1 << 20):
        data += chunk
        check_size(name, len(data), limit)
    return bytes(data)


def check_size(name: str, size: int, limit: int = LARGEST_FILE) -> None:
    if size > limit:
        raise InputError(f"{name} is larger than the limit of {limit / 1e6:g} MB")


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32 with a mark, or else Windows-1252. All line ends become \\n."""
    from bs4 import UnicodeDammit

    if not data.strip(MARKS):  # The library takes no text for a failure.
        return ""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", UNKNOWN_ENCODING])
    text = decoded.unicode_markup or ""
    if "\0" in text or decoded.original_encoding == UNKNOWN_ENCODING:
        raise InputError(f"{name} is not a text file; save it as UTF-8")
    # Files joined end to end keep their marks, and DOS ended a file with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary name for a file or a folder, and rename it to `path` if all goes well."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(path)
    except OSError as error:
        if not error.errno:
            raise
        raise OSError(f"cannot write {path}: {os.strerror(error.errno)}") from error
    finally:
        with suppress(OSError):
            if draft.is_dir():
                shutil.rmtree(draft)
            else:
                draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
