"""Read the warnings and errors that jobs leave in their logs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from ...errors import FAILURE, PREFIX, WARNING, InputError, PipelineError


def warnings_in(logs: Iterable[str]) -> list[str]:
    """Each once."""
    found = (line.removeprefix(WARNING) for line in _lines(logs) if line.startswith(WARNING))
    return list(dict.fromkeys(found))


def first_error(logs: Iterable[str]) -> InputError | PipelineError | None:
    for line in _lines(logs):
        if line.startswith(FAILURE):
            return PipelineError(line.removeprefix(FAILURE))
        if line.startswith(PREFIX) and not line.startswith(WARNING):
            return InputError(line.removeprefix(PREFIX))
    return None


def _lines(logs: Iterable[str]) -> Iterator[str]:
    for log in logs:
        with suppress(FileNotFoundError):
            yield from Path(log).read_text(errors="replace").split("\n")
