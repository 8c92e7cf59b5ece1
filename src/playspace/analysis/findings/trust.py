"""How far can the expert be trusted, and what is a solved game worth?"""

from collections.abc import Iterator

from ..wording import listing, written
from . import words
from .evidence import Evidence
from .verdicts import FINE, NOTE, UNSURE, Finding, is_surely_above

SHOWN = 5e-5  # Less exploitability rounds to nothing.


def value(evidence: Evidence) -> Iterator[Finding]:
    if not (solution := evidence.panel.solution):
        return
    rewards, sort = solution.rewards, evidence.payoffs.sort
    if not evidence.payoffs.has_rivals:
        whose = "The player's" if sort == "solitaire" else "The players' shared"
        fact = f"{whose} mean reward under best play is {rewards[0]:.2%}"
        fact += "" if solution.score is None else f", and the mean score is {solution.score:.5g}"
    elif evidence.traits.is_certain and sort == "wins" and sorted(rewards) == [0, 1]:
        fact = f"The {words.ORDINALS[rewards.index(1)]} player can force a win, so the first "
        fact += f"player's share of the wins under best play is {rewards[0]:.2%}"
    else:
        others = [f"the {words.ORDINALS[k]} {x:.2%}" for k, x in enumerate(rewards) if k]
        first = f"the first player gets {rewards[0]:.2%}{words.in_score(evidence, rewards[0])}"
        fact = f"Under best play {listing([first, *others])}"
        if evidence.traits.is_certain and evidence.measured("draw_rate").value == 1:
            fact += ". It is a draw"
        if (sway := max(solution.sways, default=0)) > SHOWN:
            fact += ". Players who can gain nothing themselves can move a share by up to "
            fact += f"{100 * sway:.2f} percentage points"
    yield Finding("solved", NOTE, f"The game is solved. {fact}.", evidence.panel.judges)


def trust(evidence: Evidence) -> Iterator[Finding]:
    panel, doubt = evidence.panel, evidence.trust.doubt
    facts = [*_against_others(evidence), *_trials(evidence)]
    if doubt:
        heading = f"The verdicts that need good play are unsure, since {doubt}."
        facts.append(panel.advice)
    elif panel.is_solved:
        heading = "The expert plays as well as anyone can."
    elif not panel.has_learnt:
        heading = (
            "The expert passed its trials, but self-play taught it nothing that it could use. "
            "A better player may see another game."
        )
    elif evidence.trust.is_settled:
        heading = "The expert passed every trial."
    else:
        heading = (
            "The expert passed its trials, but may yet improve, and the verdicts allow for that."
        )
    yield Finding("trust", UNSURE if doubt else FINE, " ".join([heading, *facts]), panel.judges)


def _against_others(evidence: Evidence) -> Iterator[str]:
    expert = evidence.panel.expert
    met = [k for k in [*evidence.ladder, *evidence.habits] if (expert, k) in evidence.duels]
    if not met:
        return
    first = words.result(evidence, expert, met[0])
    panel = evidence.panel
    names = {k: panel.called(k) + (f" ({k})" if k in panel.skills else "") for k in met[1:]}
    rest = [f"{written(evidence.duels[expert, k])} against {name}" for k, name in names.items()]
    yield words.sentence(listing([first, *rest])) + words.even(evidence)


def _trials(evidence: Evidence) -> Iterator[str]:
    panel, expert = evidence.panel, evidence.panel.expert
    if panel.solution and evidence.payoffs.has_rivals:
        gain = panel.solution.exploitability
        amount = f"{100 * gain:.2f} percentage points" if gain > SHOWN else "nothing"
        yield f"An exploiter gains {amount}. Neither effort nor the seed matters."
    if panel.lesser:
        pays = is_surely_above(evidence.duels[expert, panel.lesser], evidence.even)
        heading = "More effort still pays" if pays else "More effort shows no sure gain"
        lesser = "one with a quarter of its effort"
        yield f"{heading}: {words.result(evidence, expert, panel.lesser, other=lesser)}."
    if panel.second:
        second = "a second expert, trained from another seed,"
        yield words.sentence(words.result(evidence, panel.second, expert, second, "it"))
    if panel.exploiter:
        exploiter = "an exploiter, trained to beat it,"
        yield words.sentence(words.result(evidence, panel.exploiter, expert, exploiter, "it"))
