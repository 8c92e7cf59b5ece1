"""Decide whether an estimate shows a problem, rules one out, or needs more games."""

import re
from collections.abc import Iterable
from math import ceil, isinf, isnan, log10
from typing import Any, Literal, NamedTuple

from scipy.special import ndtri

from ..statistics.totals import Z

FALSE_ALARMS = 0.05  # The most that a whole report has, as a chance of any.
QUESTIONS = 12  # That share it.
Answer = Literal["problem", "fine", "unsure"]
PROBLEM: Answer = "problem"
FINE: Answer = "fine"
UNSURE: Answer = "unsure"
FAULT, NOTE = "fault", "note"
SEVERITIES = (FAULT, PROBLEM, UNSURE, FINE, NOTE, "")
FIRST_SENTENCE = re.compile(r"(?:“[^”]*”|[^.]|\.(?! ))*")


class Finding(NamedTuple):
    kind: str
    severity: str
    text: str
    agents: tuple[str, ...] = ()  # Whose games show it.
    command: str = ""  # That shows it again.
    remedy: str = ""  # What to try, for a fault or a problem.
    about: tuple[str, ...] = ()  # The actions, roles or habit that it names.

    @property
    def heading(self) -> str:
        """Its first sentence, with no full stop. A name in quotes may have one."""
        found = FIRST_SENTENCE.match(self.text)
        return found[0].removesuffix(".") if found else self.text

    @property
    def details(self) -> str:
        return self.text.removeprefix(self.heading).removeprefix(".").strip()


class Limit(NamedTuple):
    """A value past `alarm` is a problem, and one short of `clear` is fine. Between, it is either.

    `clear` is the further from what is wanted, so the order of the two gives the direction.
    """

    alarm: float
    clear: float


class Verdict(NamedTuple):
    answer: Answer
    settling: str = ""  # If it is unsure: sentences on why, and on what would tell.


class Question(NamedTuple):
    """The headings of one kind of finding."""

    kind: str
    problem: str
    fine: str
    whether: str  # It follows "cannot tell whether".
    remedy: str

    def answered(
        self, verdict: Verdict, fact: str, agents: tuple[str, ...], about: Iterable[str] = ()
    ) -> Finding:
        unsure = f"These games cannot tell whether {self.whether}"
        heading = {PROBLEM: self.problem, FINE: self.fine, UNSURE: unsure}[verdict.answer]
        text = " ".join(filter(None, [f"{heading}.", fact, verdict.settling]))
        remedy = self.remedy if verdict.answer == PROBLEM else ""
        return Finding(self.kind, verdict.answer, text, agents, remedy=remedy, about=tuple(about))


def judge(row: Any, limit: Limit, tests: int = 1) -> Verdict:
    """`tests` counts the estimates that could each raise this question's alarm."""
    sign = 1 if limit.clear > limit.alarm else -1
    near, far = (row.low, row.high) if sign > 0 else (row.high, row.low)
    if isnan(near):
        return _needing(10 * max(row.samples, 10))
    z = float(ndtri(1 - FALSE_ALARMS / QUESTIONS / tests))
    rounding = 0.5 / row.samples if row.unit != "number" else 0  # Games come in whole numbers.
    if sign * (row.value - limit.alarm) - rounding > abs(row.value - near) * z / Z:
        return Verdict(PROBLEM)
    if sign * (limit.clear - far) > 0:
        return Verdict(FINE)
    if row.unit == "rate" and row.unknown >= row.samples * abs(limit.clear - limit.alarm):
        return Verdict(UNSURE, "More games would not tell, since so many are unfinished.")
    if isinf(row.samples):
        return Verdict(UNSURE, "More games would not tell.")
    error = max(row.high - row.value, row.value - row.low) / Z
    needed = row.samples * max(1.5, ((z + Z) * error / (limit.clear - limit.alarm)) ** 2)
    step = 10 ** max(0, int(log10(needed)) - 1)
    return _needing(ceil(needed / step) * step)


def is_surely_above(row: Any, value: float, tests: int = 1) -> bool:
    return judge(row, Limit(value, value + 1), tests).answer == PROBLEM


def is_surely_below(row: Any, value: float, tests: int = 1) -> bool:
    return judge(row, Limit(value, value - 1), tests).answer == PROBLEM


def _needing(games: int) -> Verdict:
    return Verdict(UNSURE, f"About {games:,} such games would tell.")
