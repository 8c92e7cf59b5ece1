"""Turn an exception in an author's code into their own line and a sentence."""

import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError

ENGINE = Path(__file__).resolve().parent
LIBRARIES = tuple({sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")})


def is_library(filename: str) -> bool:
    """Does this file come with Python, or with an installed package other than playspace?"""
    return filename.startswith(LIBRARIES) and not Path(filename).is_relative_to(ENGINE.parent)


def is_authored(filename: str) -> bool:
    file = Path(filename).resolve()
    return not (filename[0] == "<" or is_library(filename) or file.is_relative_to(ENGINE))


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
        frames = [f for f in traceback.extract_tb(error.__traceback__) if is_authored(f.filename)]
        place = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else ""
        cause = f"{type(error).__name__}: {error}" if frames else str(error) or repr(error)
        raise InputError(": ".join(filter(None, [context, place, cause]))) from error
