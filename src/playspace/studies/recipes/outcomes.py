"""What a recipe leaves to be published."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from ...analysis.findings import Finding
from ...analysis.findings.changes import Playtest
from ...engine.design import Design
from ...files import safe_name
from ...report.layout import Layout
from ...report.pages import Artwork
from ...report.playtests import Brief
from ...tables.reading import Tables


@dataclass(frozen=True)
class Outcome:
    kind: str  # Such as `playtest`.
    folder: Path  # That it should have.
    design: Design
    command: str  # That gives it again.
    layout: Layout
    findings: Sequence[Finding]
    estimates: pd.DataFrame
    parameters: Mapping[str, Any]  # For MLflow.
    tables: Tables = field(default_factory=lambda: Tables({}))
    artwork: Artwork = field(default_factory=Artwork)
    brief: Brief | None = None  # Of a playtest.
    files: Mapping[str, bytes] = field(default_factory=dict)  # To put beside the page, by name.

    @property
    def playtest(self) -> Playtest:
        return Playtest(self.brief.settings if self.brief else {}, self.findings, self.estimates)


def folder_for(top: str, game: str, design: str, seed: int, *more: str) -> Path:
    words = [game, *shlex.split(design)]
    if seed != 1:
        words.append(f"seed={seed}")
    return Path(top, safe_name("_".join([*words, *more]).replace("=", "-")))
