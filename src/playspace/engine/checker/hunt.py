"""Choose the games to play: first a few as Python, and then thousands compiled."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property
from itertools import combinations_with_replacement, product

from ...errors import InputError, NotCompiled
from ..agent import Agent
from ..design import MOST_MOVES_IN_A_GAME, Design
from ..language.state import BaseState
from ..loading.mistakes import misspelt_hooks
from ..play.match import Match
from ..play.modes import differences
from ..play.watchdog import Stall
from .exposure import exposed
from .faults import Fault, fault_of
from .inspection import Inspector
from .offers import Budget, Offers
from .unreachable import Unreachable, find_unreachable

# The games that are run as Python end at the first of these that is reached.
CLOSE_GAMES, CLOSE_MOVES, CLOSE_LINES = 200, 2500, 100_000_000
LINE_WORK = 200  # A line of Python, in the units of a trained agent's `move_work`.
LEAST_GAMES = 5  # Before a seat that has not moved is mentioned.
LONG_GAME = 250  # Moves. A longer one counts as so many, to leave room for other line-ups.
MOST_KINDS = 8  # The commonest get stubborn agents.
OVERTIME = 10  # A game is endless if it outlasts this many move limits.
REPEATS = 3  # Of one compiled error: those that are played again, as they may have several causes.
PYTHON_PATIENCE = 5  # Times that for compiled code.
SHORT_PATIENCE = 0.02  # Seconds, once an endless move has been found.
OFFER_GAMES = 600  # The most that look for an action that has not been legal.
# They are far quicker than inspected games, so their moves may stand for so many of those lines.
PYTHON_OFFER_LINES, COMPILED_OFFER_LINES = 300_000_000, 3_000_000_000
VARIANT_SHARE = 0.2  # Of those budgets, for each design that differs in one switch.


class Hunt:
    """`find` makes an agent from its name. `patience` is the CPU seconds for a compiled move."""

    def __init__(self, design: Design, find: Callable[[str], Agent], seed: int, patience: float):
        self.design, self.find, self.seed, self.patience = design, cache(find), seed, patience
        self.inspector, self.match = Inspector(design), cache(self._match)
        self.found: dict[tuple[str, str], Fault] = {}
        self.inspected: list[tuple[Match, int, BaseState]] = []  # Those that showed no fault.
        self.unfinished: list[tuple[Match, int]] = []  # Of those: the ones yet to be played on.
        self.errors: Counter[str] = Counter()
        self.close_games = self.compiled_games = 0
        self.advance: Callable[[int, int], None] = lambda done, total: None

    def faults(
        self, numbers: range, agents: Sequence[str], compiled: int | None
    ) -> Iterator[Fault]:
        """All three steps. `compiled` is the games of the last, or None to stop after the first."""
        yield from self.closely(numbers, agents, plays_on=compiled is None)
        is_changed = any(kind == "changed_state" for kind, _ in self.found)
        if compiled is not None and self.inspected and not is_changed:
            try:
                yield from self.compare_modes()
                yield from self._play_on(compiled=True)
                yield from self.widely(compiled, agents)
            except InputError as refusal:
                for text in refusal.faults if isinstance(refusal, NotCompiled) else [str(refusal)]:
                    yield from self._new(Fault("does_not_compile", text, text))
        yield from self._play_on(compiled=False)

    def doubts(self) -> list[str]:
        """What may be a mistake, and may be meant. Ask once some games have been played."""
        found = misspelt_hooks(self.design.game.rules, self.design.game.source)
        if not self.inspected:
            return found
        idle = {*range(self.design.players)} - self.inspector.movers
        found += exposed(self.design)
        if idle and self.close_games >= LEAST_GAMES:
            found.append(f"seat {min(idle)} never moves; does play call s.next_player()?")
        if "moves" in self.inspector.outs_that:
            found.append("a player who is out is to move; does play call s.next_player()?")
        if "wins" in self.inspector.outs_that:
            found.append("a player who is out wins, and beats all who are still in")
        return found

    def unreachable(self, offered: Iterable[tuple[str, str]]) -> Unreachable:
        """Ask after `faults`. `offered` has the kinds and subjects on offer in other games."""
        offers = Offers(self.inspector.offered, len(self.inspected))
        patience = PYTHON_PATIENCE * self.patience
        return find_unreachable(self.design, offers, offered, self._search_offers, patience)

    def closely(
        self, numbers: range, agents: Sequence[str] = (), plays_on: bool = True
    ) -> Iterator[Fault]:
        """Play as Python. Without `agents`, the line-ups take turns.

        Unless it `plays_on`, games that reach the move limit are left in `unfinished`.
        """
        moves, trained_lines = 0, 0.0
        for number in numbers[:CLOSE_GAMES]:
            line_ups = self.line_ups(agents)
            match = self.match(line_ups[number % len(line_ups)])
            s, fault = self.inspector.inspect(match, number, PYTHON_PATIENCE * self.patience)
            self.close_games += 1
            moves += min(s.turn, LONG_GAME)
            trained_lines += s.turn * _trained_work(match) / LINE_WORK
            yield from self._new(fault, match, number)
            if not fault:
                self.inspected.append((match, number, s))
            if not fault and not s.over:
                self.unfinished.append((match, number))
            if plays_on:
                yield from self._play_on(compiled=False)
            lines = self.inspector.meter.lines + trained_lines
            if moves >= CLOSE_MOVES or lines >= CLOSE_LINES or self.stalled:
                break
        for leak in self.inspector.redeals.leaks() if len(numbers) > 1 else ():
            yield from self._new(leak)

    def compare_modes(self) -> Iterator[Fault]:
        """Play compiled the games that were played as Python."""
        for match, number, plain in self.inspected:
            (ending,) = self._endings(match, range(number, number + 1))
            if isinstance(ending, Exception):
                yield from self._new(_only_compiled(ending), match, number)
            elif wrong := differences(plain, ending):
                message = f"compiled and run as Python, it ends with a different {wrong}"
                yield from self._new(Fault("modes_differ", message), match, number)

    def widely(self, games: int, agents: Sequence[str] = ()) -> Iterator[Fault]:
        """Play compiled. A game that goes wrong is played again as Python, to say how."""
        line_ups = self.line_ups(agents)[:games]
        for place, names in enumerate(line_ups):
            match, numbers = self.match(names), range(len(range(place, games, len(line_ups))))
            for number, ending in enumerate(self._endings(match, numbers)):
                self.compiled_games += 1
                self.advance(self.compiled_games, games)
                yield from self._new(self._judge(match, number, ending), match, number)

    def line_ups(self, agents: Sequence[str]) -> list[tuple[str, ...]]:
        """Each agent against itself, and then each against a table of every other."""
        if agents:
            return [tuple(agents)]
        kinds = [k for k, _ in self.inspector.kinds.most_common() if k and not {*k} & {*",:"}]
        stubborn = [f"{way}:{kind}" for kind in kinds[:MOST_KINDS] for way in ("favour", "shun")]
        names, rivals = ["random", *stubborn], self.design.players - 1
        pairs = product(names, names) if rivals > 1 else combinations_with_replacement(names, 2)
        ordered = sorted(pairs, key=lambda pair: pair[0] != pair[1])
        return list(dict.fromkeys((one, *[other] * rivals) for one, other in ordered))

    @property
    def stalled(self) -> bool:
        return ("endless_move", "") in self.found

    def _match(self, names: tuple[str, ...]) -> Match:
        return Match(self.design, [*map(self.find, names)], self.seed, patience=self.patience)

    def _search_offers(self, design: Design, offers: Offers, wanted: set[str]) -> None:
        """Each agent meets itself, so that hoarders reach what is dear."""
        interpret = not self.compiled_games
        patience = PYTHON_PATIENCE * self.patience if interpret else self.patience
        matches = [self.match(names) for names in self.line_ups(()) if len(set(names)) == 1]
        if interpret or design is not self.design:
            matches = [
                replace(each, design=design, interpret=interpret, patience=patience)
                for each in matches
            ]
        share = 1 if design is self.design else VARIANT_SHARE
        lines = share * (PYTHON_OFFER_LINES if interpret else COMPILED_OFFER_LINES)
        budget = Budget(int(share * OFFER_GAMES), lines / max(1, self.inspector.meter.per_move))
        offers.gather(matches, wanted, budget, first=CLOSE_GAMES)

    @cached_property
    def _longer(self) -> Design:
        limit = min(OVERTIME * self.design.move_limit, MOST_MOVES_IN_A_GAME)
        return Design(self.design.game, {**self.design.values, "move_limit": limit})

    def _endings(self, match: Match, numbers: range) -> Iterator[BaseState | Exception]:
        while numbers:
            batch, error = match.batch(numbers[:CLOSE_GAMES]), None
            patience = SHORT_PATIENCE if self.stalled else self.patience
            try:
                match.play_compiled(batch, False, patience, keeps=True)
            except InputError:
                raise
            except Exception as raised:
                error = raised
            begun = match.referee.row + 1
            if error is None:
                yield from match.referee.finals(begun)
            else:
                yield from match.referee.finals(begun - 1)
                yield error
            numbers = numbers[begun:]

    def _judge(self, match: Match, number: int, ending: BaseState | Exception) -> Fault | None:
        if isinstance(ending, Exception):
            symptom, fallback = repr(ending), _only_compiled(ending)
        elif symptom := self.inspector.verdict(ending, self.patience):
            fallback = Fault("modes_differ", f"only when compiled: {symptom}")
        else:
            return None if ending.over else self._endless(match, number, compiled=True)
        self.errors[symptom] += 1
        if self.errors[symptom] > REPEATS or (isinstance(ending, Stall) and self.stalled):
            return None
        return self.inspector.inspect(match, number, PYTHON_PATIENCE * self.patience)[1] or fallback

    def _play_on(self, compiled: bool) -> Iterator[Fault]:
        while self.unfinished:
            match, number = self.unfinished.pop(0)
            yield from self._new(self._endless(match, number, compiled), match, number)

    def _endless(self, match: Match, number: int, compiled: bool) -> Fault | None:
        """A game that reached the move limit may only be long."""
        if ("endless_game", "") in self.found:
            return None
        again = replace(match, design=self._longer)
        inspector, limit = Inspector(self._longer), self._longer.move_limit
        endless = Fault("endless_game", f"the game is not over after {limit:,} moves")
        if compiled:
            (ending,) = self._endings(again, range(number, number + 1))
            if not isinstance(ending, Exception) and not inspector.verdict(ending, self.patience):
                return None if ending.over else endless
        s, fault = inspector.inspect(again, number, PYTHON_PATIENCE * self.patience)
        if fault and fault.key in self.design.game.state:  # A pile may be sized for the move limit.
            return Fault("endless_game", f"the game is not over after {s.turn:,} moves")
        return fault or (None if s.over else endless)

    def _new(self, fault: Fault | None, match: Match | None = None, number: int = 0) -> list[Fault]:
        if not fault or (fault.kind, fault.key) in self.found:
            return []
        agents = tuple(agent.name for agent in match.agents) if match else ()
        self.found[fault.kind, fault.key] = fault = fault._replace(agents=agents, number=number)
        return [fault]


def _trained_work(match: Match) -> float:
    """For the mean move. Trained agents are always compiled, so they run no lines to count."""
    works = [agent.strategy.move_work for agent in match.agents if agent.strategy]
    return sum(works) / len(match.agents)


def _only_compiled(error: Exception) -> Fault:
    return Fault("modes_differ", f"only when compiled: {fault_of(error).message}")
