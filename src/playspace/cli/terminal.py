"""Results go to standard output, and progress to standard error."""

import json
import math
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from .. import threads
from ..errors import WARNING

T = TypeVar("T")


@contextmanager
def progress(what: str, total: int | None) -> Iterator[Callable[[int, int | None], None]]:
    """Give a function that takes how much is done, and the total."""
    with progress_bar() as show:
        show(what, 0, total)
        yield partial(show, what)


def in_order(what: str, count: int, cores: int, work: Callable[[range], T]) -> Iterator[T]:
    with progress(what, count) as show:
        yield from threads.in_order(count, cores, work, lambda done: show(done, count))


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int | None], None]]:
    """Only a terminal shows it."""
    console, what = Console(stderr=True), TextColumn("{task.description}", markup=False)
    columns = what, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    shown, shares_screen = console.is_terminal, Console().is_terminal
    with Progress(
        *columns, console=console, transient=True, disable=not shown, redirect_stdout=shares_screen
    ) as bar:
        task = bar.add_task("", total=None)
        yield lambda text, done, total: bar.update(
            task, description=text, completed=done, total=total
        )


def print_json(value: Any) -> None:
    print_result(json.dumps(_finite(value)))


def print_result(text: str) -> None:
    """With --json into a pipe, `main` sends all else that is printed to standard error."""
    is_piped = sys.__stdout__ and not sys.__stdout__.isatty()
    print(text, file=sys.__stdout__ if is_piped else sys.stdout)


def _finite(value: Any) -> Any:
    """JSON has no way to write what is not a finite number, so it becomes null."""
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_finite, value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def warn(text: str) -> None:
    print(WARNING + text, file=sys.stderr)


def estimate_json(row: Any) -> dict[str, Any]:
    numbers = {name: float(getattr(row, name)) for name in ("value", "low", "high")}
    return numbers | {"n": int(row.n), "unknown": int(row.unknown)}


def print_columns(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(indent + "  ".join(map(str.ljust, row, widths)).rstrip())
