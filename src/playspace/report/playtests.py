"""The page of a playtest or a balance, for a designer who knows no statistics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..analysis.findings import Finding
from ..analysis.findings.changes import Playtest, changes
from ..analysis.findings.evidence import Evidence
from ..analysis.findings.strategies import way_names
from ..analysis.findings.verdicts import FAULT, FINE, NOTE, PROBLEM, UNSURE
from ..tables.labels import spell
from ..tables.reading import Tables
from . import playtest_figures
from .layout import Exhibit, Layout, Run
from .pages import Artwork, render, sections_of

REPLAYS = 3
OF_METHOD = ("trust", "depth")  # Kinds of finding, unless they are a doubt.
Cards = Mapping[str, Mapping[str, Any]]  # A table's cells, by row and column.


@dataclass(frozen=True)
class Brief:
    """What the page has beyond its findings and estimates."""

    settings: Mapping[str, str]  # Every parameter and cell, and a digest of the rules.
    parameters: Mapping[str, Any]
    cards: Mapping[str, Cards]  # By parameter.
    evidence: Evidence | None = None  # There is none after a fault in the rules.
    # Those of a balance:
    before: Playtest | None = None
    patch: Sequence[Finding] = field(default_factory=list)


def playtest_page(
    layout: Layout,
    brief: Brief,
    now: Playtest,
    last: Playtest | None,
    tables: Tables,
    artwork: Artwork,
    run: Run,
) -> str:
    of_method = [x for x in now.findings if x.kind in OF_METHOD and x.severity != UNSURE]

    def having(*severities: str) -> list[Finding]:
        return [x for x in now.findings if x.severity in severities and x not in of_method]

    figures: dict[str, Any] = dict.fromkeys(
        ["sections", "resources", "later", "trials", "cast", "ways"], ()
    )
    if evidence := brief.evidence:
        cast = playtest_figures.cast_of(evidence)
        estimates = playtest_figures.in_plain_words(now.estimates, cast)
        parts, drawings = playtest_figures.figures_of(evidence, estimates)
        parts["later"].append(Exhibit(title="Step through a game", replay=REPLAYS))
        artwork = replace(artwork, figures=drawings)
        figures = {k: sections_of(x, estimates, tables, artwork, k) for k, x in parts.items()}
        figures["cast"] = cast
        figures["ways"] = way_names(evidence)
    return render(
        "playtest.html",
        layout=layout,
        brief=brief,
        problems=having(FAULT, PROBLEM),
        unsure=having(UNSURE),
        fine=having(FINE),
        notes=having(NOTE),
        of_method=of_method,
        changes=last and changes(last, now),
        tables=sorted(tables.files),
        spell=spell,
        board_script=artwork.board_script,
        run=run,
        **figures,
    )
