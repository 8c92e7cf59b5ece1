"""Do the choices matter? Actions that are dead or dominant, and chains of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any

from ..metrics.actions.uses import ANY
from ..statistics.estimates import settings
from ..wording import MOST_LISTED, listing, parts, written
from . import words
from .accepting import apart
from .evidence import Action, Evidence, Loss
from .strength import worth_rows
from .verdicts import FINE, NOTE, PROBLEM, UNSURE, Finding, Limit, Question, Verdict

# Of how often random play would take an action. Where players have secrets, a rare one may be a
# bluff. Where a solved game has none, the expert takes even a useless one once nothing matters.
SELDOM, NEVER, AMONG_TIES = Limit(0.25, 0.1), Limit(0.05, 0.01), 0.75
NOTHING, EXACTLY_NOTHING = 0.02, 0.0005  # A loss, measured by games or by solving.
# Of its chances, that the expert takes an action that may be dominant: if trials are cheap, or not.
FAVOURITE, ALWAYS = 0.85, 0.97
COMMON = 0.2  # Of the decisions, that offer it.
SMALL, LARGE = 0.02, 0.08  # Losses.
MOST_NAMED = 12
UNTRIED = "But a rare move may still be needed, and that was not settled."
MISSED = "But a better player may find a use that it has missed."
DEAD = Question(
    "dead_action",
    "Some actions are dead",
    "No action is dead",
    "an action is dead",
    "Make each stronger or cheaper, or cut it.",
)


def preferences(evidence: Evidence) -> dict[Action, Any]:
    """Of the actions that were often enough on offer to an expert, the least liked first."""
    actions = _actions(evidence, evidence.panel.judges)
    found = {action: evidence.measured("preference", **action._asdict()) for action in actions}
    return dict(sorted(found.items(), key=lambda pair: pair[1].high))


def _actions(evidence: Evidence, agents: Sequence[str]) -> list[Action]:
    rows = evidence.rows("preference", agent=[*agents])
    return [*dict.fromkeys(Action(settings(x)["kind"], settings(x)["subject"]) for x in rows)]


def dead_suspects(evidence: Evidence, is_cheap: bool) -> list[Action]:
    """More are worth a trial if that `is_cheap`."""
    limit, liked = _rarity(evidence), preferences(evidence).items()
    if is_cheap and evidence.panel.is_solved and not evidence.traits.has_secrets:
        return [x for x, row in liked if x.kind and row.high < AMONG_TIES]
    return [x for x, row in liked if x.kind and row.high < limit.alarm and row.low <= limit.clear]


def dominant_suspects(evidence: Evidence, is_cheap: bool) -> list[Action]:
    """The commonest first. A whole kind is none, as taking it still leaves a choice."""
    found, least = {}, FAVOURITE if is_cheap else ALWAYS
    for action in preferences(evidence):
        chosen, offered = (evidence.measured(x, **action._asdict()) for x in ("chosen", "offered"))
        if action.kind and action.subject != ANY and chosen.value > least:
            found[action] = offered.value
    return [x for x in sorted(found, key=lambda x: -found[x]) if found[x] > COMMON]


def knows_the_game(evidence: Evidence) -> bool:
    """An expert that never meets some actions may have missed a plan that needs several."""
    return evidence.panel.is_solved or (evidence.trust.is_settled and not _unseen(evidence))


def _rarity(evidence: Evidence) -> Limit:
    return NEVER if evidence.traits.has_secrets else SELDOM


def is_something(evidence: Evidence, loss: Loss) -> bool:
    return loss.low > _nothing(evidence, loss) / 4


def is_nothing(evidence: Evidence, loss: Loss) -> bool:
    return loss.high < _nothing(evidence, loss) and not is_something(evidence, loss)


def _nothing(evidence: Evidence, loss: Loss) -> float:
    return (EXACTLY_NOTHING if loss.is_exact else NOTHING) * evidence.payoffs.edge_unit


def _valued(evidence: Evidence) -> dict[Action, Loss]:
    """The suspects whose measured worth shows that they are needed, with no trial of their own."""
    if evidence.worths.empty or evidence.appraisal_doubt:
        return {}
    losses = {
        action: Loss(row.value, row.low, row.high, is_exact=False)
        for action, row in worth_rows(evidence.worths).items()
        if action in evidence.dead
    }
    return {x: loss for x, loss in losses.items() if loss.low > _nothing(evidence, loss)}


def dead(evidence: Evidence) -> Iterator[Finding]:
    liked, judges = preferences(evidence), evidence.panel.judges
    trials = _valued(evidence) | {x: loss for x, loss in evidence.dead.items() if loss}
    useless = [x for x, loss in trials.items() if is_nothing(evidence, loss)]
    needed = [x for x, loss in trials.items() if is_something(evidence, loss)]
    untried = [x for x in evidence.dead if x not in useless and x not in needed]
    who, accepted = words.expert(evidence), evidence.accepted
    for group in apart(DEAD.kind, useless, accepted):
        fact = f"{who} seldom or never wants {_named(group)}, and a player loses nothing without"
        fact += " it" if len(group) == 1 else " them"
        yield DEAD.answered(Verdict(PROBLEM), words.sentence(fact), judges, (x.name for x in group))
    for group in apart(DEAD.kind, untried, accepted):
        fact = words.sentence(f"{who} seldom or never wants {_named(group)} while the game is open")
        reason = UNTRIED if evidence.panel.is_solved else MISSED
        yield DEAD.answered(evidence.unsure(reason), fact, judges, (x.name for x in group))
    if needed:
        costs = [f"{x} loses {words.points(trials[x])}" for x in needed]
        text = f"Some actions look dead, but are needed. A player denied {listing(costs)}."
        yield Finding("seldom_action", NOTE, text, judges)
    if liked and not useless and not untried:
        yield _none_dead(evidence, {x: row for x, row in liked.items() if x not in needed})


def not_dead(evidence: Evidence, names: Collection[str]) -> str:
    """The fact that rules out that these actions are dead, or none if one may be."""
    liked, least = preferences(evidence), _rarity(evidence).clear
    named = [x for x in liked if x.name in names and x not in evidence.dead]
    wanted = [x for x in named if liked[x].low > least]
    if evidence.trust.doubt or len(wanted) < len(names):
        return ""
    return words.sentence(f"{words.expert(evidence)} now wants {_named(wanted)}")


def _none_dead(evidence: Evidence, liked: Mapping[Action, Any]) -> Finding:
    limit, verdict, fact = _rarity(evidence), Verdict(FINE), ""
    if liked:
        least = min(liked, key=lambda action: liked[action].low)
        if not liked[least].low > limit.clear:
            verdict = Verdict(UNSURE, "More games would tell.")
        fact = f"{words.expert(evidence)} has least use for {least}, and takes it "
        fact = words.sentence(f"{fact}{written(liked[least])} times as often as random play would")
    if evidence.trust.doubt:
        verdict = evidence.doubted()
    question = DEAD._replace(fine="No legal action is dead") if evidence.unreachable.names else DEAD
    if unseen := _unseen(evidence):
        question = DEAD._replace(fine="No action that the expert often meets is dead")
        fact += f" It is too seldom offered {_named(unseen, MOST_LISTED)} to judge."
    return question.answered(verdict, fact.strip(), evidence.panel.judges)


def _unseen(evidence: Evidence) -> list[Action]:
    """Those that beginners often choose among, and the experts do not."""
    judged = preferences(evidence)
    return [x for x in _actions(evidence, evidence.beginners) if x not in judged]


def dominant(evidence: Evidence) -> Iterator[Finding]:
    """An action is dominant if insisting on it costs nothing, and going without it loses."""
    for action, trial in evidence.dominant.items():
        question = Question(
            "dominant_action",
            f"{action} is dominant, so taking it is no real decision",
            f"{action} is a favourite, but not dominant",
            f"{action} is dominant",
            "Make it weaker or dearer, until another move is sometimes better.",
        )
        fact = words.sentence(f"{words.expert(evidence)} nearly always takes it")
        verdict = evidence.unsure("But that was not put to the test.")
        if trial:
            forced, denied = trial
            fact = f"A player who always takes it loses {words.points(forced)}, and one who is "
            fact += f"denied it loses {words.points(denied)}."
            verdict = _dominance(forced, denied, evidence.payoffs.edge_unit)
        yield question.answered(verdict, fact, evidence.panel.judges, [action.name])


def _dominance(forced: Loss, denied: Loss, unit: float) -> Verdict:
    if forced.high < SMALL * unit < denied.low:
        return Verdict(PROBLEM)
    if forced.low > SMALL * unit / 4 or denied.high < LARGE * unit:
        return Verdict(FINE)
    return Verdict(UNSURE, "More games would tell.")


def unreachable(evidence: Evidence) -> Iterator[Finding]:
    (names, switched_off, games), accepted = evidence.unreachable, evidence.accepted
    kind, remedy = "unreachable_action", "Lower its cost or loosen its condition, or cut it."
    for group in apart(kind, [Action(name, "") for name in names], accepted):
        text = f"Some actions are never legal. In over {games:,} games, no agent was offered "
        yield Finding(
            kind,
            PROBLEM,
            f"{text}{_named(group)}.",
            remedy=remedy,
            about=tuple(x.name for x in group),
        )
    if off := [Action(name, "") for name in switched_off]:
        yield Finding(kind, NOTE, f"This design's parameters switch off {_named(off)}.")


def chains(evidence: Evidence) -> Iterator[Finding]:
    expert = evidence.panel.expert
    for noun in ("combo", "counter"):
        rows = evidence.rows(f"{noun}_lift", agent=expert)[:3]
        if named := [f"“{settings(row)['chain']}” ×{parts(row)[0]}" for row in rows]:
            text = f"{noun.capitalize()}s that {words.expert(evidence)} makes more often than "
            text += (
                f"expected: {listing(named)}. Both moves may just belong to one stage of the game."
            )
            yield Finding(f"{noun}s", NOTE, text, (expert,))


def _named(actions: Sequence[Action], most: int = MOST_NAMED) -> str:
    """A whole kind stands for its subjects."""
    kinds = {action.kind for action in actions if action.subject == ANY}
    return listing([str(x) for x in actions if x.kind not in kinds or x.subject == ANY], most)
