"""Results go to standard output, and progress to standard error."""

import json
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn


@contextmanager
def progress(what: str, total: int | None) -> Iterator[Callable[[int, int | None], None]]:
    """Give a function that takes how much is done, and the total. Only a terminal shows the bar."""
    console = Console(stderr=True)
    columns = TextColumn(what), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    shown, shares_screen = console.is_terminal, Console().is_terminal
    with Progress(
        *columns, console=console, transient=True, disable=not shown, redirect_stdout=shares_screen
    ) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_json(value: Any) -> None:
    print(json.dumps(value))


def estimate_json(row: Any) -> dict[str, Any]:
    numbers = {name: float(getattr(row, name)) for name in ("value", "low", "high")}
    finite = {name: x if math.isfinite(x) else None for name, x in numbers.items()}
    return finite | {"n": int(row.n), "unknown": int(row.unknown)}


def print_columns(rows: Sequence[Sequence[str]], indent: str = "") -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print(indent + "  ".join(map(str.ljust, row, widths)).rstrip())
