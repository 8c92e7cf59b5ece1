"""Agents that can be asked about any moment of any game, in any order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any, TypeVar

from ..agents.chances import Judge
from ..agents.training.trainer import Trainer
from ..engine.agent import Agent
from ..engine.compiler.matches.simulator import NEEDS_COMPILING
from ..engine.compiler.matches.strategies import Guest
from ..engine.design import Design
from ..engine.language.chance import Chance
from ..engine.language.moves import move_key
from ..engine.language.state import BaseState
from ..engine.loading.blame import blaming
from ..engine.play import turns
from ..engine.play.interpreter import mind_of, place_of_choice
from ..errors import NotCompiled, Outgrown
from ..limits import MOST_TABLES
from ..views.trials import options_in
from .course import Course, Moment
from .faults import guarded

T = TypeVar("T")


def courses_of(design: Design) -> Callable[[Moment], Course]:
    """Each game is kept where it was last asked about, so that it seldom starts again."""
    kept = lru_cache(2 * MOST_TABLES)(partial(Course, design))
    return lambda moment: kept(moment.seed).follow(moment.choices)


def roomily(work: Callable[[], T], make_again: Callable[[], object]) -> T:
    while True:
        try:
            return work()
        except Outgrown:
            make_again()


class Mind:
    """An agent that needs training must have had it."""

    def __init__(self, design: Design, agent: Agent, is_compiled: bool = True) -> None:
        self.design, self.agent, self.is_compiled = design, agent, is_compiled
        self.rules = design.plain()  # Its scratch space is its own, so it sees nothing there.
        roomily(self._seat, lambda: None)

    def _seat(self) -> None:
        self.guest, self.plain = None, None
        try:
            if self.is_compiled:
                self.guest = Guest(self.agent, self.design)
                return
        except NotCompiled:
            if self.agent.strategy:
                raise
        self.plain = mind_of(self.agent, self.design)

    def choose(self, course: Course, moment: Moment) -> int:
        """A place among the legal moves. `course` is at that moment."""

        def chosen() -> int:
            has_memory = self.agent.memory or (self.guest and self.guest.seat.observe)
            s = self._recalled(moment) if has_memory else course.facing(moment.seat)
            return self._choice(s, moment.chance("agent"))

        return roomily(chosen, self._seat)

    def _choice(self, s: BaseState, rng: Chance) -> int:
        """A guest is compiled, and has a watchdog of its own."""
        mind: Any = self.guest or self.plain
        with blaming() if self.guest else guarded(self.design, self.rules):
            options, guess = options_in(self.design, s), self.design.blank()
            turns.imagine(self.design.rules, guess, s, rng)
            move = mind.choose(self.rules, guess, tuple(options), rng)
            return place_of_choice(self.agent, move, options, self.design)

    def _recalled(self, moment: Moment) -> BaseState:
        """Take it through the game so far, and give the state in which it is to choose."""
        past = Course(self.design, moment.seed)
        if self.guest:
            self.guest.forget()
        else:
            vars(self.plain).update(self.design.filled(self.agent.memory))
        for choice in moment.choices:
            self._observe(past.s, moment)
            if past.s.player == moment.seat:
                self._relive(past.s, choice, moment._replace(choices=past.choices))
            past.step(choice)
        while past.s.player != moment.seat:  # Those before it in a round, whose moves are unseen.
            self._observe(past.s, moment)
            past.step(0)
        self._observe(past.s, moment)
        return past.s

    def _observe(self, s: BaseState, moment: Moment) -> None:
        if self.guest:
            self.guest.observe(moment.seat, s, moment.chance("watching"))

    def _relive(self, s: BaseState, choice: int, then: Moment) -> None:
        options = options_in(self.design, s)
        if self.agent.memory:
            self._choice(s, then.chance("agent"))
        elif self.guest and len({*map(move_key, options)}) > 1:
            self.guest.follow(s, options[choice], then.chance("agent"))


@dataclass(frozen=True)
class Appraisal:
    best: int  # The expert's choice.
    chances: dict[int, float]  # After that choice, and after each that was asked about.

    def cost(self, choice: int) -> float:
        return self.chances[self.best] - self.chances[choice]


class Adviser:
    """The expert, for hints and for judging moves."""

    def __init__(self, trainer: Trainer, expert: Agent) -> None:
        try:
            trainer.survey  # noqa: B018 (it compiles the rules)
        except NotCompiled as refusal:  # Its own advice, to run as Python, is no help here.
            raise NotCompiled(refusal.faults, NEEDS_COMPILING) from None
        self.name, self.mind = expert.name, Mind(trainer.design, trainer.ready(expert))
        self._new_judge = partial(Judge, trainer, expert)
        self.judge = roomily(self._new_judge, lambda: None)

    def appraise(
        self, course: Course, moment: Moment, choices: list[int], effort: float = 1
    ) -> Appraisal:
        """Each effort has luck of its own, so a second look is independent of the first."""
        best, options = self.mind.choose(course, moment), course.options(moment.seat)
        seed = moment.chance(f"judging {effort}").below(2**32)
        by_move: dict[Any, float] = {}
        for move in (options[choice] for choice in (best, *choices)):
            if move_key(move) not in by_move:
                judged = partial(self._chance, course.s, moment.seat, move, seed, effort)
                by_move[move_key(move)] = roomily(judged, self._make_room)
        return Appraisal(best, {x: by_move[move_key(options[x])] for x in (best, *choices)})

    def _chance(self, *arguments: Any) -> float:
        return self.judge.chance(*arguments)

    def _make_room(self) -> None:
        self.judge = roomily(self._new_judge, lambda: None)
