"""Does skill pay, and how far?"""

from collections.abc import Iterator

from ..statistics.estimates import settings
from ..wording import listing, parts, written
from .evidence import NOTE, Evidence, Finding, judged
from .verdicts import PROBLEM, UNSURE, Limit, judge

ALARM, CLEAR = 0.2, 0.05  # Of the way from an even share to every win.
BEATEN = 0.02  # Below an even share.
ROLLOUTS_A_MOVE = 4  # With fewer for each legal move, the search is little better than random.


def result(evidence: Evidence, agent: str, over: str) -> str:
    share = written(evidence.row("duel_share", agent=agent, against=over))
    if not evidence.has_rivals:
        return f"{agent} does better than {over} in {share} of games, with ties halved"
    rivals = over if evidence.players == 2 else f"{evidence.players - 1} of {over}"
    even = f", where {evidence.even:.0%} is even" if evidence.players > 2 else ""
    return f"{agent} takes {share} of the wins against {rivals}{even}"


def luck(evidence: Evidence) -> Iterator[Finding]:
    best, even = evidence.best, evidence.even
    row = evidence.row("duel_share", agent=best, against="random")
    if not row:
        return
    verdict = judge(row, Limit(even + ALARM * (1 - even), even + CLEAR * (1 - even)))
    fact = f"The best agent is {best}, and "
    fact += f"{result(evidence, best, 'random').replace(best, 'it', 1)}."
    if finished := row.samples - row.unknown:
        share = min(1.0, (1 - row.value * row.samples / finished) / (1 - even))
        fact += f" That is as if luck or the seat decided {share:.0%} of games, and skill the rest."
    yield judged(
        "luck",
        verdict,
        [best, "random"],
        fact,
        "The game is pure luck, as far as any agent can find"
        if row.low <= even
        else "The game is mostly luck",
        "Skill counts",
        "skill counts for more than luck",
    )


def shortcuts(evidence: Evidence) -> Iterator[Finding]:
    """Each simple agent, with the best search that it beats."""
    limit, tests = Limit(evidence.even - BEATEN, 0), 2 * len(evidence.simple)
    for agent in evidence.simple:
        rows = evidence.rows("duel_share", agent=[*evidence.searchers], against=agent)
        beaten = [settings(r)["agent"] for r in rows if judge(r, limit, tests).answer == PROBLEM]
        if beaten:
            guide = "" if "bot" in evidence.simple else ", and a bot method would guide it"
            doubt = f"Findings from {listing(beaten)} may mislead"
            yield Finding(
                "simple_beats_search",
                PROBLEM,
                f"Something simple beats the search: {result(evidence, beaten[-1], agent)}. "
                f"{doubt}. More --minutes would strengthen it{guide}.",
                (agent, *beaten),
            )


def ladder(evidence: Evidence) -> Iterator[Finding]:
    rated = sorted(evidence.rows("rating"), key=lambda row: row.value)
    names = [settings(row)["agent"] for row in rated]
    rungs = [f"{name} {parts(row)[0]}" for name, row in zip(names, rated, strict=True)]
    text = f"The ladder, in Elo points: {listing(rungs)}."
    if evidence.top and (place := evidence.searchers.index(evidence.top)):
        top, lower = evidence.top, evidence.searchers[place - 1]
        pays = evidence.row("duel_share", agent=top, against=lower).low > evidence.even
        heading = (
            "More thought still pays at the top" if pays else "More thought shows no sure gain"
        )
        text += f" {heading}: {result(evidence, top, lower)}."
    if rated:
        yield Finding("depth", NOTE, text, tuple(names))
    moves = evidence.row("branching")
    if evidence.top and moves and evidence.rollouts < ROLLOUTS_A_MOVE * moves.value:
        yield Finding(
            "weak_search",
            UNSURE,
            f"The search is weak: {evidence.top} has {evidence.rollouts} rollouts for about "
            f"{moves.value:.0f} legal moves. More --minutes would give it more.",
            (evidence.top,),
        )
    if not evidence.has_rivals:
        wins = [
            f"{written(evidence.row('agent_win_rate', agent=k))} by {k}" for k in evidence.skills
        ]
        yield Finding("success", NOTE, f"Games won: {listing(wins)}.", tuple(evidence.skills))
