"""Agents that can be asked about any moment of any game, in any order."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from ...agents.chances import Judge
from ...agents.training.trainer import Trainer
from ...engine.agent import Agent
from ...engine.compiler.matches.simulator import NEEDS_COMPILING
from ...engine.compiler.matches.strategies import Guest
from ...engine.design import Design
from ...engine.language.moves import is_forced, move_key
from ...engine.language.state import BaseState
from ...engine.loading.blame import blaming
from ...engine.play import turns
from ...engine.play.interpreter import mind_of, place_of_choice
from ...errors import NotCompiled, roomily
from ...limits import MOST_TABLES
from ...views.trials import options_in
from ..course import Course, Moment
from ..faults import guarded


def courses_of(design: Design) -> Callable[[Moment], Course]:
    """Each game is kept where it was last asked about, so that it seldom starts again."""
    kept = lru_cache(2 * MOST_TABLES)(partial(Course, design))
    return lambda moment: kept(moment.seed).follow(moment.choices)


class Mind:
    """An agent that needs training must have had it."""

    def __init__(self, design: Design, agent: Agent, is_compiled: bool = True) -> None:
        self.design, self.agent, self.is_compiled = design, agent, is_compiled
        self.rules = design.plain()  # Its scratch space is its own, so it sees nothing there.
        roomily(self._seat)

    def _seat(self) -> None:
        self.guest, self.plain = None, None
        # By seed and seat: the choices before its last move, and its Memory after that move.
        self.memories: dict[tuple[int, int], tuple[tuple[int, ...], Any]] = {}
        try:
            if self.is_compiled:
                self.guest = Guest(self.agent, self.design)
        except NotCompiled:
            if self.agent.strategy:
                raise
        if not self.guest:
            self.plain = mind_of(self.agent, self.design)
            vars(self.plain).update(self.design.filled(self.agent.memory))
        self.first_memory = self._memory()

    def choose(self, course: Course, moment: Moment) -> int:
        """A place among the legal moves. `course` is at that moment."""

        def chosen() -> int:
            if self.agent.memory:
                self._recall(moment)
            watches = self.guest and self.guest.seat.observe
            s = self._watched(moment) if watches else course.facing(moment.seat)
            return self._choice(s, moment)

        return roomily(chosen, self._seat)

    def _choice(self, s: BaseState, moment: Moment) -> int:
        """A guest is compiled, and has a watchdog of its own."""
        mind: Any = self.guest or self.plain
        with blaming() if self.guest else guarded(self.design, self.rules):
            options, guess = options_in(self.design, s), self.design.blank()
            turns.imagine(self.design.rules, guess, s, rng := moment.chance("agent"))
            move = mind.choose(self.rules, guess, tuple(options), rng)
            if self.agent.memory:
                self.memories[moment.seed, moment.seat] = moment.choices, self._memory()
            return place_of_choice(self.agent, move, options, self.design)

    def _memory(self) -> Any:
        if self.guest:
            return self.guest.memory
        return deepcopy({name: getattr(self.plain, name) for name in self.agent.memory})

    def _recall(self, moment: Moment) -> None:
        """Give it its Memory of this game. It chooses again wherever it has none."""
        known, memory = self.memories.get((moment.seed, moment.seat), (moment.choices, None))
        is_earlier = known != moment.choices and known == moment.choices[: len(known)]
        memory, recalled = (memory, len(known)) if is_earlier else (self.first_memory, -1)
        if self.guest:
            self.guest.memory = memory
        else:
            vars(self.plain).update(deepcopy(memory))
        past = Course(self.design, moment.seed)
        while len(past.choices) < len(moment.choices):
            movers = past.movers()
            if moment.seat in movers and len(past.choices) > recalled:
                self._choice(past.facing(moment.seat), moment._replace(choices=past.choices))
            past.follow(moment.choices[: len(past.choices) + len(movers)])

    def _watched(self, moment: Moment) -> BaseState:
        """Show a strategy the game so far, and give the state in which it is to choose."""
        guest: Any = self.guest
        past, seat, rng = Course(self.design, moment.seed), moment.seat, moment.chance("watching")
        for choice in moment.choices:
            guest.observe(seat, past.s, rng)
            options = options_in(self.design, past.s)
            if past.s.player == seat and not is_forced(options):
                guest.follow(past.s, options[choice], rng)
            past.step(choice)
        while past.s.player != seat:  # Those before it in a round, whose moves are unseen.
            guest.observe(seat, past.s, rng)
            past.step(0)
        guest.observe(seat, past.s, rng)
        return past.s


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
        self._make_judge()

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
                by_move[move_key(move)] = roomily(judged, self._make_judge)
        return Appraisal(best, {x: by_move[move_key(options[x])] for x in (best, *choices)})

    def _chance(self, *arguments: Any) -> float:
        return self.judge.chance(*arguments)

    def _make_judge(self) -> None:
        self.judge = roomily(self._new_judge)
