"""Errors that commands print as one line."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from numbers import Integral
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")
PREFIX = "playspace: "
WARNING, FAILURE = f"{PREFIX}warning: ", f"{PREFIX}failed: "  # The latter is no fault of the input.
MOST_CHOICES_SHOWN, LONGEST_SHOWN = 8, 200


class InputError(ValueError):
    """Something that the user can mend. The message names the place and the cause."""


class DamagedFile(InputError):
    def __init__(self, path: Path, cause: object, kind: str = "a table") -> None:
        super().__init__(f"{path} cannot be read as {kind}: {cause}")
        self.path = path


class NotCompiled(InputError):
    """An author's code does not compile. Each fault has its line and a way out."""

    def __init__(self, faults: Sequence[str], advice: str = "") -> None:
        self.faults = faults
        if len(faults) == 1:
            self.args = ("; ".join(filter(None, [*faults, advice])),)
        else:
            self.args = ("\n".join([f"{len(faults)} things do not compile; {advice}", *faults]),)

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return NotCompiled, ([str(self)],)


class Outgrown(BaseException):
    """Compiled code lacked room, and now has more: build it again, and repeat the work.

    It is no Exception, so that nothing takes it for a fault in the rules.
    """


def roomily(work: Callable[[], T], make_again: Callable[[], object] = lambda: None) -> T:
    """Repeat the work until it has room. `make_again` renews whatever holds compiled code."""
    while True:
        try:
            return work()
        except Outgrown:
            make_again()


class PipelineError(RuntimeError):
    """The pipeline stopped, and not for a fault in its input."""


class Advice(UserWarning):
    """Something that the user should know, but that stops nothing."""


def unknown(what: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among `choices`, with the nearest one that is."""
    choices = list(choices)
    if len(str(name)) > LONGEST_SHOWN:  # The search for the nearest is quadratic in its length.
        name = f"{name!s:.{LONGEST_SHOWN}}..."
    message = f"there is no {what} {name!r}"
    few = len(choices) <= MOST_CHOICES_SHOWN
    lowered = {choice.lower(): choice for choice in reversed(choices)}
    if nearest := get_close_matches(str(name).lower(), lowered, 1, 0.6 if few or name == "" else 0):
        return InputError(f"{message}; did you mean {lowered[nearest[0]]!r}?")
    return InputError(f"{message}; choose from {', '.join(choices)}" if choices else message)


def check_range(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        error.args = (f"{place}: {error}",)
        raise
    except Exception as error:
        error.add_note(place)
        raise


def one_line(error: BaseException) -> str:
    return PREFIX + " ".join(line.strip() for line in str(error).splitlines())


def show_warning(message: Warning | str, *place: object, **more: object) -> None:
    """For `warnings.showwarning`."""
    _show_once(str(message))


@cache
def _show_once(text: str) -> None:
    print(one_line(Exception(f"warning: {text}")), file=sys.stderr)


def error_line(error: BaseException) -> str:
    """As a job writes it, so that the run can tell bad input from any other failure."""
    line = one_line(error)
    return line if isinstance(error, InputError) else line.replace(PREFIX, FAILURE, 1)
