"""A study's page, and the index of a run. Each is one file that needs no network."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from matplotlib.axes import Axes

from ..analysis.findings import Finding
from ..analysis.statistics.estimates import matches
from ..analysis.wording import p_value, parts, statement
from ..errors import located
from ..tables.labels import label, settings_of
from ..tables.reading import Tables
from ..tables.schemas import SCHEMAS
from .causes import by_cause
from .charts import PALETTE, draw_dots, draw_lines, svg
from .grids import arrange, shown
from .layout import Exhibit, Layout, Run
from .sentences import fill, tally
from .side_by_side import Column, cause_of, numbered_causes

TEMPLATES = Path(__file__).parent / "templates"
DISCOVERIES = ("dead", "combo_lift", "combo_support", "counter_lift", "counter_support")


@dataclass(frozen=True)
class Artwork:
    """What a game adds to its pages."""

    figures: Mapping[str, Callable[[str, Tables, Axes], object]] = field(default_factory=dict)
    board_script: str = ""
    replays: Callable[[Exhibit, Tables], list[Any]] = lambda exhibit, tables: []
    skills: Mapping[str, str] = field(default_factory=dict)  # The agent that each stands for.
    playable: Callable[[str, str], dict[str, Any]] = lambda design, challenge: {}  # For board.js.
    comments: Sequence[Mapping[str, Any]] = ()  # That players left on moves.


@dataclass(frozen=True)
class Relatives:
    """The other studies of a run that judge a study's claims."""

    base: tuple[Layout, Tables] | None = None  # The one that it extends.
    extenders: Mapping[str, str] = field(default_factory=dict)  # Their labels, by name.


def study_page(
    name: str,
    layout: Layout,
    tables: Tables,
    artwork: Artwork,
    run: Run,
    findings: Sequence[Finding] = (),
    index: str = "",
    relatives: Relatives | None = None,
) -> str:
    """`findings` come before the layout's answers. `index` is the run's page, if it has one."""
    estimates = tables["estimates"]
    say = partial(fill, numbers=layout.numbers, estimates=estimates)
    sections = sections_of(layout.figures, estimates, tables, artwork)
    sections = [section | {"caption": say(section["caption"])} for section in sections]
    relatives, columns = relatives or Relatives(), []
    if relatives.base:
        columns = [_column(layout.extends, *relatives.base), _column(name, layout, tables)]
    return render(
        "study.html",
        name=name,
        layout=layout,
        findings=findings,
        index=index,
        **_conclusions(layout, estimates, tables),
        columns=columns,
        extenders=relatives.extenders,
        sections=sections,
        warnings=list(tables["warnings"].itertuples()) if "warnings" in tables else [],
        judged=_judged(tables["findings"]) if "findings" in tables else {},
        skills=artwork.skills,
        trainings=list(tables["trained_agents"].itertuples()) if "trained_agents" in tables else [],
        tables=sorted(tables.files),
        board_script=artwork.board_script,
        comments=artwork.comments,
        run=run,
    )


def sections_of(
    figures: Sequence[Exhibit],
    estimates: pd.DataFrame,
    tables: Tables,
    artwork: Artwork,
    prefix: str = "figure",
) -> list[dict[str, Any]]:
    sections = []
    for number, exhibit in enumerate(figures, 1):
        title = exhibit.title or f"Figure {number}"
        with located(f"the figure {title!r}"):
            content = _content(exhibit, f"{prefix}{number}", estimates, tables, artwork)
        sections.append({"title": title, "caption": exhibit.caption, **content})
    return sections


def index_page(studies: Sequence[tuple[str, Layout, Tables]], run: Run) -> str:
    """A study that extends another follows it, and their claims are listed once."""
    entries = []
    for base in (study for study in studies if not study[1].extends):
        family = [base, *(study for study in studies if study[1].extends == base[0])]
        columns = [_column(*study) for study in family] if len(family) > 1 else []
        entries += [
            {"name": name, "layout": layout, "columns": columns}
            | _conclusions(layout, tables["estimates"], tables)
            for name, layout, tables in family
        ]
    return render("index.html", studies=entries, run=run)


def _column(name: str, layout: Layout, tables: Tables) -> Column:
    claims = _conclusions(layout, tables["estimates"], tables)["claims"]
    return Column(name, layout.label or name, claims)


def _judged(findings: pd.DataFrame) -> dict[str, list[Finding]]:
    """By design."""
    return {
        design: [Finding(row.kind, row.severity, row.text) for row in rows.itertuples()]
        for design, rows in findings.groupby("design", sort=False)
    }


