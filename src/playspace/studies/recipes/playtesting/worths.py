"""The rounds of a playtest that measure what each action is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import pandas as pd

from ....analysis.findings.evidence import Action, Evidence
from ....analysis.metrics.cost_curves import has_peers
from ....analysis.metrics.registry import WORTHS, names_of
from ....analysis.statistics.estimates import frame, row
from ....analysis.statistics.intervals import Estimate, exact
from ....analysis.statistics.trainings import over_agents
from ...pieces import Denials
from ...printed import cards_of
from ..rounds import Recipe, Round
from .arena import JOB_WORK, Arena
from .experiments import SOLVING_WORK, restricted_name
from .policies import adaptable, seeds_of

SHARE, MANY = 0.08, 20  # Of the time for games, and times the games of a duel, for each policy.
USUAL_ACTIONS = 40  # With more, there are more games.
SAMPLES = 100
MOST_SOLVED = 40  # Actions, each of which has the game solved again.
ACTION = ["kind", "subject"]


def with_worths(arena: Arena, evidence: Evidence) -> Recipe[Evidence]:
    """A network that plays worse than the expert does is asked only where there are cards."""
    if not arena.can_train:
        return evidence
    panel, cards = evidence.panel, cards_of(arena.design)
    offers = (yield from arena.play([arena.alone(panel.expert, 0)])).tables["offers"]
    actions = [Action(*each) for each in offers[ACTION].drop_duplicates().to_numpy()]
    if len(actions) < 2:
        return evidence
    evidence = replace(evidence, cards=cards)
    if panel.is_solved and _can_solve_for(arena, evidence, actions):
        worths = yield from exact_worths(arena, panel.expert, sorted(actions))
        return replace(evidence, worths=worths, appraisers=panel.judges)
    subjects = [x.subject for x in actions]
    if (panel.is_solved or not panel.has_learnt) and not has_peers(subjects, cards):
        return evidence
    policies = [adaptable(arena, seed) for seed in seeds_of(arena, evidence)]
    worths = yield from sampled_worths(arena, policies, max(1, len(actions) / USUAL_ACTIONS))
    doubt = "" if panel.has_learnt else "the network that measures this plays worse than the expert"
    return replace(evidence, worths=worths, appraisers=policies, appraisal_doubt=doubt)


def sampled_worths(arena: Arena, policies: Sequence[str], more: float) -> Recipe[pd.DataFrame]:
    yield from arena.train(policies)
    pieces = []
    for name in policies:
        work = arena.size(name).work
        games = arena.budget.games_for(SHARE * more**0.5, work, round(MANY * more))
        size, untried = -(-games // SAMPLES), arena.untried(name).between(0, SAMPLES)
        piece = replace(untried, shard=max(1, int(JOB_WORK / work / size)))
        pieces.append(Denials(**vars(piece), size=size))
    results = yield Round(pieces, arena.seed, names_of(WORTHS), arena.title)
    return over_agents(results.estimates)


def exact_worths(arena: Arena, expert: str, actions: Sequence[Action]) -> Recipe[pd.DataFrame]:
    """The game is solved again without each, for each seat."""
    names = {action: restricted_name(arena, "denied", [action]) for action in actions}
    yield from arena.train(names.values())
    tables = (yield from arena.play([piece := arena.alone(expert, 0)])).tables
    players = min(piece.stop, piece.recorded) * arena.design.players
    taken = tables["offers"].groupby([*ACTION, "game", "seat"]).taken.sum()
    moves = tables["moves"].groupby([*ACTION, "game", "seat"]).move.min().groupby(ACTION).mean()
    return frame(
        each
        for action, name in names.items()
        if action in taken.index
        for each in _exact_rows(arena, action, name, taken[action], players, moves.get(action, 0))
    )


def _exact_rows(
    arena: Arena, action: Action, agent: str, taken: pd.Series, players: int, first: float
) -> Iterator[tuple[Any, ...]]:
    """`taken` has the times of each player who was offered it."""
    found, design, keys = arena.training(agent), arena.design, action._asdict()
    offered, error = len(taken) / players, design.players * found["exploitability"]
    loss = sum(found["losses"]) / len(found["losses"])
    worth = Estimate(loss / offered, (loss - error) / offered, (loss + error) / offered, players)
    yield row("worth", "share", design.label, keys, worth)
    yield row("wanted", "share", design.label, keys, exact((taken > 0).mean(), players))
    if taken.any():
        yield row("uses", "number", design.label, keys, exact(taken[taken > 0].mean(), players))
        yield row("first_use", "number", design.label, keys, exact(first, players))


def _can_solve_for(arena: Arena, evidence: Evidence, actions: Sequence[Action]) -> bool:
    work = len(actions) * evidence.payoffs.players * arena.training(evidence.panel.expert)["work"]
    return len(actions) <= MOST_SOLVED and work <= SOLVING_WORK * arena.budget.minutes
