"""A solution in words. A cell is named by its row and column from 1, as in r2c5."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from playspace import Step

from . import signs
from .board import (
    BULB,
    CLUE_MET,
    CLUE_TIGHT,
    CROWDED,
    DARK,
    EITHER,
    EMPTY,
    GIVEN,
    LAST_LIGHTER,
    OPEN,
    SEEN,
    STARVED,
    stride_of,
    workspace,
)
from .deductions import Fault, Marked, Reasoner, Refutation
from .exact import SEVERAL, Count, count_solutions
from .patterns import ALL_THE_WAY, GLANCE

REACHES = (GLANCE, 2, 6, ALL_THE_WAY)  # Short chains are easier to follow, so they come first.
BUDGET = 1_000_000  # Nodes for the exact solver's answer.


def narrate(challenge: str) -> Iterator[Step]:
    count = count_solutions(challenge, BUDGET)
    page = Page(challenge)
    bulbs = [cell for cell in page.whites if workspace().answer[cell] == BULB]
    reasoner, told = Reasoner(challenge), 0
    while True:
        yield from _basic_steps(page, reasoner.marks(told, reasoner.marked))
        if not reasoner.going:
            break
        told = reasoner.marked + 1
        if refutation := reasoner.refute(REACHES):
            yield _refutation_step(page, refutation)
        elif count.solutions:
            bulb = next(cell for cell in bulbs if reasoner.board.mark[cell] == OPEN)
            reasoner.make(bulb, BULB)
            yield page.step(_choice(page.name(bulb), count), [bulb], BULB)
        else:
            verdict = "shows that there is no solution" if count.proved else "ran out of budget"
            yield page.step(f"No single cell can be decided, and a full search {verdict}.")
            return
    if reasoner.sound:
        yield page.step("Every cell is lit and every clue is met.")
    else:
        reason = f"There is no solution: {_harm(page, reasoner.fault, 'is bound to')}."
        yield page.step(reason, about=[reasoner.fault.source])


class Page:
    """The position as the reader sees it. Cells are numbered as on the solvers' board."""

    def __init__(self, challenge: str) -> None:
        self.stride = stride_of(challenge)
        self.text = bytearray(f"{'/' * self.stride}{challenge}{'/' * self.stride}", "ascii")
        self.whites = dict.fromkeys(i for i, code in enumerate(self.text) if code in b".*+")
        self.mark([cell for cell in self.whites if self.text[cell] == signs.BULB], BULB)

    def name(self, cell: int) -> str:
        return f"r{cell // self.stride}c{cell % self.stride + 1}"

    def names(self, cells: Iterable[int]) -> str:
        *others, last = map(self.name, cells)
        return f"{', '.join(others)} and {last}" if others else last

    def clue(self, wall: int) -> str:
        return f"{chr(self.text[wall])} at {self.name(wall)}"

    def sides(self, cell: int) -> list[int]:
        return [cell - self.stride, cell - 1, cell + 1, cell + self.stride]

    def sight(self, cell: int) -> Iterator[int]:
        yield cell
        for seen in self.sides(cell):
            step = seen - cell
            while seen in self.whites:
                yield seen
                seen += step

    def mark(self, cells: Iterable[int], mark: int) -> None:
        for cell in cells:
            if mark == BULB:
                for seen in self.sight(cell):
                    self.text[seen] = signs.WHITE
            self.text[cell] = signs.BULB if mark == BULB else signs.RULED_OUT

    def step(
        self, reason: str, cells: Iterable[int] = (), mark: int = EMPTY, about: Iterable[int] = ()
    ) -> Step:
        """Give `cells` a mark. The step is about them too."""
        self.mark(cells, mark)
        places = (divmod(cell - self.stride, self.stride) for cell in {*cells, *about})
        numbers = sorted(row * (self.stride - 1) + column for row, column in places)
        return Step(reason, self.text[self.stride : -self.stride].decode(), numbers)


def _basic_steps(page: Page, marks: list[Marked]) -> Iterator[Step]:
    """A bulb's light shows on the page at once, so what it empties needs no step."""
    told = (each for each in marks if each.why not in (GIVEN, SEEN))
    for (why, source, mark), group in groupby(told, lambda m: (m.why, m.source, m.mark)):
        cells = sorted(each.cell for each in group)
        yield page.step(_basic_reason(page, why, source, cells), cells, mark, [source])


def _basic_reason(page: Page, why: int, source: int, cells: list[int]) -> str:
    names = page.names(cells)
    if why == LAST_LIGHTER and cells == [source]:
        return f"No other cell can light {names}, so it gets a bulb."
    if why == LAST_LIGHTER:
        return f"Only {names} can still light {page.name(source)}, so it gets a bulb."
    if why == CLUE_TIGHT:
        bulbs = "a bulb goes" if len(cells) == 1 else "bulbs go"
        return f"The {page.clue(source)} has just enough room, so {bulbs} on {names}."
    state = "allows no bulb" if page.text[source] == signs.ZERO else "is met"
    return f"The {page.clue(source)} {state}, which rules out {names}."


def _refutation_step(page: Page, refutation: Refutation) -> Step:
    supposed, fault = refutation.chain[0], refutation.fault
    name, forced = page.name(supposed.cell), _bulbs_to_blame(page, refutation)
    premise = f"With {'a' if supposed.mark == BULB else 'no'} bulb on {name},"
    if forced:
        bulbs = "bulbs" if len(forced) > 1 else "a bulb"
        premise += f" {bulbs} would have to go on {page.names(forced)}, and then"
    verdict = "is ruled out" if supposed.mark == BULB else "gets a bulb"
    reason = f"{premise} {_harm(page, fault, 'would')}. So {name} {verdict}."
    mark = EITHER - supposed.mark
    return page.step(reason, [supposed.cell], mark, [*forced, fault.source])


def _bulbs_to_blame(page: Page, refutation: Refutation) -> list[int]:
    """Trace a fault back to the forced bulbs that it rests on, in the order they were forced."""
    suspects, bulbs = _grounds(page, *refutation.fault), []
    for cell, mark, why, source in reversed(refutation.chain[1:]):
        if (cell, mark) in suspects:
            suspects |= _grounds(page, why, source)
            if mark == BULB:
                bulbs.append(cell)
    return bulbs[::-1]


def _grounds(page: Page, why: int, source: int) -> set[tuple[int, int]]:
    """The cells and marks that a rule or a fault relies on."""
    if why == SEEN:
        return {(source, BULB)}
    cells = page.sight(source) if why in (LAST_LIGHTER, DARK) else page.sides(source)
    return {(cell, BULB if why in (CLUE_MET, CROWDED) else EMPTY) for cell in cells}


def _harm(page: Page, fault: Fault, verb: str) -> str:
    name, clue = page.name(fault.source), page.clue(fault.source)
    return {
        CROWDED: f"the {clue} {verb} have too many bulbs",
        STARVED: f"the {clue} {verb} have too few bulbs",
        DARK: f"{name} {verb} stay dark",
    }[fault.why]


def _choice(name: str, count: Count) -> str:
    if count.solutions == SEVERAL:
        found = "The puzzle has several solutions, and this one"
    else:
        found = f"A full search finds {'only one' if count.proved else 'a'} solution, which"
    return f"No single cell can be decided. {found} has a bulb on {name}."
