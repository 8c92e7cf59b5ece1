"""Play the author's own class as Python, on real lists, drawing as the compiled loop does."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from ..agent import Agent
from ..design import Design
from ..language.chance import Chance
from ..language.moves import Move, is_plain, objects_in, words
from ..language.ordering import order_key
from ..language.state import BaseState
from ..loading.blame import blaming
from . import turns
from .batches import GAME, MOVE, Batch, Log
from .watchdog import watching


class Decision(NamedTuple):
    seat: int
    turn: int
    options: tuple[Move, ...]
    choice: int
    codes: Sequence[int] = ()  # Of the options, as they were before the move.

    @property
    def move(self) -> Move:
        return self.options[self.choice]


def place_of_choice(agent: Agent, move: Move, options: Sequence[Move], design: Design) -> int:
    """A move may name a thing in the agent's own copy of the state, which equals no other."""
    if move in options:
        return options.index(move)
    if (key := order_key(move)) in (keys := [*map(order_key, options)]):
        return keys.index(key)
    message = f"{agent.name} chose an illegal move, {move!r:.40}, from {[*options]!r:.60}"
    if objects_in(move, design.inventory.objects):
        message += "; a move should give a thing's place or name, and not a thing that can change"
    elif design.game.hides:
        message += "; do legal moves depend on what is hidden?"
    raise ValueError(message)


def mind_of(agent: Agent, design: Design) -> Any:
    """What an agent knows as `self`, as Python."""
    if agent.strategy:
        from ..compiler.matches.strategies import Guest

        return Guest(agent, design)
    members = agent.members(design)
    agent.inventory(design.inventory, members)  # It puts sets in order.
    mind = members.plain(design.players)
    vars(mind).update({name: design.blank() for name in members.spare_states})
    return mind


class Interpreter:
    def __init__(self, design: Design, agents: Sequence[Agent]) -> None:
        self.design, self.agents, self.rules = design, agents, design.plain()
        self.pending: Decision | None = None  # While its move is being made.
        self.minds = [mind_of(agent, design) for agent in agents]
        self.views = [design.plain() for _ in agents]  # Each has scratch space of its own.
        self.codes: dict[Any, int] = {}
        self.moves: list[Move] = []  # By code.

    def pulse(self) -> int:
        return sum(rules._pulse for rules in (self.rules, *self.views))

    def code_of(self, move: Move) -> int:
        constants = self.design.inventory.objects
        key = repr(move) if is_plain(move) else (order_key(move), words(move))
        if key not in self.codes:
            self.codes[key] = len(self.moves)
            self.moves.append(deepcopy(move, dict(constants)))
        return self.codes[key]

    def decisions(self, s: BaseState, batch: Batch, row: int) -> Iterator[Decision | None]:
        """Play one game in `s`. Yield None once it is set up, and each decision once it is made."""
        rules, guess = self.rules, self.design.blank()
        rng = Chance(int(batch.chance_seeds[row]))
        agent_rngs = [*map(Chance, batch.agent_seeds[row].tolist())]
        for agent, mind in zip(self.agents, self.minds, strict=True):
            vars(mind).update(self.design.filled(agent.memory))
        turns.begin(rules, s, rng)
        yield None
        turn, owner = 0, turns.NOBODY
        while turns.running(rules, s):
            turns.check_mover(rules, s)
            seat, options = s.player, tuple(rules._offer(s))
            self._show(s, batch.entrants[row], agent_rngs)
            turns.check_options(len(options))
            turns.imagine(rules, guess, s, agent_rngs[seat])
            entrant = batch.entrants[row, seat]
            move = self.minds[entrant].choose(self.views[entrant], guess, options, agent_rngs[seat])
            choice = place_of_choice(self.agents[entrant], move, options, self.design)
            move = options[choice]
            turn, owner = turns.turn_of(rules, s, move, turn, owner)
            # A search may skip `legal`, so rules that rely on old scratch must differ here.
            self.design.members.wipe(rules, self.design.players)
            self.pending = decision = Decision(
                seat, turn, options, choice, [*map(self.code_of, options)]
            )
            turns.step(rules, s, move, rng)
            self.pending = None
            yield decision

    def _show(self, s: BaseState, seating: np.ndarray, agent_rngs: Sequence[Chance]) -> None:
        for seat, entrant in enumerate(seating):
            if self.agents[entrant].strategy:
                self.minds[entrant].observe(seat, s, agent_rngs[seat])

    def play(self, batch: Batch, states: Sequence[BaseState], record: bool, patience: float) -> Log:
        """Play a batch, each game in its own state."""
        games = np.zeros(len(states), GAME)
        moves: list[Any] = []
        offered: list[int] = []
        for row, s in enumerate(states):
            watch = watching(self.pulse, patience, compiled=False)
            with blaming(f"game {batch.numbers[row]}"), watch:
                for seat, turn, _, choice, codes in filter(None, self.decisions(s, batch, row)):
                    games["turns"][row] = turn
                    turns.note_exits(self.rules, s, games["out"][row], turn)
                    if record:
                        made = row, seat, turn, len(codes), choice
                        moves.append(
                            (self.rules.score(s, seat), *made, turns.leader(self.rules, s))
                        )
                        offered += codes
                for seat in range(self.design.players):
                    games["reward"][row, seat] = s.reward[seat]
                    games["score"][row, seat] = self.rules.score(s, seat)
            games["over"][row], games["moves"][row] = s.over, s.turn
        seats, events = range(self.design.players), {key[0] for s in states for key in s._notes}
        notes = {
            event: np.array([[s._notes[event, seat] for seat in seats] for s in states])
            for event in events
        }
        logs = np.array(moves, MOVE), np.array(offered, np.int64)
        return Log(games, *logs, self.moves.__getitem__, notes)
