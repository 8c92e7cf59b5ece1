"""What a study says about its page."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from ..analysis.specs import Spec, known_keys, listed
from ..analysis.statistics.estimates import Query

# `{name}` or `{name.part}`, where `name` is one of the study's `numbers`.
PLACEHOLDER = re.compile(r"\{(\w+)(?:\.([\w.]+))?\}")
PARTS = ("value", "n", "p", "unknown", "failures", "design", "list")  # Or any parameter or key.
SERIES = "metric"  # Among an exhibit's rows: each series gets a row, and not a column.
CHART = {"by", "y", "log", "zero", "mark", "top"}
# Each kind of figure, with the keys that go with it.
KINDS = {"lines": {"x", "panels", *CHART}, "dots": {"rows", *CHART}}
KINDS |= {"table": {"rows", "by", "y", "top"}}
KINDS |= {kind: set() for kind in ("figure", "play", "replay", "explain")}


class Series(Query):
    label: str = ""


def _as_series(value: Any) -> list[Any]:
    return [{"metric": item} if isinstance(item, str) else item for item in listed(value)]


SeriesList = Annotated[list[Series], BeforeValidator(_as_series)]


class Exhibit(Spec):
    """One section of a page. docs/studies.md lists the kinds."""

    title: str = ""
    caption: str = ""
    where: dict[str, Any] = {}
    lines: SeriesList = []
    x: str | None = None
    by: str | None = None  # A colour for each of its values.
    panels: list[str] = Field(default=[], max_length=2)  # Small charts across, and then down.
    y: str = ""  # The label of the axis of values.
    log: bool = False
    zero: bool = True  # Start that axis at 0, unless it has negative values.
    mark: float | None = None  # A value to draw a line at.
    dots: SeriesList = []
    table: SeriesList = []
    rows: list[str] = []
    top: int | None = Field(default=None, ge=1)  # The rows whose intervals start highest.
    figure: str | None = None
    play: int = Field(default=0, ge=0, le=200)  # How many puzzles the reader can play,
    replay: int = Field(default=0, ge=0, le=20)  # or games they can step through,
    explain: int = Field(default=0, ge=0, le=20)  # or explained solutions.

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        """`ratios: length` is short for the dots of that model's incidence ratios."""
        if isinstance(given, dict) and "ratios" in given:
            names = listed((given := dict(given)).pop("ratios"))
            dots = [
                {"metric": f"{name}.ratio", "label": str(name).replace("_", " ")} for name in names
            ]
            usual = {"rows": ["term"], "log": True, "mark": 1, "y": "ratio to the baseline"}
            given = usual | given | {"dots": dots}
        return known_keys(given, [*cls.model_fields, "ratios"])

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(bool(getattr(self, kind)) for kind in KINDS) != 1:
            raise ValueError(
                "a figure needs one of lines, dots, ratios, table, figure, play, replay and explain"
            )
        kind = next(kind for kind in KINDS if getattr(self, kind))
        given = self.model_dump(exclude_defaults=True).keys() - {"title", "caption", "where", kind}
        for key in sorted(given - KINDS[kind]):
            raise ValueError(f"{key} has no effect on a figure of {kind}")
        if self.lines and not self.x:
            raise ValueError("lines need an x")
        if self.dots and (not self.rows or (self.by and len(self.dots) > 1)):
            raise ValueError("dots need rows, and take either `by` or several metrics")
        return self

    @property
    def series(self) -> list[Series]:
        return self.lines or self.dots or self.table

    @property
    def axes(self) -> list[str]:
        """The settings that tell its rows apart."""
        axes = [*self.panels[::-1], self.x, self.by] if self.lines else [*self.rows, self.by]
        return [axis for axis in axes if axis]


class Layout(Spec):
    title: str = ""
    question: str
    paper: str = ""  # A citation.
    note: str = ""  # What a reader must know before the answers.
    extends: str = ""  # The study whose other keys it has.
    label: str = ""  # Of its verdicts, beside those of a study that it extends or that extends it.
    numbers: dict[str, Query] = {}
    answers: list[str] = []
    figures: list[Exhibit] = []


@dataclass(frozen=True)
class Run:
    name: str
    command: str  # That makes it again.
    version: str
    scale: str = ""  # Recorded games have neither.
    seed: int | None = None
