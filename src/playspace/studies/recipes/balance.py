"""Find the smallest change that removes a playtest's problems, and confirm it with another."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import log1p
from typing import Any, NamedTuple

import pandas as pd

from ...analysis.findings import Finding
from ...analysis.findings.faults import stops
from ...analysis.findings.gauges import Gauge, gauges_of
from ...analysis.findings.roles import ROLES
from ...analysis.findings.verdicts import PROBLEM, UNSURE
from ...engine.design import Design
from ...errors import InputError, check_range
from ...limits import LARGEST_SEED, MOST_TRIALS, USUAL_MINUTES, USUAL_TRIALS
from ...report.layout import Layout
from ...sources import key_of
from ...tables.labels import label
from ..mended import mended_tables
from ..pieces import Values
from ..subjects import Subject
from .balancing.knobs import Knob, given_knobs, split_fixed, usual_knobs
from .balancing.patch_notes import fates, no_patch, patch, problems_among
from .balancing.probes import Prober
from .balancing.search import Search
from .goals import spelt_range
from .outcomes import Outcome, folder_for
from .playtesting import examination
from .playtesting.examination import Examined, examine
from .rounds import Recipe

CONFIRMATIONS = 3  # At most. After one that fails, the search goes on from what it showed.
LATER_TRIALS = 0.25  # Of the trials, for each such search.
WORTH_IT = 2.0  # The least gain in loss, for a change that removes no problem whole.
QUESTION = "What is the smallest change that mends its problems?"


class Request(NamedTuple):
    ranges: Mapping[str, Any]
    minutes: float = USUAL_MINUTES
    games: int | None = None
    trials: int = USUAL_TRIALS
    seed: int = 1


class Balanced(NamedTuple):
    design: Values  # Only what changes.
    before: Sequence[Finding]
    notes: Sequence[Finding]  # The patch, and what became of each problem.
    trials: int
    outcome: Outcome  # Its findings are those of the design as it is mended.


class Candidate(NamedTuple):
    change: Values
    examined: Examined

    @property
    def problems(self) -> list[Finding]:
        return problems_among(self.examined.outcome.findings)


class Standing(NamedTuple):
    """The least is the best. No change beats one that makes a new problem, or gains little."""

    is_harmful: bool
    problems: int  # That are left.
    loss: float


def balance(subject: Subject, request: Request) -> Recipe[Balanced]:
    check_range("trials", request.trials, 1, MOST_TRIALS)
    varied, fixed = split_fixed(subject.game, request.ranges)
    design = subject.design(fixed)
    if not (knobs := given_knobs(design, varied) if varied else usual_knobs(design)):
        raise InputError(
            f"{design.game.name} has no number to change; make one a parameter, as in `bonus = 2` "
            "at the top of its class"
        )
    return Balancer(subject, design, knobs, request).run()


class Balancer:
    def __init__(
        self, subject: Subject, design: Design, knobs: Sequence[Knob], request: Request
    ) -> None:
        self.subject, self.design, self.knobs, self.request = subject, design, knobs, request
        self.problems: list[Finding] = []  # All that any of its playtests has found.
        self.probed: Mapping[str, pd.DataFrame | None] = {}  # The estimates of each trial.

    def run(self) -> Recipe[Balanced]:
        first = yield from self._examined({}, 0)
        _, arena, evidence, _ = first.examined
        if not arena or not evidence:
            fault = next(filter(stops, first.examined.outcome.findings))
            raise InputError(f"{fault.text} Mend that first: {fault.command}")
        candidates, trials = [first], self.request.trials
        search = Search(Prober(arena, evidence), self.knobs)
        while len(candidates) <= CONFIRMATIONS and (gauges := self._gauges(candidates[-1])):
            change = yield from search.best(gauges, candidates[-1].change, trials)
            if any(change == each.change for each in candidates):
                break
            candidates.append((yield from self._examined(change, len(candidates))))
            trials = max(1, int(LATER_TRIALS * self.request.trials))
        self.probed = search.prober.found
        return self._balanced(first, min(candidates, key=lambda each: self._standing(first, each)))

    def _examined(self, change: Values, number: int) -> Recipe[Candidate]:
        """Each playtest has deals of its own, and experts that are trained from nothing."""
        design, request = self.subject.design({**self.design.values, **change}), self.request
        seed = (request.seed + number) % (LARGEST_SEED + 1)
        asked = examination.Request(request.minutes, request.games, (), [design.players], seed)
        examined = yield from examine(self.subject, design, asked)
        self.problems += problems_among(examined.outcome.findings)
        return Candidate(change, examined)

    def _gauges(self, candidate: Candidate) -> list[Gauge]:
        """There are none once its problems are gone, and those before it are not in doubt."""
        if not (evidence := candidate.examined.evidence):
            return []
        said = [x for x in candidate.examined.outcome.findings if x.severity in (PROBLEM, UNSURE)]
        gauges = gauges_of(evidence, self.problems)
        is_off = (
            x.is_target and x.miss(x.value) and any(found.kind == x.kind for found in said)
            for x in gauges
        )
        return gauges if any(is_off) else []

    def _standing(self, first: Candidate, candidate: Candidate) -> Standing:
        outcome, _, evidence, _ = candidate.examined
        if not evidence:
            return Standing(True, 0, 0.0)
        before, after = first.problems, candidate.problems
        others = [found for found in after if not _is_among(found, before)]
        is_harmful = any(self._is_new(found, candidate) for found in others)
        # A playtest that is merely less sure has mended nothing.
        doubts = [x for x in outcome.findings if x.severity == UNSURE and _is_among(x, before)]
        doubts = [x for x in doubts if _miss(candidate, [x]) > _miss(first, [x]) / 2]
        loss = _miss(candidate, before) + (WORTH_IT if candidate.change else 0)
        return Standing(is_harmful, len(after) - len(others) + len(doubts), loss)

    def _is_new(self, problem: Finding, candidate: Candidate) -> bool:
        """Not so if the trials show that the change hardly moved it."""
        old, new = self.probed.get(""), self.probed.get(label(candidate.change))
        if not (evidence := candidate.examined.evidence) or old is None or new is None:
            return True
        gauges = [x for x in gauges_of(evidence, [problem]) if x.is_target and x.miss(x.value)]
        return not (gauges and all(gauge.hardly_moved(old, new) for gauge in gauges))

    def _balanced(self, first: Candidate, best: Candidate) -> Balanced:
        before, after = first.examined.outcome, best.examined.outcome
        game, command = self.design.game.name, self._command()
        files = mended_tables(after.design, best.change)
        notes = [no_patch(before.findings)]
        if best.change:
            notes = [*patch(self.knobs, best.change, files, after.command)]
        notes += fates(before.findings, after.findings, best.examined.evidence)
        outcome = replace(
            after,
            kind="balance",
            folder=folder_for("balancing", game, "", self.request.seed, key_of(command)[:8]),
            command=command,
            layout=Layout(title=f"Balancing {game}", question=QUESTION),
            brief=after.brief and replace(after.brief, before=before.playtest, patch=notes),
            files=files,
        )
        trials = len(self.probed.keys() - {""})
        return Balanced(best.change, before.findings, notes, trials, outcome)

    def _command(self) -> str:
        request = self.request
        ranges = {name: spelt_range(value) for name, value in request.ranges.items()}
        words: list[Any] = shlex.split(label(ranges))
        words += ["--minutes", f"{request.minutes:g}"] if request.minutes != USUAL_MINUTES else []
        words += ["-n", request.games] if request.games else []
        words += ["--trials", request.trials] if request.trials != USUAL_TRIALS else []
        return self.subject.command("balance", "", *words, "--seed", request.seed)


def _miss(candidate: Candidate, problems: Sequence[Finding]) -> float:
    evidence = candidate.examined.evidence
    gauges = gauges_of(evidence, problems) if evidence else []
    return sum(log1p(gauge.miss(gauge.value) ** 2) for gauge in gauges if gauge.is_target)


def _is_among(found: Finding, problems: Sequence[Finding]) -> bool:
    """One dead card in place of another is another problem. Any uneven role is the same one."""
    alike = [each for each in problems if each.kind == found.kind]
    named = {name for each in alike for name in each.about}
    return bool(alike) and (found.kind == ROLES.kind or {*found.about} <= named)
