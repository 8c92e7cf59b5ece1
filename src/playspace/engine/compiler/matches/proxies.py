"""Seat an agent that does not compile at a compiled table, so that only it is slow."""

import threading
from typing import Any

from ...agent import Agent
from ...language.chance import Chance
from ...language.fields import field
from ...play.interpreter import mind_of, place_of_choice
from ...play.watchdog import IN_PYTHON
from ..blocks import Block
from ..callbacks import asking
from ..chance import SharedChance
from ..library.primitives import call_python
from .designs import CompiledDesign

FAILED = -1


class Proxy(Block):
    def __init__(self, plain: "PlainAgent") -> None:
        self.plain = plain
        fields = {"ask": field(0), "is_new_game": field(1), "_tables": field(0)}
        super().__init__("Proxy", fields, asking(plain.answer), count=2, holder=Asker)


class PlainAgent:
    """It reads the guess, the options and the seat's generator where the match loop left them."""

    def __init__(self, agent: Agent, game: CompiledDesign, guess: Block, agent_rngs: SharedChance):
        self.agent, self.game, self.guess, self.agent_rngs = agent, game, guess, agent_rngs
        self.rules, self.mind = game.design.plain(), mind_of(agent, game.design)
        self.error: Exception | None = None

    def answer(self, is_new_game: int) -> int:
        try:
            IN_PYTHON.add(threading.get_ident())
            return self._choice(is_new_game)
        except Exception as error:  # It cannot pass through compiled code.
            self.error = error
            return FAILED
        finally:
            IN_PYTHON.discard(threading.get_ident())

    def _choice(self, is_new_game: int) -> int:
        if is_new_game:
            vars(self.mind).update(self.game.design.filled(self.agent.memory))
        s, options = self.game.decode(self.guess.records[0]), self.game.options()
        seat = s.player
        rng = Chance(int(self.agent_rngs.word[seat]))
        move = self.mind.choose(self.rules, s, options, rng)
        self.agent_rngs.word[seat] = rng.splitmix
        return place_of_choice(self.agent, move, options, self.game.design)


class Asker:
    """The compiled side of a Proxy."""

    def choose(self: Any, game: Any, s: Any, moves: Any, rng: Any) -> Any:
        choice = call_python(self.ask, self.is_new_game)
        self.is_new_game = 0
        if choice == FAILED:
            raise ValueError("an agent failed")
        return moves[choice]
