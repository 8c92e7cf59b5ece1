"""Read text as people save it, and write files so that none is ever half written."""

import codecs
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import InputError

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # It starts with UTF-16's mark, so it is tried first.
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or UTF-32 with a mark, or else Windows-1252. All line ends become \\n."""
    marked = [encoding for mark, encoding in MARKS if data.startswith(mark)]
    for encoding in marked[:1] or ("utf-8-sig", "cp1252"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            # Files joined end to end keep their marks, and DOS ended a file with Ctrl-Z.
            text = text.replace("\ufeff", "").rstrip("\x1a")
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise InputError(f"{name} is not a text file; save it as UTF-8")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a temporary name to write to, and rename it to `path` if all goes well."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")
