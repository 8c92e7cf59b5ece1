"""The random generator, for kernels."""

import inspect

from ..bits import Bits
from ..chance import Chance
from ..fields import field
from .jit import rule
from .structs import METHODS, Block

METHODS["Chance"] = {
    name: rule(function)
    for name, function in inspect.getmembers(Chance, inspect.isfunction)
    if name[0] != "_"
}


class SharedChance(Block, Chance):
    """Python and kernels draw from the same stream. A block of `count` serves kernels alone."""

    def __init__(self, seed: int = 0, count: int = 1) -> None:
        super().__init__("Chance", {"splitmix": field(Bits(seed))}, count=count)
        self.word = self.records["splitmix"]

    @property
    def splitmix(self) -> Bits:
        return Bits(int(self.word[0]))

    @splitmix.setter
    def splitmix(self, value: int) -> None:
        self.word[0] = value
