"""The rounds of a playtest that put habits and actions to the test."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ....agents.simple.move_names import NO_SUBJECT, spelt, stubborn_name
from ....analysis.findings import depth, moves
from ....analysis.findings.evidence import Action, Evidence, Loss
from ....analysis.findings.verdicts import FINE, is_surely_above
from ....analysis.metrics.actions.uses import ANY
from ....analysis.statistics.estimates import frame, joined, settings
from ..rounds import Recipe
from .arena import Arena
from .policies import adaptable
from .session import can_exploit, lesser_effort

MOST_KINDS, MOST_HABITS = 8, 2  # Kinds of move that are tried as habits, and then meet the expert.
MOST_FAVOURITES = 2  # Actions that are tried for dominance.
FEWEST_TRIALS, MANY_TRIALS, ALL_TRIALS = 2, 8, 16  # Of actions that may be dead.
SOLVING_WORK = 5e9  # For those trials, and for each of `--minutes`.
SCREENING, HABIT, RESTRICTION = 0.002, 0.02, 0.02  # Shares of the time for games.
CHEAP = 4  # Times the games of a duel, for a policy with a rule against one without.


def with_habits(arena: Arena, evidence: Evidence, kinds: Sequence[str]) -> Recipe[Evidence]:
    """The habits that do best against random play meet the expert. `kinds` has the commonest first.

    Where the expert has little edge over them, or over random play, their exploiters try too.
    """
    names = [stubborn_name("favour", x) for x in kinds[:MOST_KINDS] if x and len(kinds) > 1]
    screened = yield from arena.meet([(name, "random", SCREENING) for name in names])
    good = sorted(
        (x for x in screened if is_surely_above(x, evidence.even)), key=lambda x: -x.value
    )
    habits = [settings(row)["agent"] for row in good[:MOST_HABITS]]
    met = yield from arena.meet([(evidence.panel.expert, name, HABIT) for name in habits])
    evidence = replace(_with(evidence, [*screened, *met]), habits=habits)

    unbeaten = [name for name in habits if depth.habit_verdict(evidence, name).answer != FINE]
    unbeaten += ["random"] if depth.skill_verdict(evidence).answer != FINE else []
    if not unbeaten or evidence.panel.doubt or not can_exploit(arena):
        return evidence
    answers = {name: f"exploiter:{lesser_effort(arena):g}:{name}" for name in unbeaten}
    yield from arena.train(answers.values())
    met = yield from arena.meet([(answer, name, HABIT) for name, answer in answers.items()])
    return replace(_with(evidence, met), answers=answers)


def with_actions(arena: Arena, evidence: Evidence) -> Recipe[Evidence]:
    """An expert's dislike of an action is put to the test only if it knows the whole game."""
    trials = _affordable_trials(arena, evidence)
    suspects = moves.dead_suspects(evidence, is_cheap := trials >= MANY_TRIALS)
    dead: dict[Action, Loss | None] = dict.fromkeys(suspects)
    favourites = moves.dominant_suspects(evidence, is_cheap)[:MOST_FAVOURITES]
    dominant: dict[Action, tuple[Loss, Loss] | None] = dict.fromkeys(favourites)
    # The trials restrict the learned policy, which speaks only for an expert that plays by it.
    if evidence.trust.doubt or not evidence.panel.has_learnt:
        return replace(evidence, dead=dead, dominant=dominant)
    if suspects and moves.knows_the_game(evidence):
        dead |= yield from _try_without(arena, evidence, suspects, trials)
    for action in favourites:
        forced = yield from _loss(arena, evidence, "forced", [action])
        dominant[action] = forced, (yield from _loss(arena, evidence, "denied", [action]))
    return replace(evidence, dead=dead, dominant=dominant)


def _try_without(
    arena: Arena, evidence: Evidence, suspects: list[Action], trials: int
) -> Recipe[dict[Action, Loss | None]]:
    """Suspects are denied together, and a group that is missed is split in two.

    Those found dead stay denied, so two that can stand in for each other are not both called dead.
    """
    found: dict[Action, Loss | None] = {}
    groups, dead = [suspects], list[Action]()
    for _ in range(trials):
        if not groups:
            break
        group = groups.pop()
        loss = yield from _loss(arena, evidence, "denied", [*dead, *group])
        if moves.is_nothing(evidence, loss):
            dead += group
        elif len(group) > 1:
            groups += [group[len(group) // 2 :], group[: len(group) // 2]]
            continue
        found |= dict.fromkeys(group, loss)
    return found


def restricted_name(arena: Arena, way: str, actions: Sequence[Action]) -> str:
    subjects = {ANY: "", "": NO_SUBJECT}
    words = (spelt(w) for x in actions for w in (x.kind, subjects.get(x.subject, x.subject)))
    return ":".join([way, f"{arena.budget.effort:g}", *words]).rstrip(":")


def _loss(arena: Arena, evidence: Evidence, way: str, actions: Sequence[Action]) -> Recipe[Loss]:
    """In a solved game it is exact, for the seat that loses most."""
    name, free = restricted_name(arena, way, actions), adaptable(arena)
    if solution := evidence.panel.solution:
        yield from arena.train([name])
        found = arena.training(name)
        loss = max(found["losses"])
        error = evidence.payoffs.players * (found["exploitability"] + solution.exploitability)
        return Loss(loss, loss - error, loss + error, is_exact=True)
    yield from arena.train([name, free])
    (row,) = yield from arena.meet([(name, free, RESTRICTION)], CHEAP)
    even = evidence.even
    return Loss(even - row.value, even - row.high, even - row.low, is_exact=False)


def _affordable_trials(arena: Arena, evidence: Evidence) -> int:
    if not evidence.panel.is_solved:
        return ALL_TRIALS
    work = evidence.payoffs.players * arena.training(evidence.panel.expert)["work"]
    return min(
        max(int(SOLVING_WORK * arena.budget.minutes / (1 + work)), FEWEST_TRIALS), ALL_TRIALS
    )


def _with(evidence: Evidence, rows: Sequence[Any]) -> Evidence:
    """A duel that the ladder has had is not listed again."""
    estimates = joined([evidence.estimates, frame(rows)])
    return replace(evidence, estimates=estimates.drop_duplicates(["metric", "keys"]))
