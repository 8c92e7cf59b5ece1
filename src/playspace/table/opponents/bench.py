"""The agents of one edition. They are prepared in the background, and others stand in meanwhile."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from ...agents import general_agent, is_trainee, trainee_of
from ...engine.design import Design
from ...engine.loading.blame import blaming
from ...errors import InputError, NotCompiled
from ...studies.subjects import Subject
from ..course import Moment
from ..faults import guarded, reported
from .minds import Adviser, Appraisal, Mind, courses_of

QUICK_EFFORT = 0.03  # Of the expert that stands in while the real one is trained.
LOADING_SECONDS = 6  # For which a move waits, in case its agent is in the cache.
UNCOMPILED = ("random", "bot")  # They are quick enough as Python, and so ready at once.
LOADING = "Loading the agents"


@dataclass(frozen=True)
class Progress:
    doing: str = ""  # Empty once all that can be ready is.
    adviser: str = ""  # The expert that gives hints.
    faults: tuple[str, ...] = ()


@dataclass(frozen=True)
class Choice:
    choice: int
    stand_in: str


def adviser_among(agents: Sequence[str]) -> str:
    return next((name for name in agents if name.partition(":")[0] == "expert"), "expert")


class Bench:
    """One thread asks it questions, while another prepares."""

    def __init__(self, design: Design, agents: Sequence[str]) -> None:
        self.design, self.agents = design, agents
        self.subject = Subject(design.game, show=self._show)
        self.course_at = courses_of(design)
        self.minds: dict[str, Mind] = {}
        self.adviser: Adviser | None = None
        self.failed: dict[str, str] = {}  # By agent, the cause.
        self.doing, self.in_hand, self.since = LOADING, "", time.monotonic()
        threading.Thread(target=self._prepare, daemon=True).start()

    def progress(self) -> Progress:
        causes = {cause: name for name, cause in reversed(self.failed.items())}
        faults = tuple(f"{name} cannot play: {cause}" for cause, name in causes.items())
        return Progress(self.doing, self.adviser.name if self.adviser else "", faults)

    def choose(self, name: str, moment: Moment) -> Choice | None:
        """None means that its agent will soon be ready. One that fails is not asked again."""
        if self._is_worth_waiting_for(name):
            return None
        with guarded(self.design):
            course = self.course_at(moment)
        for each in (name, *self._stand_ins()):
            try:
                if each not in self.failed and (mind := self._mind(each, is_wanted=each == name)):
                    return Choice(mind.choose(course, moment), "" if each == name else each)
            except InputError as fault:
                self.failed[each] = reported(str(fault), self.design)
        raise InputError(self.failed["random"])

    def appraise(self, moment: Moment, choices: list[int], effort: float) -> Appraisal | None:
        if not (adviser := self.adviser):
            return None
        try:
            with blaming():
                return adviser.appraise(self.course_at(moment), moment, choices, effort)
        except InputError as fault:
            raise InputError(reported(str(fault), self.design)) from None

    def _is_worth_waiting_for(self, name: str) -> bool:
        if name in (*self.minds, *self.failed, *UNCOMPILED) or not self.doing:
            return False
        is_early = time.monotonic() - self.since < LOADING_SECONDS
        return is_early or not is_trainee(self.subject.agent(name))

    def _stand_ins(self) -> Iterator[str]:
        if self.adviser:
            yield self.adviser.name
        if self.design.game.has_bot:
            yield "bot"
        yield from ("greedy", "random")

    def _mind(self, name: str, is_wanted: bool) -> Mind | None:
        if name not in self.minds and (name in UNCOMPILED or not is_wanted):
            self.minds[name] = Mind(self.design, self.subject.agent(name), is_compiled=False)
        return self.minds.get(name)

    def _prepare(self) -> None:
        agents = [self.subject.agent(name) for name in self.agents if name not in UNCOMPILED]
        for agent in (agent for agent in agents if not is_trainee(agent)):
            with self._preparing(agent.name):
                self.minds[agent.name] = Mind(self.design, agent)
        for name in self._advisers():
            with self._preparing(name):
                self._advise_by(name)
        for agent in (agent for agent in agents if agent.name not in (*self.minds, *self.failed)):
            with self._preparing(agent.name):
                (ready,) = self.subject.trained(self.design, [agent])
                self.minds[agent.name] = Mind(self.design, ready)
        self.doing = ""

    def _advisers(self) -> Iterator[str]:
        """A quick one first, unless the real one is nearly as quick or is in the cache."""
        name = adviser_among(self.agents)
        expert, is_slow = general_agent(self.design.game, name), False
        with self._preparing(name), suppress(NotCompiled):  # The adviser says what that means here.
            self.subject.check(self.design, 1)
            is_trained = self.subject.trainer(self.design).cache_file(expert).exists()
            is_slow = not is_trained and vars(trainee_of(expert))["effort"] > 2 * QUICK_EFFORT
        if name not in self.failed:
            yield from [f"expert:{QUICK_EFFORT}", name] if is_slow else [name]

    def _advise_by(self, name: str) -> None:
        adviser = Adviser(self.subject.trainer(self.design), general_agent(self.design.game, name))
        self.minds.setdefault(name, adviser.mind)  # The game may have its own of that name.
        self.adviser = adviser

    @contextmanager
    def _preparing(self, name: str) -> Iterator[None]:
        self.in_hand = name
        self._show("", 0, None)
        try:
            with blaming():
                yield
        except InputError as fault:  # It is from games of its own, and so names no real card.
            self.failed[name] = str(fault)

    def _show(self, what: str, done: int, total: int | None) -> None:
        """In tenths, since every change is sent to every seat."""
        share = f", {10 * (10 * done // total)}%" if total else ""
        self.doing = f"Preparing {self.in_hand}" + (f": {what.lower()}{share}" if what else "")
