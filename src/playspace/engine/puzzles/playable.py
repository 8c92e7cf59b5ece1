"""What a page needs to know of a puzzle, besides its text and its solution."""

from typing import Any

from .puzzle import Puzzle


def playable(puzzle: Puzzle, challenge: str) -> dict[str, Any]:
    """The design's settings for board.js, and any explanation, for hints and lessons."""
    parameters = puzzle.design.parameters.items()
    settings = {k: v for k, v in parameters if isinstance(v, str | int | float)}
    steps, before = [], challenge
    for reason, after, cells in puzzle.explain(challenge) if puzzle.explains else ():
        steps.append({"reason": reason, "cells": cells, "edits": _edits(before, after)})
        before = after
    return {"settings": settings, "steps": steps}


def _edits(before: str, after: str) -> str | list[tuple[int, str]]:
    """The characters that change, since whole boards would make a large pack megabytes long."""
    if len(before) != len(after):
        return after
    return [(i, new) for i, (old, new) in enumerate(zip(before, after, strict=True)) if old != new]
