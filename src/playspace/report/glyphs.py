"""Text that matplotlib has no font for. It only measures a chart's text: the browser draws it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from unicodedata import category, east_asian_width


@contextmanager
def any_script() -> Iterator[None]:
    """A missing glyph is measured as a box that is a little wider than a Chinese character."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from")
        yield


def letters_in(text: str) -> int:
    """Its width, in Latin letters."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def emoji_in(text: str) -> int:
    return sum(category(each) == "So" and east_asian_width(each) == "W" for each in text)