def _conclusions(layout: Layout, estimates: Any, tables: Tables) -> dict[str, Any]:
    """The answers and the claims, with numbers in their sentences."""
    say = partial(fill, numbers=layout.numbers, estimates=estimates)
    claims = tables["claims"] if "claims" in tables else SCHEMAS["claims"].empty_table().to_pandas()
    measured = [settings_of(design) for design in claims.design[claims.value.notna()] if design]
    shared = _shared(measured)
    rows = [
        row._replace(cause=say(row.cause), design=_without(shared, row.design))
        for row in claims.itertuples(index=False)
    ]
    counted = tally(claims, are_repeated=bool(layout.extends))
    answers = [text for text in (*map(say, layout.answers), counted) if text]
    return {"answers": answers, "claims": rows, "shared": label(shared)}


def _shared(designs: Sequence[Mapping[str, str]]) -> dict[str, str]:
    """The settings that several designs all have."""
    first = designs[0] if len(designs) > 1 else {}
    return {k: v for k, v in first.items() if all(other.get(k) == v for other in designs)}


def _without(shared: Mapping[str, str], design: str) -> str:
    return label({k: v for k, v in settings_of(design).items() if shared.get(k) != v})


def _content(
    exhibit: Exhibit, name: str, estimates: pd.DataFrame, tables: Tables, artwork: Artwork
) -> dict[str, Any]:
    """A picture, a grid of numbers, both, puzzles, games, or nothing where nothing was measured."""
    if exhibit.figure:
        return _drawing(exhibit, name, estimates, tables, artwork)
    if exhibit.play or exhibit.explain:
        kind = "puzzles" if exhibit.play else "lessons"
        return {kind: _solved_puzzles(exhibit, tables, artwork)}
    if exhibit.replay:
        return {"games": artwork.replays(exhibit, tables)}
    grid = arrange(exhibit, estimates, list(artwork.skills))
    if not grid.rows:
        return {"scan": any(s.found or s.metric in DISCOVERIES for s in exhibit.series)}
    if exhibit.table:
        return {"grid": grid}
    draw = draw_lines if exhibit.lines else draw_dots
    return {"picture": svg(partial(draw, exhibit, grid), name), "grid": grid}


def _drawing(
    exhibit: Exhibit, name: str, estimates: pd.DataFrame, tables: Tables, artwork: Artwork
) -> dict[str, Any]:
    """With `where`, the game's function gets the first design that matches, and only its rows."""
    design = ""
    if exhibit.where:
        found = [d for d in estimates.design.unique() if matches(settings_of(d), exhibit.where)]
        if not found:
            return {}
        design, tables = found[0], Tables(tables.files, [("design", "=", found[0])])
    return {"picture": svg(partial(artwork.figures[str(exhibit.figure)], design, tables), name)}


def _solved_puzzles(exhibit: Exhibit, tables: Tables, artwork: Artwork) -> list[dict[str, Any]]:
    if "attempts" not in tables:
        return []
    designs = {
        d
        for piece in tables.pieces("attempts", ["design"])
        for d in piece["design"].unique().to_pylist()
    }
    wanted = [design for design in designs if matches(settings_of(design), exhibit.where)]
    if not wanted:
        return []
    chosen = [("design", "in", wanted)]
    solved = tables.arrow("attempts", filters=[*chosen, ("status", "=", "solved")]).to_pandas()
    solved = solved.drop_duplicates(["design", "number"]).sort_values("number", kind="stable")
    texts = tables.arrow("challenges", ["design", "number", "text"], chosen).to_pandas()
    shared = _shared([*map(settings_of, wanted)])
    return [
        {"name": f"{_without(shared, row.design)}, challenge {row.number}".lstrip(", ")}
        | {"challenge": row.text, "solution": json.loads(row.solution)}
        | artwork.playable(row.design, row.text)
        for row in solved.head(exhibit.play or exhibit.explain).merge(texts).itertuples()
    ]


def render(template: str, *more_folders: Path, **context: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader([TEMPLATES, *more_folders]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {
        "by_cause": by_cause,
        "cause_of": cause_of,
        "numbered_causes": numbered_causes,
        "parts": parts,
        "p_value": p_value,
        "shown": shown,
        "statement": statement,
        "palette": PALETTE,
    }
    return environment.get_template(template).render(context)
