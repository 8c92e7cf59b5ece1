"""Whose a function is, which decides how strictly it is compiled."""

from functools import cache
from pathlib import Path
from typing import Any

from ...loading.blame import ENGINE, is_authored

LIBRARY = ENGINE / "compiler" / "library"


def is_authors(function: Any) -> bool:
    """Its lines are blamed, and its arithmetic is checked."""
    return _is_authors(function.__code__.co_filename)


def is_library(function: Any) -> bool:
    return _is_library(function.__code__.co_filename)


@cache
def _is_authors(file: str) -> bool:
    if file.startswith("<"):
        return not file.startswith("<playspace ")
    return is_authored(file) and not Path(file).resolve().is_relative_to(ENGINE.parent / "agents")


@cache
def _is_library(file: str) -> bool:
    return Path(file).resolve().is_relative_to(LIBRARY)
