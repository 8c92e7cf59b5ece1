"""Turn a recipe's round into jobs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...analysis.metrics.bunches import Reading
from ...analysis.metrics.registry import ROLES, names_of
from ...engine.puzzles.puzzle import solver_name
from ...studies.identity import identity
from ...studies.pieces import SHARD, Games, Piece
from ...studies.recipes.rounds import Round
from ...studies.subjects import Subject
from ..jobs import Job, Plan
from ..specs.analysing import ESTIMATED, Aggregate
from .keys import JobMaker
from .playing import PlayPlanner


class Planned(NamedTuple):
    playing: Plan
    files: dict[str, list[str]]  # By table.
    jobs: dict[str, list[Job[Any]]]  # By design.
    trained: dict[str, dict[str, str]]  # Files, by design and agent.


def plan_round(maker: JobMaker, subject: Subject, pieces: Sequence[Piece], seed: int) -> Planned:
    maker.jobs.clear()
    planner = PlayPlanner(maker, subject, "", seed, is_checked=True)
    jobs: dict[str, list[Job[Any]]] = defaultdict(list)
    for piece in pieces:
        agents = piece.agents if isinstance(piece, Games) else ()
        held = identity(subject, subject.design(piece.design), agents)
        planner.train([piece], held)
        jobs[piece.label] += [planner.add([shard], held) for shard in _shards(piece)]
    plan = Plan("round", "", [*maker.jobs.values()])
    return Planned(plan, planner.files, jobs, planner.trained)


def plan_estimates(maker: JobMaker, subject: Subject, asked: Round, planned: Planned) -> Job[Any]:
    names = {name: name for x in asked.pieces if isinstance(x, Games) for name in x.agents}
    perfect = solver_name(subject.game) if "attempts" in planned.files else ""
    designs = {piece.label: piece.design for piece in asked.pieces}
    has_roles = not {*asked.metrics}.isdisjoint(names_of(ROLES))
    roles = subject.role_names([*designs.values()]) if has_roles else []
    spec = Aggregate([*asked.metrics], Reading(names, perfect, roles=roles), [*designs.values()])
    return maker.shard("aggregate", "", spec, planned.files, ESTIMATED)


def _shards(piece: Piece) -> Iterator[Piece]:
    """They grow slowly, and begin at fixed numbers, so that a larger sample reuses a smaller."""
    start, least = piece.start, piece.shard if isinstance(piece, Games) else SHARD
    while start < piece.stop:
        stop = min(start + least * max(1, start // (4 * least)), piece.stop)
        shard = piece.between(start, stop)
        if isinstance(shard, Games):  # Limits that mean the same here must give the same key.
            recorded, detailed = (
                min(max(x, start), stop) for x in (shard.recorded, shard.detailed)
            )
            shard = replace(shard, recorded=recorded, detailed=detailed, shard=SHARD)
        yield shard
        start = stop
