"""Count the legal moves of given positions in compiled code."""

from ....errors import roomily
from ...design import Design
from ...language.state import BaseState
from ..modules import Entry
from . import requests
from .designs import CompiledDesign


class Lister:
    def __init__(self, design: Design) -> None:
        self.game = game = CompiledDesign(design)
        entry = Entry(requests.count_legal, [game.layout, game.states(0).layout])
        self.address = game.module("listing", {"count": entry}).address("count")

    def count(self, position: BaseState) -> int:
        return roomily(
            lambda: self.game.call(self.address, self.game, self.game.states(1, [position])),
            lambda: vars(self).update(vars(Lister(self.game.design))),
        )
