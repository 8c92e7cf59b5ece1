"""The course of one game, run as Python. Its seed and the choices made so far fix all of it."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.design import Design
from ..engine.language.chance import Chance, streams
from ..engine.language.moves import Action, Move, action
from ..engine.language.state import BaseState
from ..engine.play import turns
from ..engine.play.interpreter import Decision
from ..engine.puzzles.puzzle import Puzzle, is_puzzle
from ..errors import InputError
from ..inputs.saved_games import Pick, SavedMove
from ..views.trials import facing, options_in


class Moment(NamedTuple):
    """A seat's decision, as another process can find it. `choices` never end within a round."""

    seed: int
    choices: tuple[int, ...]
    seat: int

    def chance(self, purpose: str) -> Chance:
        return Chance(int(streams(self.seed, f"{purpose} {self.seat}", [len(self.choices)])[0]))


class Course:
    def __init__(self, design: Design, seed: int) -> None:
        self.design, self.seed = design, seed
        is_set = is_puzzle(design.game)
        self.challenge = Puzzle(design).generate(seed, [0])[0] if is_set else None
        self.restart()

    def restart(self) -> None:
        design = self.design
        self.s = design.blank() if self.challenge is None else design.parse(self.challenge)
        self.rng = Chance(int(streams(self.seed, "dice", [0])[0]))
        self.choices: tuple[int, ...] = ()
        self.turn, self.owner = 0, turns.NOBODY
        turns.begin(design.rules, self.s, self.rng)

    @property
    def is_running(self) -> bool:
        return turns.running(self.design.rules, self.s)

    def movers(self) -> list[int]:
        if not self.is_running:
            return []
        turns.check_mover(self.design.rules, self.s)
        return [*range(self.design.players)] if self.s.together else [self.s.player]

    def facing(self, seat: int) -> BaseState:
        return facing(self.design, self.s, seat)

    def options(self, seat: int) -> list[Move]:
        return options_in(self.design, self.facing(seat))

    def names(self, options: Sequence[Move]) -> list[Action]:
        return [action(self.design.rules, move) for move in options]

    def step(self, choice: int) -> Decision:
        """Make one move. Those of a round are made in the order of their seats."""
        rules, s = self.design.rules, self.s
        options = tuple(options_in(self.design, s))
        self.turn, self.owner = turns.turn_of(rules, s, options[choice], self.turn, self.owner)
        decision = Decision(s.player, self.turn, options, choice)
        self.choices += (choice,)
        turns.step(rules, s, decision.move, self.rng)
        return decision

    def follow(self, choices: tuple[int, ...]) -> "Course":
        """Go to the position after these choices."""
        if choices[: len(self.choices)] != self.choices:
            self.restart()
        for choice in choices[len(self.choices) :]:
            self.step(choice)
        return self

    def choice_for(self, made: SavedMove | Pick) -> int:
        """A saved move's place among the legal ones, whose order an edit may have changed."""
        is_mover = self.is_running and self.s.player == made.seat
        names = self.names(options_in(self.design, self.s)) if is_mover else []
        if names[made.choice : made.choice + 1] == [made.words]:
            return made.choice
        if made.words in names:
            return names.index(Action(*made.words))
        move = f"move {len(self.choices) + 1}, {Action(*made.words)} by seat {made.seat}"
        raise InputError(f"{move}, is not legal by these rules")


def offered_among(names: Sequence[Action]) -> list[tuple[str, str, int]]:
    """Moves that differ only in their target are one action."""
    counts = Counter((name.kind, name.subject) for name in names)
    return [(kind, subject, count) for (kind, subject), count in counts.items()]
