"""The specs of the stages that present a run."""

from dataclasses import dataclass, field

from ...analysis.statistics.claims import Claim
from ...report.layout import Layout, Run
from ...studies.pieces import Games
from ...studies.subjects import Source
from ..tracking.entry import Entry


@dataclass(frozen=True)
class Gather:
    claims: list[Claim]
    tables: list[str]  # Those that are published even if they are empty.
    folder: str  # Where they will go.
    ladder: str = ""  # Its name in conf/agent.


@dataclass(frozen=True)
class Publish:
    source: Source
    run: Run
    layout: Layout
    skills: dict[str, str]
    matches: list[Games]  # To replay.
    drafts: str  # Where the tables wait, unless they are in place already.
    index: str  # The run's page, which new tables outdate.
    base: Layout | None = None  # Of the study that it extends, whose verdicts stand beside its own.
    extenders: dict[str, str] = field(default_factory=dict)  # The labels of those that extend it.


@dataclass(frozen=True)
class Report:
    run: Run
    layouts: dict[str, Layout]


@dataclass(frozen=True)
class Track:
    entries: dict[str, Entry]
    server: str  # A hash of its address.
