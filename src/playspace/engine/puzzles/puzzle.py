"""The puzzle protocol. A puzzle is a game of one player that also has

- `parse(s, text)` and `format(s)` in its rules, between a position and one line of text;
- `generate(game, rng) -> text` in its generator, and perhaps `grade(game, text) -> {name: x}`
  and, for packs, `canonical(game, text) -> text`, `difficulty(game, text, rng)` and `ramp(game)`;
- `SOLVERS = {name: solve}` in its solver, with `solve(game, text, budget, rng) -> Attempt`.
  The first is the default, and the one whose answers say what is solvable. Beside them may
  stand `explain(game, text)`, which yields Steps;
- perhaps `WRITERS = {name: write}` in its formats, with `write(text) -> text` for other programs.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Literal, NamedTuple, get_args

from numpy.typing import ArrayLike

from ...errors import InputError, unknown
from ..design import Design
from ..game import Game
from ..language.chance import Chance, streams
from ..loading.blame import blaming

Status = Literal["solved", "unsolvable", "unknown"]
STATUSES = get_args(Status)


class Attempt(NamedTuple):
    status: Status  # A solver that gives up, or spends its budget, says `unknown`.
    solution: Any = None  # Anything that JSON can hold.
    nodes: int = 0
    facts: Mapping[str, Any] = MappingProxyType({})  # What else the solver found out, as for JSON.


class Step(NamedTuple):
    reason: str  # A sentence.
    position: str  # The board after the step, as text.
    cells: Sequence[int] = ()  # Those that the step is about.


def is_puzzle(game: Game) -> bool:
    return hasattr(game.rules, "parse") and "generate" in game.part("generator")


def require_puzzle(game: Game) -> None:
    if not is_puzzle(game):
        raise InputError(f"{game.name} is not a puzzle: it needs parse and generate")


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
        s = self.design.parse(text)
        if not hasattr(self.design.rules, "format"):
            raise InputError(f"{self.game.name} is not a puzzle: it needs format")
        with blaming():
            return _one_line("format", self.design.rules.format(s))

    def written(self, text: str, name: str) -> str:
        """A challenge in normal form, in one of the formats that the game can write."""
        writers = self.game.part("formats").get("WRITERS")
        if not writers:
            raise InputError(f"{self.game.name} has only one format: it has no WRITERS")
        if name not in writers:
            raise unknown("format", name, writers)
        with blaming():
            return str(writers[name](text))

    def generate(self, seed: int, numbers: ArrayLike) -> list[str]:
        require_puzzle(self.game)
        generate, rules = self.game.part("generator")["generate"], self.design.rules
        with blaming():
            rngs = _chances(seed, "challenge", numbers)
            return [_one_line("generate", generate(rules, rng)) for rng in rngs]

    def grade(self, texts: Iterable[str]) -> list[dict[str, float]]:
        grade, rules = self.game.part("generator").get("grade"), self.design.rules
        with blaming():
            return [_grades(grade(rules, text)) if grade else {} for text in texts]

    def canonical(self, text: str) -> str:
        """A text that is equal for challenges that are the same up to symmetry."""
        canonical = self.game.part("generator").get("canonical")
        with blaming():
            return _one_line("canonical", canonical(self.design.rules, text)) if canonical else text

    @property
    def explains(self) -> bool:
        return "explain" in self.game.part("solver")

    def explain(self, text: str) -> list[Step]:
        """How a challenge in normal form is solved, step by step."""
        if not self.explains:
            raise InputError(f"{self.game.name} cannot explain: its solver has no explain function")
        with blaming():
            return [*map(_step, self.game.part("solver")["explain"](self.design.rules, text))]

    def solve(
        self, texts: Sequence[str], numbers: ArrayLike, solver: str | None, budget: int, seed: int
    ) -> Iterator[Attempt]:
        """Attempt challenges in normal form. `budget` counts nodes, so that results repeat."""
        solver = solver_name(self.game, solver)
        solve, rules = solvers(self.game)[solver], self.design.rules
        with blaming():
            for text, rng in zip(texts, _chances(seed, f"solver {solver}", numbers), strict=True):
                attempt = solve(rules, text, budget, rng)
                if not isinstance(attempt, Attempt):
                    raise InputError(f"{solver} must return an Attempt, not {attempt!r:.60}")
                if attempt.status not in STATUSES:
                    raise unknown("status", attempt.status, STATUSES)
                if not isinstance(attempt.facts, Mapping):
                    raise InputError(f"an Attempt's facts are a dict, not {attempt.facts!r:.60}")
                yield attempt


def as_json(value: Any) -> str:
    """Write a solution, which may hold numpy's numbers and arrays."""
    return _ENCODER.encode(value)


def _listed(value: Any) -> Any:
    if not hasattr(value, "tolist"):
        raise InputError(f"a solution must be made of lists, numbers and text, not {value!r:.60}")
    return value.tolist()


_ENCODER = json.JSONEncoder(separators=(",", ":"), default=_listed)


def _one_line(function: str, text: Any) -> str:
    if not isinstance(text, str) or "\n" in text:
        raise InputError(f"{function} must return one line of text, not {text!r:.60}")
    return text


def _step(step: Any) -> Step:
    if not isinstance(step, Step):
        raise InputError(f"explain must yield Steps, not {step!r:.60}")
    return Step(str(step.reason), str(step.position), [int(cell) for cell in step.cells])


def _grades(found: Any) -> dict[str, float]:
    try:
        return {str(name): float(value + 0) for name, value in found.items()}
    except (AttributeError, TypeError):
        raise InputError(f"grade must return a dict of numbers, not {found!r:.60}") from None


def _chances(seed: int, purpose: str, numbers: ArrayLike) -> Iterator[Chance]:
    """One generator, started afresh for each number. It works in Python and in kernels."""
    from ..compiler.chance import SharedChance

    rng = SharedChance()
    for start in streams(seed, purpose, numbers).tolist():
        rng.splitmix = start
        yield rng
