"""The puzzle protocol. A puzzle is a game of one player that also has

- `parse(s, text)` and `format(s)` in its rules, between a position and one line of text;
- `generate(game, rng) -> text` in its generator, and perhaps `grade(game, text) -> {name: x}`;
- `SOLVERS = {name: solve}` in its solver, with `solve(game, text, budget, rng) -> Attempt`.
  The first is the default, and the one whose answers say what is solvable.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from numpy.typing import ArrayLike

from ..errors import InputError, unknown
from .blame import blaming
from .chance import Chance, streams
from .design import Design
from .game import Game

Status = Literal["solved", "unsolvable", "unknown"]


class Attempt(NamedTuple):
    status: Status  # A solver that gives up, or spends its budget, says `unknown`.
    solution: Any = None  # Anything that JSON can hold.
    nodes: int = 0


def is_puzzle(game: Game) -> bool:
    return hasattr(game.rules, "parse") and "generate" in game.part("generator")


def solvers(game: Game) -> dict[str, Callable[..., Attempt]]:
    return game.part("solver").get("SOLVERS", {})


def solver_name(game: Game, name: str | None = None) -> str:
    """Check a solver's name, or give the default's."""
    known = solvers(game)
    if not known:
        raise InputError(f"{game.name} is not a puzzle: it has no SOLVERS")
    if name is not None and name not in known:
        raise unknown("solver", name, known)
    return name or next(iter(known))


class Puzzle:
    def __init__(self, design: Design) -> None:
        self.design, self.game = design, design.game

    def normal(self, text: str) -> str:
        """Check a challenge, and write it in the one form that solvers are given."""
        return self.design.rules.format(self.design.parse(text))

    def generate(self, seed: int, numbers: ArrayLike) -> list[str]:
        if not is_puzzle(self.game):
            raise InputError(f"{self.game.name} is not a puzzle: it needs parse and generate")
        generate, rules = self.game.part("generator")["generate"], self.design.rules
        with blaming():
            return [generate(rules, rng) for rng in chances(seed, "challenge", numbers)]

    def grade(self, texts: Iterable[str]) -> list[dict[str, float]]:
        grade = self.game.part("generator").get("grade")
        with blaming():
            return [grade(self.design.rules, text) if grade else {} for text in texts]

    def solve(
        self, texts: Sequence[str], numbers: ArrayLike, solver: str | None, budget: int, seed: int
    ) -> Iterator[Attempt]:
        """Attempt challenges in normal form. `budget` counts nodes, so that results repeat."""
        solver = solver_name(self.game, solver)
        solve, rules = solvers(self.game)[solver], self.design.rules
        pairs = zip(texts, chances(seed, f"solver {solver}", numbers), strict=True)
        with blaming():
            for text, rng in pairs:
                yield solve(rules, text, budget, rng)


def chances(seed: int, purpose: str, numbers: ArrayLike) -> Iterator[Chance]:
    """One generator, started afresh for each number. It works in Python and in kernels."""
    from .compiler.chance import SharedChance

    rng = SharedChance()
    for start in streams(seed, purpose, numbers).tolist():
        rng.splitmix = start
        yield rng
