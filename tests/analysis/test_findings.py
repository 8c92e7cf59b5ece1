"""Made-up estimates, and the verdicts that they bear."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binom

from playspace.analysis.findings import course, depth, fairness, moves, strength, trust
from playspace.analysis.findings.accepting import check_kinds, with_acceptance
from playspace.analysis.findings.evidence import Action, Evidence, Loss, Traits, Unreachable
from playspace.analysis.findings.faults import fault_found, stops, weighed_stalling
from playspace.analysis.findings.gauges import gauges_of
from playspace.analysis.findings.panel import Panel
from playspace.analysis.findings.verdicts import FALSE_ALARMS, QUESTIONS, Finding, Limit, judge
from playspace.analysis.metrics.cost_curves import Card
from playspace.analysis.metrics.matches.payoffs import Payoffs, payoffs_of
from playspace.analysis.statistics.estimates import frame, joined, row
from playspace.analysis.statistics.intervals import Estimate, rate
from playspace.analysis.statistics.trainings import of_both
from playspace.errors import InputError

PANEL = Panel("expert", "Try longer.", second="second", lesser="lesser", exploiter="exploiter")
EXPERTS = ("expert", "second", "lesser")
DUELS = {"expert>random": 0.9, "expert>bot": 0.7, "expert>lesser": 0.5}
DUELS |= {"second>expert": 0.5, "exploiter>expert": 0.5}
CURSE, GOLD = Action("buy", "Curse"), Action("buy", "Gold")


def share(metric, value, games=4000, **keys):
    estimate = rate(np.arange(games) < round(value * games), np.arange(games))
    return row(metric, "rate", "", keys, estimate)


def evidence(first=(0.5, 0.5, 0.5), draws=0.0, duels=None, is_certain=False):
    """`first` has the first seat's share between two of each of the experts."""
    rows = []
    for agent, value in zip(EXPERTS, first, strict=True):
        rows += [
            share("seat_share", x, agent=agent, seat=k) for k, x in enumerate([value, 1 - value])
        ]
        rows += [share("draw_rate", draws, agent=agent), share("no_winner_rate", 0, agent=agent)]
    for pair, value in (DUELS | (duels or {})).items():
        agent, against = pair.split(">")
        rows.append(share("duel_share", value, agent=agent, against=against))
    traits = Traits(is_scored=False, has_secrets=False, is_certain=is_certain)
    return Evidence(frame(rows), Payoffs("wins", 2), traits, PANEL, ladder=["random", "bot"])


def severities(topic, given):
    return [found.severity for found in topic(given)]


@pytest.mark.parametrize(
    ("first", "duels", "severity"),
    [
        ((0.5, 0.5, 0.5), {}, "fine"),
        ((0.6, 0.6, 0.6), {}, "problem"),
        ((0.5, 0.5, 0.5), {"expert>bot": 0.4}, "unsure"),
        ((0.9, 0.9, 0.9), {"expert>bot": 0.4}, "unsure"),
        ((0.6, 0.4, 0.5), {}, "unsure"),  # Their mean is even, but the experts disagree.
        ((0.6, 0.6, 0.8), {}, "unsure"),  # The advantage is melting as skill grows.
        ((0.6, 0.6, 0.5), {}, "problem"),  # It is growing.
        ((0.6, 0.6, 0.6), {"exploiter>expert": 0.62}, "unsure"),
        ((0.9, 0.9, 0.9), {"exploiter>expert": 0.7}, "problem"),  # No exploiter gains that much.
    ],
)
def test_a_verdict_on_the_seats_needs_the_trials_to_bear_it(first, duels, severity):
    (found,) = fairness.seats(evidence(first, duels=duels))
    assert found.severity == severity
    assert ("Try longer." in found.text) == (severity == "unsure")
    assert bool(found.remedy) == (severity == "problem")


@pytest.mark.parametrize(("rate_of_draws", "trusted"), [(0.0, "fine"), (0.6, "problem")])
@pytest.mark.parametrize(
    ("duel", "value", "beater"),
    [
        ("expert>bot", 0.4, "bot"),
        ("second>expert", 0.7, "a second expert"),
        ("exploiter>expert", 0.7, "an exploiter"),
    ],
)
def test_an_expert_that_is_beaten_bears_no_verdict(rate_of_draws, trusted, duel, value, beater):
    sound, beaten = (evidence(draws=rate_of_draws, duels=x) for x in ({}, {duel: value}))
    assert severities(course.endings, sound) == [trusted]
    assert severities(course.endings, beaten) == ["unsure"]
    assert severities(trust.trust, sound) == ["fine"]
    (doubt,) = trust.trust(beaten)
    assert doubt.severity == "unsure" and f"{beater} beats the expert" in doubt.text


def test_more_games_are_not_advised_where_the_experts_disagree():
    (found,) = fairness.seats(evidence((0.9, 0.1, 0.5)))
    assert "experts disagree" in found.text and "games would tell" not in found.text


