"""Is a card too strong for its cost?"""

from collections.abc import Collection, Iterator, Mapping
from math import isnan
from typing import Any, NamedTuple

import pandas as pd

from ..metrics.cost_curves import Card, pars
from ..metrics.matches.payoffs import Payoffs
from ..statistics.estimates import keys_of
from ..wording import listing
from . import words
from .accepting import apart
from .evidence import Action, Evidence
from .verdicts import FINE, NOTE, PROBLEM, UNSURE, Finding, Limit, Question, Verdict, judge

LEAST_EXCESS, OVERLAP = 0.05, 0.04  # Over par: of the limit, and of what may still be called fine.
MOST_RANKED, MOST_NAMED = 5, 6
UNPRICED = "But no cost is known for it, and it may be meant to be the best."
STRONG = Question(
    "strong_action",
    "",
    "No card stands out as too strong",
    "a card is too strong",
    "Make it dearer or weaker.",
)


class Appraisal(NamedTuple):
    action: Action
    worth: Any  # A row of estimates.
    cost: float  # Not a number, if none is printed.
    uses: float  # In a game, by a player who takes it at all.
    par: float  # The worth that is usual among its peers, at that cost and so many uses.
    limit: float

    @property
    def excess(self) -> float:
        return float(self.worth.value - self.par)

    def __str__(self) -> str:
        return str(self.action)


def worth_rows(worths: pd.DataFrame) -> dict[Action, Any]:
    """The greatest first."""
    rows = worths[worths.metric == "worth"].sort_values("value", ascending=False, kind="stable")
    return {Action(**keys_of(row.keys)): row for row in rows.itertuples(index=False)}


def appraisals(
    worths: pd.DataFrame, cards: Mapping[str, Card], payoffs: Payoffs
) -> list[Appraisal]:
    """Of the cards that have peers, the furthest over its limit first."""
    if worths.empty:
        return []
    rows, unit, found = worth_rows(worths), _unit(payoffs), []
    for kind, subject, cost, uses, par, limit in pars(worths, cards, unit).to_numpy():
        action, limit = Action(kind, subject), max(limit, par + LEAST_EXCESS * unit)
        found.append(Appraisal(action, rows[action], cost, uses, par, limit))
    return sorted(found, key=lambda each: each.limit - each.worth.value)


def excesses(worths: pd.DataFrame, cards: Mapping[str, Card], payoffs: Payoffs) -> pd.DataFrame:
    """As estimates: each card's worth, less par."""
    rows = [
        x.worth._replace(
            metric="excess", value=x.excess, low=x.worth.low - x.par, high=x.worth.high - x.par
        )
        for x in appraisals(worths, cards, payoffs)
    ]
    return pd.DataFrame(rows, columns=worths.columns)


def _unit(payoffs: Payoffs) -> float:
    return 2 * payoffs.even * payoffs.edge_unit


def strong(evidence: Evidence) -> Iterator[Finding]:
    if evidence.worths.empty:
        return
    cards = appraisals(evidence.worths, evidence.cards, evidence.payoffs)
    verdicts = {card: _verdict(evidence, card, len(cards)) for card in cards}
    outliers = [x for x in cards if verdicts[x].answer == PROBLEM]
    suspects = [x for x in cards if x.worth.value > x.limit and x not in outliers]
    for named in (outliers, suspects):
        for group in apart(STRONG.kind, named, evidence.accepted):
            yield _named(evidence, group, verdicts[group[0]])
    ranking, agents = _ranking(evidence, cards), tuple(evidence.appraisers)
    if cards and not outliers and not suspects:
        doubts = (verdict for verdict in verdicts.values() if verdict.answer != FINE)
        yield STRONG.answered(next(doubts, Verdict(FINE)), ranking, agents)
    else:
        yield Finding("worth", NOTE, ranking, agents)


def not_strong(evidence: Evidence, names: Collection[str]) -> str:
    """The facts that rule out that these cards are too strong, or none if one may be."""
    cards = appraisals(evidence.worths, evidence.cards, evidence.payoffs)
    named = [card for card in cards if card.action.name in names]
    fine = [card for card in named if _verdict(evidence, card, len(cards)).answer == FINE]
    return _facts(evidence, fine) if len(fine) == len(names) else ""


def _verdict(evidence: Evidence, card: Appraisal, tests: int) -> Verdict:
    if evidence.panel.doubt or evidence.trust.doubt:
        return evidence.doubted()
    if evidence.appraisal_doubt:
        return evidence.unsure(f"But {evidence.appraisal_doubt}.")
    limit = Limit(card.limit, card.limit + OVERLAP * _unit(evidence.payoffs))
    verdict = judge(card.worth, limit, tests)
    if verdict.answer == PROBLEM and card.action.subject not in evidence.cards:
        return Verdict(UNSURE, UNPRICED)
    if verdict.answer == FINE and card.worth.value > card.limit:
        return evidence.unsure("It is close to the limit.")
    return verdict if verdict.answer in (PROBLEM, FINE) else evidence.unsure("")


def _named(evidence: Evidence, cards: list[Appraisal], verdict: Verdict) -> Finding:
    names = f"{listing([*map(str, cards)], MOST_NAMED)} {'is' if len(cards) == 1 else 'are'}"
    question = STRONG._replace(problem=f"{names} too strong", whether=f"{names} too strong")
    about = (card.action.name for card in cards)
    return question.answered(verdict, _facts(evidence, cards), tuple(evidence.appraisers), about)


def _facts(evidence: Evidence, cards: list[Appraisal]) -> str:
    return " ".join(
        f"Without {card}, a player {_loses(evidence, card.worth)}. Without {_peer(card)}, the "
        f"figure is {100 * card.par:.0f}."
        for card in cards[:MOST_NAMED]
    )


def _peer(card: Appraisal) -> str:
    price = "" if isnan(card.cost) else f"costs {card.cost:g} and "
    return f"a usual card that {price}is taken as often"


def _ranking(evidence: Evidence, appraised: list[Appraisal]) -> str:
    """Of the cards, each by the move that brings it in, or else of all actions."""
    rows = worth_rows(evidence.worths)
    cards = {each.action for each in appraised}
    best = [action for action in rows if action in cards or not cards][:MOST_RANKED]
    first, *others = best
    losses = [f"{_loses(evidence, rows[first])} without {first}"]
    losses += [f"{words.in_a_hundred(rows[action])} without {action}" for action in others]
    return f"A player {listing(losses)}."


def _loses(evidence: Evidence, worth: Any) -> str:
    count = words.in_a_hundred(worth)
    if evidence.payoffs.sort == "stakes":
        return f"loses {count} hundredths of the stakes"
    return f"{'wins' if evidence.payoffs.has_rivals else 'does well in'} {count} fewer games in 100"
