"""Does skill pay, and how far?"""

from collections.abc import Iterator
from itertools import pairwise

from ..wording import listing, written
from . import words
from .evidence import Evidence
from .panel import habit_name
from .verdicts import (
    FINE,
    NOTE,
    PROBLEM,
    Finding,
    Limit,
    Question,
    Verdict,
    is_surely_above,
    is_surely_below,
    judge,
)

ALARM, CLEAR = 0.2, 0.05  # Of the way from an even share to every win.
NO_WORSE, WORSE, LEVEL = 0.08, 0.02, 0.1  # From an even share.
LUCK = Question(
    "luck",
    "The game is mostly luck",
    "Skill counts",
    "skill counts for more than luck",
    "Give players a choice whose result they can foresee, or let chance decide less.",
)
SEATED = LUCK._replace(
    problem="The seat decides the game, and skill hardly matters",
    remedy="Give the losing seat a way to profit from a rival's mistakes.",
)
AIMLESS = LUCK._replace(problem="Any play will do", remedy="Make some choices lose, or score less.")
HOPELESS = Question(
    "unwinnable",
    "The game cannot be won",
    "",
    "the game can be won",
    "Check the rule for winning, or bring the goal nearer.",
)


def unwinnable(evidence: Evidence) -> Iterator[Finding]:
    if _is_always_lost(evidence):
        verdict = Verdict(PROBLEM) if evidence.panel.is_solved else evidence.unsure("")
        yield HOPELESS.answered(verdict, "No agent won any game.", evidence.panel.judges)


def _is_always_lost(evidence: Evidence) -> bool:
    if evidence.payoffs.has_rivals or any(x.value < 1 for x in evidence.rows("no_winner_rate")):
        return False
    return not evidence.panel.solution or not any(evidence.panel.solution.rewards)


def best_against(evidence: Evidence, agent: str) -> str:
    """An equilibrium does not punish a habit, so an exploiter may do better than the expert."""
    names = [evidence.panel.expert, *filter(None, [evidence.answers.get(agent)])]
    return max(names, key=lambda name: evidence.duels[name, agent].value)


def skill_verdict(evidence: Evidence) -> Verdict:
    even, way = evidence.even, evidence.payoffs.greatest_edge
    row = evidence.duels[best_against(evidence, "random"), "random"]
    return judge(row, Limit(even + ALARM * way, even + CLEAR * way))


def habit_verdict(evidence: Evidence, habit: str) -> Verdict:
    even, unit = evidence.even, evidence.payoffs.edge_unit
    row = evidence.duels[best_against(evidence, habit), habit]
    return judge(row, Limit(even + NO_WORSE * unit, even + WORSE * unit), len(evidence.habits))


def luck(evidence: Evidence) -> Iterator[Finding]:
    if (evidence.panel.expert, "random") not in evidence.duels:
        return
    best, question = best_against(evidence, "random"), LUCK
    row, verdict = evidence.duels[best, "random"], _borne(evidence, skill_verdict(evidence))
    if not evidence.payoffs.differing:
        if _is_always_lost(evidence):
            return
        question = AIMLESS
    elif evidence.traits.is_certain:
        question = SEATED if evidence.payoffs.has_rivals else AIMLESS
        if verdict.answer == PROBLEM and not evidence.panel.is_solved:
            verdict = evidence.unsure(
                "The game has no luck, so the expert may have missed its point."
            )
    elif not is_surely_above(row, evidence.even):
        question = LUCK._replace(problem="The game is pure luck, as far as any agent can find")
    name = "" if best == evidence.panel.expert else "an exploiter"
    fact = words.sentence(words.result(evidence, best, "random", name))
    yield question.answered(verdict, fact + words.even(evidence), (best, "random"))


def habits(evidence: Evidence) -> Iterator[Finding]:
    for agent in evidence.habits:
        habit, best = habit_name(agent), best_against(evidence, agent)
        question = Question(
            "always_wins",
            f"The habit {habit} is about as good as expert play",
            f"The habit {habit} beats random play, but can be beaten",
            f"the habit {habit} is as good as expert play",
            "Give that move a cost or a risk, or give the rivals an answer to it.",
        )
        name = "" if best == evidence.panel.expert else "an exploiter"
        fact = words.sentence(words.result(evidence, best, agent, name, "it"))
        verdict = _borne(evidence, habit_verdict(evidence, agent))
        yield question.answered(verdict, fact + words.even(evidence), (agent, best), [agent])


def ladder(evidence: Evidence) -> Iterator[Finding]:
    """Each agent is set only beside one that it has met."""
    names = [evidence.panel.expert, *evidence.ladder]
    rated = {k: row.value for k in names if (row := evidence.row("rating", k))}
    ranked = sorted(rated, key=lambda name: -rated[name])
    if steps := [step for pair in pairwise(ranked) for step in _step(evidence, *pair)]:
        yield Finding("depth", NOTE, f"In their duels {'; '.join(steps)}.", tuple(ranked))


def success(evidence: Evidence) -> Iterator[Finding]:
    """Where all games are won, as when one player has the highest score, only scores tell."""
    if evidence.payoffs.has_rivals:
        return
    names = [evidence.panel.expert, *evidence.beginners[::-1]]
    wins = {name: evidence.row("agent_win_rate", name) for name in names}
    whose = "Alone" if evidence.payoffs.sort == "solitaire" else "Together"
    facts = []
    if not evidence.traits.is_scored or any(row.value < 1 for row in wins.values()):
        rates = [f"{written(row)} for {words.who(evidence, k)}" for k, row in wins.items()]
        facts.append(f"the mean reward is {listing(rates)}, where a win is 100%")
        if any(row.value for row in evidence.rows("draw_rate")):
            facts[-1] += " and a draw is nothing"
    if evidence.traits.is_scored:
        scores = {name: evidence.row("agent_score", name) for name in names}
        means = [f"{written(row)} for {words.who(evidence, k)}" for k, row in scores.items()]
        facts.append(f"the mean score is {listing(means)}")
    yield Finding("success", NOTE, f"{whose}, {'; '.join(facts)}.", tuple(names))


def _borne(evidence: Evidence, verdict: Verdict) -> Verdict:
    """Any agent can show that there is an edge. Only a sound one can show that there is none."""
    return evidence.doubted() if verdict.answer != FINE and evidence.trust.doubt else verdict


def _step(evidence: Evidence, upper: str, lower: str) -> Iterator[str]:
    pair = (upper, lower) if (upper, lower) in evidence.duels else (lower, upper)
    if row := evidence.duels.get(pair):
        level = LEVEL * evidence.payoffs.edge_unit
        one, other = (words.who(evidence, name) for name in pair)
        if is_surely_above(row, evidence.even):
            yield f"{one} beats {other}"
        elif is_surely_below(row, evidence.even):
            yield f"{other} beats {one}"
        elif max(row.high - evidence.even, evidence.even - row.low) < level:
            yield f"{one} is about level with {other}"
        else:
            yield f"{one} against {other} is undecided"
