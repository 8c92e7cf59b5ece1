"""The random generator, as a record."""

from ..language.bits import Bits
from ..language.chance import Chance
from ..language.fields import field
from .blocks import Block


class SharedChance(Block, Chance):
    """Python and machine code draw from one stream. With a `count`, it serves the latter alone."""

    def __init__(self, seed: int = 0, count: int = 1) -> None:
        fields = {"splitmix": field(Bits(seed)), "_hook": field(0), "_context": field(0)}
        super().__init__("Chance", fields, count=count, holder=Chance)
        self.word = self.records["splitmix"]

    @property
    def splitmix(self) -> Bits:
        return Bits(int(self.word[0]))

    @splitmix.setter
    def splitmix(self, value: int) -> None:
        self.word[0] = value
