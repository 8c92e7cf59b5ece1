"""The unit of work in a shard: some of the numbered puzzles, games or samples of one design."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..engine.design import Design
from ..engine.game import Game
from ..errors import located
from ..games import find_game
from ..tables.labels import label, renamed

BATCH = 20_000  # Puzzles that are held in memory at once.


@dataclass(frozen=True)
class Piece:
    design: dict[str, Any]
    start: int
    stop: int
    what: Any = None  # A solver's name, a measure's, or the agents of a match.
    budget: int = 0
    total: int = 0  # For a measure: its samples in all shards.

    @property
    def numbers(self) -> range:
        return range(self.start, self.stop)

    def match(self, names: Mapping[str, str]) -> str:
        """Its line-up, with the study's `names` for the agents."""
        return renamed(",".join(self.what), names)

    def slice(self, index: int, count: int) -> "Piece":
        start, stop = (self.start + len(self.numbers) * i // count for i in (index, index + 1))
        return replace(self, start=start, stop=stop)

    def batches(self) -> Iterator[range]:
        return (self.numbers[i : i + BATCH] for i in range(0, len(self.numbers), BATCH))

    def blamed(self, seed: int) -> Any:
        """A context in which errors name this piece."""
        return located(f"{label(self.design) or 'the default design'}, seed {seed}")


def game_of(settings: Mapping[str, Any]) -> Game:
    return find_game(settings["game"], Path(settings["folder"]))


def pieces_of(settings: Mapping[str, Any]) -> Iterator[tuple[Design, Piece]]:
    game = game_of(settings)
    for fields in settings["pieces"]:
        yield Design(game, fields["design"]), Piece(**fields)
