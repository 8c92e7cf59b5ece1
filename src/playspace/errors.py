"""Errors that commands print as one line."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

PREFIX = "playspace: "
MOST_CHOICES_SHOWN = 8


class InputError(ValueError):
    """Something that the user can mend. The message names the place and the cause."""


class PipelineError(RuntimeError):
    """The pipeline stopped, and not for a fault in its input."""


def unknown(what: str, name: object, choices: Iterable[str]) -> InputError:
    """The error for a name that is not among `choices`, with the nearest one that is."""
    choices = list(choices)
    message = f"there is no {what} {name!r}"
    few = len(choices) <= MOST_CHOICES_SHOWN
    lowered = {choice.lower(): choice for choice in reversed(choices)}
    if nearest := get_close_matches(str(name).lower(), lowered, 1, 0.6 if few else 0):
        return InputError(f"{message}; did you mean {lowered[nearest[0]]!r}?")
    return InputError(f"{message}; choose from {', '.join(choices)}" if choices else message)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def one_line(error: BaseException) -> str:
    return PREFIX + " ".join(line.strip() for line in str(error).splitlines())