def test_a_share_of_two_experts_is_never_negative():
    rows = [share("forced_rate", x, agent=k) for k, x in [("expert", 0.001), ("second", 0.03)]]
    given = replace(evidence(), estimates=frame(rows).assign(unit="share"))
    assert given.measured("forced_rate").low == 0


def test_an_expert_is_not_trusted_on_too_few_games():
    given = evidence()
    few = frame([share("duel_share", 0.5, games=12, agent="expert", against="mcts:16")])
    (found,) = trust.trust(replace(given, estimates=joined([given.estimates, few])))
    assert found.severity == "unsure" and "as good as mcts:16" in found.text


def test_any_agent_shows_skill_but_only_a_sound_one_shows_luck():
    lucky, beaten = {"expert>random": 0.5}, {"expert>bot": 0.4}
    assert severities(depth.luck, evidence(duels=beaten)) == ["fine"]
    assert severities(depth.luck, evidence(duels=lucky)) == ["problem"]
    assert severities(depth.luck, evidence(duels=lucky | beaten)) == ["unsure"]


def test_even_seats_do_not_show_that_a_game_without_luck_is_fair():
    assert severities(fairness.seats, evidence(is_certain=True)) == ["unsure"]
    assert severities(fairness.seats, evidence(is_certain=True, draws=1)) == ["fine"]


def test_agents_that_never_met_are_not_ranked():
    given = evidence()
    ratings = {"expert": 500, "bot": 300, "random": 0}
    rows = [
        row("rating", "number", "", {"agent": k}, Estimate(x, x, x, 9)) for k, x in ratings.items()
    ]
    (found,) = depth.ladder(replace(given, estimates=joined([given.estimates, frame(rows)])))
    assert found.text == "In their duels the expert beats bot."


def with_preferences(**changes):
    given = evidence()
    rows = [
        row("preference", "number", "", {"agent": agent, **x._asdict()}, Estimate(v, v, v, 999))
        for agent in EXPERTS
        for x, v in ((CURSE, 0.0), (GOLD, 2.0))
    ]
    return replace(given, estimates=joined([given.estimates, frame(rows)]), **changes)


@pytest.mark.parametrize(
    ("loss", "said"),
    [
        (Loss(0, -0.01, 0.01, is_exact=False), [("dead_action", "problem")]),
        (Loss(0, -0.05, 0.05, is_exact=False), [("dead_action", "unsure")]),
        (None, [("dead_action", "unsure")]),
        (
            Loss(0.01, 0.01, 0.01, is_exact=True),
            [("seldom_action", "note"), ("dead_action", "fine")],
        ),
    ],
)
def test_an_action_is_dead_only_if_nothing_is_lost_without_it(loss, said):
    found = [*moves.dead(with_preferences(dead={CURSE: loss}))]
    assert [(x.kind, x.severity) for x in found] == said and "“buy Curse”" in found[0].text


@pytest.mark.parametrize(
    ("least", "doubt", "said"),
    [
        (0.4, "", [("seldom_action", "note"), ("dead_action", "fine")]),
        (0.01, "", [("dead_action", "unsure")]),
        (0.4, "its policy is weak", [("dead_action", "unsure")]),
    ],
)
def test_a_rare_action_that_is_worth_much_is_no_suspect(least, doubt, said):
    worths = frame([row("worth", "number", "", CURSE._asdict(), Estimate(0.5, least, 0.6, 999))])
    given = with_preferences(dead={CURSE: None}, worths=worths, appraisal_doubt=doubt)
    assert [(x.kind, x.severity) for x in moves.dead(given)] == said


def test_an_action_may_be_cleared_while_another_is_dead():
    given = with_preferences(dead={CURSE: Loss(0, 0, 0, True)})
    assert moves.not_dead(given, ["buy Gold"]) == "The expert now wants “buy Gold”."
    assert not moves.not_dead(given, ["buy Gold", "buy Curse"])
    assert not moves.not_dead(given, ["buy Gold", "buy Witch"])  # It was never on offer.


def test_a_card_may_be_cleared_while_another_is_too_strong():
    worths = dict.fromkeys(["Barn", "Kiln", "Hall", "Well", "Yard", "Dome"], 0.05) | {"Ogre": 0.5}
    rows = [
        row(metric, "share", "", {"kind": "buy", "subject": name}, Estimate(x, x, x, 999))
        for name, worth in worths.items()
        for metric, x in {"worth": worth, "uses": 1, "wanted": 1, "first_use": 5}.items()
    ]
    given = replace(evidence(), worths=frame(rows), cards=dict.fromkeys(worths, Card(3, "")))
    assert strength.not_strong(given, ["buy Barn"]).startswith("Without “buy Barn”, a player")
    assert not strength.not_strong(given, ["buy Barn", "buy Ogre"])
    assert not strength.not_strong(replace(given, appraisal_doubt="it is weak"), ["buy Barn"])


@pytest.mark.parametrize(("before", "is_hardly_moved"), [(0.04, True), (0.3, False)])
def test_an_action_that_was_used_before_a_change_was_killed_by_it(before, is_hardly_moved):
    old, new = (
        frame([row("preference", "number", "", CURSE._asdict(), Estimate(x, x, x, 999))])
        for x in (before, 0.0)
    )
    (gauge,) = (x for x in gauges_of(with_preferences(), []) if x.named == CURSE.name)
    assert gauge.hardly_moved(old, new) == is_hardly_moved


