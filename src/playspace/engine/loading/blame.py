"""Turn an exception in an author's code into their own line and a sentence."""

import os
import sysconfig
import traceback
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from ...errors import InputError, unknown
from ..play.watchdog import Stall

ENGINE = Path(__file__).resolve().parents[1]
RUNNERS = (ENGINE, ENGINE.with_name("table"), ENGINE.with_name("views"))  # Of rules, as Python.
LIBRARIES = tuple(map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
OWNERS = {"State": "field of State called", "Chance": "method of rng called"}


def is_library(filename: str) -> bool:
    """Does this file come with Python, or with an installed package other than playspace?"""
    return filename.startswith(LIBRARIES) and not Path(filename).is_relative_to(ENGINE.parent)


@cache
def is_authored(filename: str) -> bool:
    file = Path(filename).resolve()
    return not (
        filename[0] == "<"
        or is_library(os.path.normpath(Path(filename).absolute()))
        or any(map(file.is_relative_to, RUNNERS))
    )


@contextmanager
def blaming(context: str = "") -> Iterator[None]:
    """Raise an InputError for anything that the author's code inside raises."""
    try:
        yield
    except InputError:
        raise
    except SyntaxError as error:
        raise InputError(f"{error.filename}, line {error.lineno}: {error.msg}") from error
    except Exception as error:
        raise InputError(": ".join(filter(None, [context, explain(error)]))) from error


def blamed_frame(error: Exception) -> traceback.FrameSummary | None:
    """The last of the author's lines that an exception passed through."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if is_authored(f.filename)]
    if isinstance(error, RecursionError):  # Where the stack runs out is chance: blame the call.
        visits = Counter((frame.filename, frame.lineno) for frame in frames)
        frames.sort(key=lambda frame: visits[frame.filename, frame.lineno])
    return frames[-1] if frames else None


def explain(error: Exception) -> str:
    if not (frame := blamed_frame(error)):
        return str(error) or repr(error)
    cause = ": ".join(filter(None, [type(error).__name__, str(error)]))
    if isinstance(error, AttributeError) and (owner := OWNERS.get(type(error.obj).__name__)):
        is_state = type(error.obj).__name__ == "State"
        names = vars(error.obj) if is_state else dir(type(error.obj))
        cause = str(unknown(owner, error.name, (name for name in names if name[0] != "_")))
    if isinstance(error, Stall):
        cause = f"the loop in {frame.name} never ends"
    return f"{frame.filename}, line {frame.lineno}: {cause}"
