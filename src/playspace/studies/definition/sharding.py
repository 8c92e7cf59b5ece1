"""Cut a study's work into shards. The study fixes the packing; timing and cores never do."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import product

from ...agents import line_up
from ...analysis.specs import listed
from ...analysis.statistics.expert_pairs import EXPERT, PAIR
from ...engine.design import Design
from ...engine.game import Game
from ...engine.puzzles.puzzle import solver_name
from ...errors import InputError, located, unknown
from ...limits import DETAILED_GAMES
from ...tables.labels import label
from ...tables.schemas import SCHEMAS
from ..pieces import Attempts, Challenges, Games, Piece, Samples, Values
from ..recipes.experts import expert_name
from ..skills import skills_of
from .config import Config
from .schema import COUNTED, Part, Study
from .wanted import reads_choices

PAIR_SEEDS = (0, 2)  # Those of a playtest's two experts.


class Packer:
    """Where parts overlap, the later one adds only the numbers that the earlier ones left."""

    def __init__(self, study: Study, game: Game, config: Config) -> None:
        self.study, self.game, self.scale = study, game, config.scale
        self.ladder = config.ladder_of(study)
        self.detailed = DETAILED_GAMES if reads_choices(study, game) else 0
        grids = [grid for part in study.all_parts.values() for grid in part.designs]
        self.varied = list(dict.fromkeys(name for grid in grids for name in grid))
        self.designs: dict[str, Design] = {}  # By label, in the study's order.
        self.work: dict[tuple[str, str, str], Piece] = {}  # Each whole, from sample 0.
        self.shards: list[list[Piece]] = []  # The pieces of each are of one stage.
        for name, part in study.all_parts.items():
            with located(f"parts.{name}" if name else "designs"):
                self._pack(part)

    @cached_property
    def agents(self) -> list[str]:
        """As the study names them, in its order."""
        parts = self.study.all_parts.values()
        line_ups = [names for part in parts for names in self._line_ups(part)]
        return list(dict.fromkeys(name for names in line_ups for name in names))

    @cached_property
    def skills(self) -> dict[str, str]:
        """All designs share the ladder of the first, so that they can be compared."""
        first = next(iter(self.designs.values()))
        skills = skills_of(self.study.game, first, self.agents, self.ladder)
        if self.study.expert_effort:
            effort = self.scale.pick(self.study.expert_effort, 1.0)
            skills |= {k: expert_name(effort, x) for k, x in zip(PAIR, PAIR_SEEDS, strict=True)}
        names = {name: name for name in self.agents}
        for skill, spec in skills.items():
            if (other := names.setdefault(spec, skill)) != skill:
                raise InputError(f"{other} and {skill} are the same agent, so use one name for it")
        return skills

    @property
    def names(self) -> dict[str, str]:
        """The study's name for each agent."""
        return {self.skills.get(name, name): name for name in self.agents}

    @property
    def matches(self) -> list[Games]:
        return [piece for piece in self.work.values() if isinstance(piece, Games) and piece.stop]

    @property
    def attempts(self) -> list[Attempts]:
        return [piece for piece in self.work.values() if isinstance(piece, Attempts) and piece.stop]

    def _pack(self, part: Part) -> None:
        count = self.scale.pick(part.shards, self.scale.shards)
        shards: dict[tuple[str, str, int], list[Piece]] = defaultdict(list)
        for offset, values in enumerate(self._designs(part)):
            for piece in map(self._left, self._pieces(part, values)):
                table = piece.measure if isinstance(piece, Samples) else ""
                for index in range(count):
                    if (share := piece.slice(index, count)).numbers:
                        shards[piece.stage, table, (index + offset) % count].append(share)
        self.shards += [shards[key] for key in sorted(shards)]

    def _line_ups(self, part: Part) -> Iterator[list[str]]:
        """Each of a pair of experts plays every match that names `expert`."""
        for match in part.matches:
            if self.study.expert_effort and EXPERT in match:
                yield from ([one if name == EXPERT else name for name in match] for one in PAIR)
            else:
                yield match

    def _designs(self, part: Part) -> Iterator[Values]:
        """Each design has a value for every parameter that any part sets."""
        for grid in part.designs:
            if empty := [name for name, values in grid.items() if values == []]:
                raise InputError(f"{empty[0]} has no values")
            for chosen in product(*map(listed, grid.values())):
                design = Design(self.game, dict(zip(grid, chosen, strict=True)))
                values = {name: design.setting(name) for name in self.varied}
                self.designs.setdefault(label(values), Design(self.game, values))
                yield values

    def _pieces(self, part: Part, values: Values) -> Iterator[Piece]:
        sizes = part.sizes(self.scale)
        challenges, games, samples, budget = (sizes.get(key, 0) for key in (*COUNTED, "budget"))
        for solver in part.solvers:
            yield Challenges(values, 0, challenges)
            yield Attempts(values, 0, challenges, solver_name(self.game, solver), budget)
        for names in self._line_ups(part):
            specs = [self.skills.get(name, name) for name in names]
            seated = line_up(self.designs[label(values)], specs, self.game.folder)
            agents = tuple(agent.name for agent in seated)
            yield Games(values, 0, games, agents, not part.fixed_seats, detailed=self.detailed)
        for measure in part.measures:
            known = [name for name in self.game.functions("measures") if name not in SCHEMAS]
            if measure not in known:
                raise unknown("measure", measure, known)
            yield Samples(values, 0, samples, measure, budget, samples)

    def _left(self, piece: Piece) -> Piece:
        key = piece.stage, piece.label, piece.doer
        done = self.work[key].stop if key in self.work else 0
        if done and self.work[key] != piece.between(0, done):
            other = "other seating" if isinstance(piece, Games) else "another budget or samples"
            raise InputError(f"another part gives {piece.doer} on {piece.label} {other}")
        self.work[key] = piece.between(0, max(done, piece.stop))
        return piece.between(done, max(done, piece.stop))
