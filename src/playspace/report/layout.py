"""What a study says about its page."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from ..analysis.estimates import Query, Spec, listed

# `{name}` or `{name.part}`, where `name` is one of the study's `numbers`.
PLACEHOLDER = re.compile(r"\{(\w+)(?:\.([\w.]+))?\}")
PARTS = ("value", "n", "unknown", "failures", "design")  # Or any parameter or key.


class Series(Query):
    label: str = ""


def _as_series(value: Any) -> list[Any]:
    return [{"metric": item} if isinstance(item, str) else item for item in listed(value)]


SeriesList = Annotated[list[Series], BeforeValidator(_as_series)]


class Exhibit(Spec):
    """One section of a page: a chart of `lines`, a `table`, a game's own `figure`, or `play`."""

    title: str = ""
    caption: str = ""
    where: dict[str, Any] = {}
    lines: SeriesList = []
    x: str | None = None
    by: str | None = None  # A colour for each of its values.
    y: str = ""  # The label of that axis.
    log: bool = False
    table: SeriesList = []
    rows: list[str] = []
    figure: str | None = None
    play: int = Field(0, ge=0, le=200)  # How many puzzles the reader can play.

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(map(bool, (self.lines, self.table, self.figure, self.play))) != 1:
            raise ValueError("a figure needs one of lines, table, figure and play")
        if self.lines and not self.x:
            raise ValueError("lines need an x")
        return self

    @property
    def series(self) -> list[Series]:
        return self.lines or self.table

    @property
    def axes(self) -> list[str]:
        """The settings that tell its rows apart."""
        return [key for key in (self.x, self.by) if key] if self.lines else self.rows


class Layout(Spec):
    title: str = ""
    question: str
    paper: str = ""  # A citation.
    numbers: dict[str, Query] = {}
    answers: list[str] = []
    figures: list[Exhibit] = []
