"""Cut a study's work into shards. The study fixes the packing; timing and cores never do."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ...agents import line_up
from ...analysis.specs import listed
from ...engine.design import Design
from ...engine.game import Game
from ...engine.language.parameters import setting
from ...engine.puzzles.puzzle import solver_name
from ...errors import InputError, located, unknown
from ...studies.config import Config
from ...studies.pieces import Piece
from ...studies.schema import COUNTED, Part, Study
from ...studies.skills import skills_of
from ...tables.labels import label
from ...tables.schemas import SCHEMAS


class Shard(NamedTuple):
    stage: str
    pieces: list[Piece]


class Packer:
    """Where parts overlap, the later one adds only the numbers that the earlier ones left."""

    def __init__(self, study: Study, game: Game, config: Config, folder: Path) -> None:
        self.study, self.game, self.scale, self.folder = study, game, config.scale, folder
        self.ladder = config.ladder
        grids = [grid for part in study.all_parts.values() for grid in part.designs]
        self.varied = list(dict.fromkeys(name for grid in grids for name in grid))
        self.designs: dict[str, Design] = {}  # By label, in the study's order.
        self.done: dict[tuple[str, str, str], Piece] = {}
        self.shards: list[Shard] = []
        for name, part in study.all_parts.items():
            with located(f"parts.{name}" if name else "designs"):
                self._pack(part)

    @cached_property
    def agents(self) -> list[str]:
        """As the study names them, in its order."""
        parts = self.study.all_parts.values()
        return list(
            dict.fromkeys(name for part in parts for match in part.matches for name in match)
        )

    @cached_property
    def skills(self) -> dict[str, str]:
        """All designs share the ladder of the first, so that they can be compared."""
        first = next(iter(self.designs.values()))
        skills = skills_of(self.study.game, first, self.agents, self.ladder)
        for skill, spec in skills.items():
            if spec in self.agents:
                raise InputError(f"{spec} and {skill} are the same agent, so use one name for it")
        return skills

    def _pack(self, part: Part) -> None:
        count = self.scale.pick(part.shards, self.scale.shards)
        shards: dict[tuple[str, str, int], list[Piece]] = defaultdict(list)
        for offset, values in enumerate(self._designs(part)):
            for stage, piece in self._work(part, values):
                piece = self._left(stage, piece)
                table = piece.what if stage == "measure" else ""
                for index in range(count):
                    if (share := piece.slice(index, count)).numbers:
                        shards[stage, table, (index + offset) % count].append(share)
        self.shards += [Shard(key[0], pieces) for key, pieces in sorted(shards.items())]

    def _designs(self, part: Part) -> Iterator[dict[str, Any]]:
        """Each design has a value for every parameter that any part sets."""
        for grid in part.designs:
            if empty := [name for name, values in grid.items() if values == []]:
                raise InputError(f"{empty[0]} has no values")
            for chosen in product(*map(listed, grid.values())):
                known = Design(self.game, dict(zip(grid, chosen, strict=True))).parameters
                values = {name: setting(known, name) for name in self.varied}
                self.designs.setdefault(label(values), Design(self.game, values))
                yield values

    def _work(self, part: Part, values: dict[str, Any]) -> Iterator[tuple[str, Piece]]:
        sizes = part.sizes(self.scale)
        challenges, games, samples, budget = (sizes.get(key, 0) for key in (*COUNTED, "budget"))
        for solver in part.solvers:
            yield "generate", Piece(values, 0, challenges)
            yield "solve", Piece(values, 0, challenges, solver_name(self.game, solver), budget)
        for names in part.matches:
            specs = [self.skills.get(name, name) for name in names]
            agents = line_up(self.designs[label(values)], specs, self.folder)
            yield "simulate", Piece(values, 0, games, [agent.name for agent in agents])
        for measure in part.measures:
            known = [name for name in self.game.functions("measures") if name not in SCHEMAS]
            if measure not in known:
                raise unknown("measure", measure, known)
            yield "measure", Piece(values, 0, samples, measure, budget, samples)

    def _left(self, stage: str, piece: Piece) -> Piece:
        key = stage, label(piece.design), str(piece.what)
        earlier = self.done.get(key)
        if (
            earlier
            and earlier.stop
            and (earlier.budget, earlier.total) != (piece.budget, piece.total)
        ):
            raise InputError(
                f"another part gives {piece.what} on {key[1]} another budget or samples"
            )
        start = earlier.stop if earlier else 0
        self.done[key] = left = replace(piece, start=start, stop=max(start, piece.stop))
        return left
