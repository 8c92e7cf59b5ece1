"""Choose a pack's puzzles: solved, distinct up to symmetry, and rising in difficulty."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from ..engine.compiler.chance import SharedChance
from ..engine.design import Design
from ..engine.language.chance import streams
from ..engine.loading.blame import blaming
from ..engine.puzzles.playable import playable
from ..engine.puzzles.puzzle import Attempt, Puzzle, as_json, require_puzzle, solver_name
from ..errors import InputError
from ..files import read_text
from ..report.packs import pack_page
from ..tables.labels import label

BUDGET = 100_000  # Nodes to prove one puzzle sound.
MOST_MISSES = 2000  # In a row, before a design counts as used up.
UNDECIDED_MISSES = 400  # What a spent budget counts as, since it is slow.


class Candidate(NamedTuple):
    puzzle: Puzzle
    number: int
    text: str
    attempt: Attempt


# Applies a function to chunks of range(count), perhaps on several threads, and keeps their order.
Spread = Callable[[int, Callable[[range], list[Any]]], Iterable[list[Any]]]


@dataclass
class PackMaker:
    design: Design
    seed: int
    spread: Spread

    def __post_init__(self) -> None:
        game = self.design.game
        require_puzzle(game)
        if not game.board_script:
            raise InputError(f"{game.name} has no board.js, so it cannot make a pack")
        self.script, self.solver = read_text(game.board_script), solver_name(game)
        self.kept: dict[str, Candidate] = {}  # By canonical text.
        self.drawn = 0
        self.rejected: Counter[str] = Counter()

    def choose(self, count: int) -> list[Candidate]:
        """Share the pack evenly among the rungs. What one cannot supply falls to the others."""
        rungs = self._rungs()
        while len(self.kept) < count:
            if not rungs:
                raise InputError(self._excuse(count))
            rungs = self._climb(rungs, count - len(self.kept))
        chosen = [*self.kept.values()]
        hardness = self._each(chosen, self._difficulty)
        return [chosen[i] for i in sorted(range(count), key=hardness.__getitem__)]

    def page(self, chosen: list[Candidate], command: str) -> str:
        return pack_page(self._title(), self._each(chosen, self._described), self.script, command)

    def _title(self) -> str:
        game = self.design.game
        if title := game.functions("generator").get("pack_title"):
            with blaming():
                return str(title(self.design.rules))
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", game.rules.__name__)
        return f"{words} puzzles"

    def _rungs(self) -> list[Puzzle]:
        """The designs of the generator's `ramp`, easiest first. The user's own settings win."""
        game, asked = self.design.game, self.design.values
        ramp = game.part("generator").get("ramp", lambda rules: [])
        with blaming():
            settings = [{**rung, **asked} for rung in ramp(self.design.rules) or [{}]]
        return [Puzzle(Design(game, each)) for each in {label(s): s for s in settings}.values()]

    def _climb(self, rungs: list[Puzzle], wanted: int) -> list[Puzzle]:
        """Take a share from each rung, and return those that may have more."""
        shares = Counter((2 * i + 1) * len(rungs) // (2 * wanted) for i in range(wanted))
        fruitful = []
        for place, rung in enumerate(rungs):
            try:
                if self._fill(rung, len(self.kept) + shares[place]):
                    fruitful.append(rung)
            except InputError as error:
                is_refusal = isinstance(error.__cause__ or error, ValueError)
                if not is_refusal or (not self.kept and not fruitful):
                    raise
                break  # This is past what the generator can do, so go no higher.
        return fruitful

    def _fill(self, rung: Puzzle, total: int) -> bool:
        misses = batch = 0
        while len(self.kept) < total and misses < MOST_MISSES:
            batch = total - len(self.kept) + (batch if misses else 0)
            numbers = range(self.drawn, self.drawn + batch)
            self.drawn += batch
            for candidate in self._each(numbers, partial(self._draw, rung)):
                if len(self.kept) >= total:
                    break
                if fault := self._keep(candidate):
                    self.rejected[fault] += 1
                    misses += UNDECIDED_MISSES if fault == "undecided" else 1
                else:
                    misses = 0
        return len(self.kept) == total

    def _draw(self, rung: Puzzle, number: int) -> Candidate:
        texts = rung.generate(self.seed, [number])
        (attempt,) = rung.solve(texts, [number], self.solver, BUDGET, self.seed)
        return Candidate(rung, number, texts[0], attempt)

    def _keep(self, candidate: Candidate) -> str:
        """Add a puzzle to the pack, or say what is wrong with it."""
        if candidate.attempt.status != "solved":
            return "undecided" if candidate.attempt.status == "unknown" else "unsolvable"
        first = self.kept.setdefault(candidate.puzzle.canonical(candidate.text), candidate)
        return "" if first is candidate else "repeats, up to symmetry"

    def _difficulty(self, candidate: Candidate) -> float:
        """By the generator's function or grade of that name, or else by the solver's nodes."""
        puzzle, number, text, attempt = candidate
        if measure := puzzle.game.functions("generator").get("difficulty"):
            rng = SharedChance(int(streams(self.seed, "difficulty", [number])[0]))
            with blaming():
                return float(measure(puzzle.design.rules, text, rng))
        return puzzle.grade([text])[0].get("difficulty", attempt.nodes)

    def _described(self, candidate: Candidate) -> dict[str, Any]:
        puzzle, _, text, attempt = candidate
        solution = json.loads(as_json(attempt.solution))
        return {"challenge": text, "solution": solution, **playable(puzzle, text)}

    def _each(self, items: Any, work: Callable[[Any], Any]) -> list[Any]:
        chunks = self.spread(len(items), lambda places: [work(items[i]) for i in places])
        return [*chain.from_iterable(chunks)]

    def _excuse(self, count: int) -> str:
        found = f"found {len(self.kept)} of the {count} puzzles for the pack"
        faults = ", ".join(f"{n:,} were {fault}" for fault, n in self.rejected.items())
        cause = faults or "the generator could make no more"
        return f"{found}: {cause}. Ask for fewer, or change the design"