def test_experts_that_learnt_nothing_do_not_vouch_for_each_other():
    scripted = replace(evidence(), panel=replace(PANEL, has_learnt=False))
    assert evidence().trust.is_settled and not scripted.trust.is_settled
    (found,) = trust.trust(scripted)
    assert "A better player may see another game." in found.text


def test_an_action_that_is_never_legal_is_not_covered_by_no_action_is_dead():
    given = with_preferences(
        dead={CURSE: Loss(0.1, 0.1, 0.1, True)}, unreachable=Unreachable(["Witch"], games=600)
    )
    assert [*moves.dead(given)][-1].text.startswith("No legal action is dead.")
    (found,) = moves.unreachable(given)
    assert found.severity == "problem" and "“Witch”" in found.text


def test_accepting_one_dead_action_leaves_the_others():
    accepted, nothing = {"dead_action: buy Curse": "It is a penalty."}, Loss(0, 0, 0, True)
    given = with_preferences(dead={CURSE: nothing, GOLD: nothing}, accepted=accepted)
    gold, curse = (with_acceptance(found, accepted) for found in moves.dead(given))
    assert gold.severity == "problem" and "Curse" not in gold.text
    assert curse.severity == "note" and curse.text.startswith("Accepted: It is a penalty. ")
    (both,) = moves.dead(replace(given, accepted=(whole := {"dead_action: buy": ""})))
    assert with_acceptance(both, whole).severity == "note"
    with pytest.raises(InputError, match="did you mean 'dead_action'"):
        check_kinds({"dead_actions: buy Curse": ""}, [])


@pytest.mark.parametrize(
    ("among_experts", "severity"),
    [(None, "note"), ("fine", "note"), ("unsure", "unsure"), ("problem", "fault")],
)
def test_stalling_is_a_fault_only_if_the_expert_stalls(among_experts, severity):
    found = fault_found("endless_game", "it went on", ["shun:buy"], "")
    verdicts = [Finding("unfinished", among_experts, "")] if among_experts else []
    assert not stops(found) and weighed_stalling(found, verdicts).severity == severity


@pytest.mark.parametrize(
    ("games", "sort"),
    [
        ([[1], [0]], "solitaire"),
        ([[0.8, 0.8], [1, 1]], "cooperative"),
        ([[0.75, 0.25], [0, 1]], "stakes"),
        ([[1, 0, 0], [0, 1, 1]], "wins"),
    ],
)
def test_the_rewards_show_what_a_game_is_played_for(games, sort):
    assert payoffs(games).sort == sort


def payoffs(games):
    rows = [
        {"match": "", "game": game, "seat": seat, "reward": x, "score": x, "ending": "win"}
        for game, rewards in enumerate(games)
        for seat, x in enumerate(rewards)
    ]
    return payoffs_of(pd.DataFrame(rows))


@pytest.mark.parametrize(
    ("games", "greatest_edge"),
    [
        ([[1, 0], [0, 1]], 1 / 2),
        ([[1, 0, 1, 0], [0, 1, 0, 1]], 1 / 8),
        ([[0]] * 9 + [[1]], 0.09),
    ],
)
def test_limits_shrink_where_one_agent_can_change_little(games, greatest_edge):
    assert payoffs(games).greatest_edge == pytest.approx(greatest_edge)


def test_small_stakes_have_a_narrow_interval_that_still_covers():
    rng, covered = np.random.default_rng(1), []
    for _ in range(300):
        found = rate(0.5 + 0.01 * rng.standard_normal(500), np.arange(500))
        covered.append(found.low < 0.5 < found.high and found.high - found.low < 0.01)
    assert np.mean(covered) > 0.95


def estimated(value, games):
    return next(frame([share("m", value, games)]).itertuples())


def test_the_interval_of_two_trainings_grows_with_their_disagreement():
    one = estimated(0.5, 2000)
    alike, unlike = of_both(one, one), of_both(estimated(0.4, 2000), estimated(0.6, 2000))
    whole = estimated(0.5, 4000)
    assert (alike.low, alike.high) == pytest.approx((whole.low, whole.high), abs=1e-4)
    assert unlike.value == 0.5 and unlike.low < 0.4 and unlike.high > 0.6


@pytest.mark.parametrize(("truth", "games"), [(0.52, 24), (0.52, 600), (0.2, 60), (0.85, 100)])
def test_a_question_on_its_very_limit_keeps_to_its_share_of_the_alarms(truth, games):
    verdicts = [
        judge(estimated(wins / games, games), Limit(truth, truth + 0.05))
        for wins in range(games + 1)
    ]
    alarms = [wins for wins, verdict in enumerate(verdicts) if verdict.answer == "problem"]
    assert 0 < binom.pmf(alarms, games, truth).sum() <= FALSE_ALARMS / QUESTIONS
