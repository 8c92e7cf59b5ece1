"""The rounds of a playtest that train one design's experts, test them, and have them play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import pandas as pd

from ....agents import is_trainee
from ....agents.expert import is_solution
from ....analysis.findings import judged_metrics
from ....analysis.findings.evidence import Evidence, Traits
from ....analysis.findings.panel import BEATEN, Panel, Solution
from ....analysis.metrics.matches.duels import Duel, ratings
from ....analysis.metrics.matches.payoffs import Payoffs, payoffs_of
from ....analysis.metrics.registry import CHAINS, OPTIONS, PREFERENCES, names_of
from ....analysis.statistics.estimates import frame, joined, row, settings
from ....analysis.statistics.intervals import Estimate
from ....engine.agent import Agent
from ....limits import LEAST_EFFORT
from ...pieces import Games
from ..experts import expert_name, other_seed
from ..rounds import Recipe
from .arena import EQUALS, Arena, Meeting
from .ladder import is_search

LESS = 0.25  # Of the expert's effort: that of the lesser expert, and of an exploiter.
# Shares of the time for games.
JUDGING, LESSER, BEGINNER = 0.22, 0.04, 0.02  # For an agent against itself.
TRIAL, EXPERT_DUELS, OTHER_DUELS = 0.08, 0.12, 0.04  # For each trial, and for all such duels.
MANY = 4  # Times the games of a duel, that a perfect expert plays against itself.
USUAL_GAMES = 1000  # Of an expert against itself, for estimates.
SKILLS = ("beginner", "amateur")  # The weakest searches.
NOT_COMPILED = "the rules do not compile, so no expert could be trained"


def _first_rounds(
    arena: Arena, ladder: Sequence[Agent], advice: str, doubt: str = ""
) -> Recipe[tuple[Panel, Payoffs]]:
    """Train the panel, and see what the game is played for.

    An expert in which there is a `doubt` from the start has no trials, unless it is perfect.
    """
    if arena.can_train:
        panel = yield from _expert(arena, ladder, advice, doubt)
    else:
        panel = Panel(ladder[-1].name, "Run playspace check to see the line.", doubt=NOT_COMPILED)
    share = 2 * JUDGING if panel.is_solved else JUDGING
    times = MANY if panel.is_solved and not arena.budget.games else EQUALS
    pieces = [
        arena.alone("random", BEGINNER, recorded=0.5),
        arena.alone(panel.expert, share, times, recorded=1),
    ]
    payoffs = payoffs_of((yield from arena.play(pieces)).tables["games"])
    arena.witness(pieces, payoffs.has_rivals)
    if not panel.is_solved and not panel.doubt:
        panel = _with_trials(arena, panel)
        yield from arena.train(filter(None, [panel.second, panel.lesser, panel.exploiter]))
    return panel, payoffs


def _expert(arena: Arena, ladder: Sequence[Agent], advice: str, doubt: str) -> Recipe[Panel]:
    name = expert_name(arena.budget.effort)
    likely = _with_trials(arena, Panel(name, advice))
    later = [arena.untried(x) for x in (likely.second, likely.lesser, likely.exploiter) if x]
    later += [arena.untried(x).between(0, USUAL_GAMES) for x in likely.judges]
    yield from arena.train([name, *(agent.name for agent in ladder if is_trainee(agent))], later)
    found = arena.training(name)
    if (gain := found.get("exploitability", 0)) > BEATEN:
        doubt = f"a best response gains {100 * gain:.0f} percentage points against the expert"
    if not is_solution(found):
        return Panel(name, advice, doubt=doubt, has_learnt=arena.has_network(name))
    yield from arena.train([name := expert_name()])  # Effort makes no difference.
    solution = Solution(
        found["value"], found.get("score"), found["exploitability"], found.get("sways", ())
    )
    return Panel(name, advice, is_solved=True, solution=solution)


def _with_trials(arena: Arena, panel: Panel) -> Panel:
    effort, less = arena.budget.effort, lesser_effort(arena)
    return replace(
        panel,
        second=expert_name(effort, other_seed(arena.seed)),
        lesser=expert_name(less) if less < effort else "",
        exploiter=f"exploiter:{less:g}:{panel.expert}" if can_exploit(arena) else "",
    )


def can_exploit(arena: Arena) -> bool:
    return arena.has_rivals and not arena.subject.trainer(arena.design).survey.traits.is_shared


def lesser_effort(arena: Arena) -> float:
    return max(LESS * arena.budget.effort, LEAST_EFFORT)


def seats_only(arena: Arena, stand_in: Agent, advice: str, doubt: str) -> Recipe[Evidence]:
    """For another number of players. `stand_in` plays if no expert can be trained."""
    panel, payoffs = yield from _first_rounds(arena, [stand_in], advice, doubt)
    pieces = _equals(arena, panel)
    measured = yield from arena.measure(pieces, ["seat_share", "side_share", "draw_rate"])
    duels = yield from arena.meet(_trials(panel))
    return Evidence(joined([measured, frame(duels)]), payoffs, _traits(arena, panel), panel)


def whole_session(arena: Arena, ladder: Sequence[Agent], advice: str) -> Recipe[Evidence]:
    panel, payoffs = yield from _first_rounds(arena, ladder, advice)
    game, traits = arena.design.game, _traits(arena, panel)
    weaker = [agent.name for agent in ladder if agent.name not in (*panel.judges, panel.lesser)]
    searches = [x.name for x in ladder if is_search(x) and x.name in weaker]
    beginners = ["random", *searches[:1]]
    panel = replace(panel, skills=dict(zip(searches, SKILLS, strict=False)))

    equals = _equals(arena, panel)
    everyone = [*equals, *(arena.alone(name, BEGINNER, recorded=0.25) for name in beginners)]
    metrics = judged_metrics(game.events, payoffs.has_rivals and game.is_scored)
    if not payoffs.has_rivals:
        metrics.remove("seat_share")
    found = [(yield from arena.measure(everyone, metrics + names_of(OPTIONS)))]
    choosers = [*equals[: len(panel.judges)], arena.alone("random", BEGINNER)]
    found.append((yield from arena.measure(choosers, names_of(PREFERENCES))))
    found.append((yield from arena.measure(equals[:1], names_of(CHAINS))))

    pairs = [*combinations(weaker[::-1], 2)]
    meetings = [(panel.expert, name, EXPERT_DUELS / len(weaker)) for name in weaker]
    meetings += [(*pair, OTHER_DUELS / len(pairs)) for pair in pairs]
    duels = yield from arena.meet([*meetings, *_trials(panel)])
    found += [frame(duels), _ratings(arena, duels[: len(meetings)])]
    return Evidence(joined(found), payoffs, traits, panel, beginners, weaker)


def _equals(arena: Arena, panel: Panel) -> list[Games]:
    """Each expert against itself, the judges first."""
    pieces = [arena.alone(name, JUDGING, recorded=1) for name in panel.judges]
    return [*pieces, arena.alone(panel.lesser, LESSER, recorded=0.25)] if panel.lesser else pieces


def _trials(panel: Panel) -> list[Meeting]:
    pairs = (
        (panel.expert, panel.lesser),
        (panel.second, panel.expert),
        (panel.exploiter, panel.expert),
    )
    return [(*pair, TRIAL) for pair in pairs if all(pair)]


def _ratings(arena: Arena, rows: Sequence[Any]) -> pd.DataFrame:
    rivals, duels = arena.design.players - 1 if arena.has_rivals else 1, []
    for each in rows:
        keys, share = (
            settings(each),
            Estimate(each.value, each.low, each.high, each.n, each.unknown),
        )
        duels.append(Duel(keys["agent"], keys["against"], rivals, share, each.samples))
    label = arena.design.label
    return frame(row("rating", "number", label, {"agent": k}, x) for k, x in ratings(duels).items())


def _traits(arena: Arena, panel: Panel) -> Traits:
    design = arena.design
    if panel.doubt == NOT_COMPILED:
        return Traits(design.game.is_scored, design.game.hides)
    survey = arena.subject.trainer(design).survey
    traits = survey.traits
    return Traits(traits.is_scored, traits.has_secrets, traits.is_certain and not survey.has_deal)
