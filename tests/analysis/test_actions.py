"""Atoms, chains and action spaces, on records whose truth is known."""

from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from playspace.analysis.metrics.actions.atoms import atoms
from playspace.analysis.metrics.actions.chains import chains
from playspace.analysis.metrics.actions.decisions import COLUMNS, Decisions
from playspace.analysis.metrics.actions.spaces import options, spaces
from playspace.analysis.statistics.estimates import Query, only, select, settings
from playspace.analysis.statistics.groups import Groups
from playspace.analysis.statistics.rarefaction import varieties

CARDS, AGENTS = "abcdefghij", ["novice", "expert"]


@cache
def records(seed, *planted, games=300):
    """Cards differ in how often they are offered and liked, and some are offered together."""
    rng, choices, seats = np.random.default_rng(seed), [], []
    offered, liking = (
        np.linspace(0.3, 0.7, 10),
        dict(zip(CARDS, rng.uniform(0.4, 2.5, 10), strict=True)),
    )
    for game in range(games):
        agents, before, move, edge = AGENTS[:: (-1) ** game], [], 0, 0.0
        for turn in range(1, 9):
            seat, made = (turn - 1) % 2, []
            hand = {
                card for card, chance in zip(CARDS, offered, strict=True) if rng.random() < chance
            }
            hand |= {"j"} if "i" in hand else set()
            while "end" not in made:
                weights = {card: liking[card] for card in sorted(hand - {*made})}
                for card in weights:
                    weights[card] *= boost(planted, card, made, before, agents[seat])
                weights["end"] = 1.5 + len(made)
                chosen = rng.choice(
                    list(weights), p=np.array([*weights.values()]) / sum(weights.values())
                )
                move += 1
                place = ("", "m", game, game // 2, seat, agents[seat], turn, move)
                for card in weights:
                    name = ("end", "") if card == "end" else ("play", card)
                    choices.append((*place, *name, 1, card == chosen))
                made.append(chosen)
            edge += ("winner" in planted and "a" in made) * (0.2 if seat == 0 else -0.2)
            before = made
        won = rng.random() < 0.6 + edge
        seats += [("", "m", game, game // 2, s, agents[s], float(won != s), "win") for s in (0, 1)]
    columns = [*COLUMNS[:6], "reward", "ending"]
    return pd.DataFrame(choices, columns=COLUMNS), pd.DataFrame(seats, columns=columns)


def boost(planted, card, made, before, agent):
    if "combo" in planted and any({card, other} == {"b", "c"} for other in made):
        return 12
    if "triple" in planted and {"e", "f", "g"} == {card, *made} & {"e", "f", "g"} and card in "efg":
        return 40
    if "counter" in planted and card == "d" and "a" in before and agent == "expert":
        return 8
    if "dead" in planted and card == "e":
        return 0.002
    return 3 if "favourite" in planted and (card, agent) == ("f", "expert") else 1


def analysed(seed, *planted, games=300):
    choices, games = records(seed, *planted, games=games)
    decisions = Decisions.of(choices)
    return pd.concat([atoms(decisions, games, AGENTS), chains(decisions)])


def found(estimates, metric, key, sign="any"):
    rows = select(estimates, Query(metric=metric, found=sign))
    return {(settings(row)["agent"], settings(row)[key]) for row in rows}


def test_a_planted_combo_counter_and_dead_card_are_found():
    estimates = analysed(0, "combo", "counter", "dead")
    assert found(estimates, "combo_lift", "chain") == {(a, "play b + play c") for a in AGENTS}
    assert found(estimates, "counter_lift", "chain") == {("expert", "play a → play d")}
    assert found(estimates, "dead", "subject") == {(agent, "e") for agent in AGENTS}
    choices = records(0, "combo", "counter", "dead")[0].query("taken and agent == 'expert'")
    both = choices.groupby(["game", "turn"]).subject.agg(lambda made: {"b", "c"} <= {*made})
    support = only(estimates, Query(metric="combo_support", where={"agent": "expert"}))
    assert support.value == pytest.approx(both.mean())


def test_a_combo_of_three_is_found():
    choices, _ = records(1, "triple", games=800)
    combos = {chain for _, chain in found(chains(Decisions.of(choices)), "combo_lift", "chain")}
    assert "play e + play f + play g" in combos and all(
        set(c.split()) <= {*"efg+", "play"} for c in combos
    )


def test_a_favourite_and_a_winning_card_are_found():
    estimates = analysed(2, "favourite", "winner", games=800)
    assert found(estimates, "favour", "subject", "positive") - {("expert", "(any)")} == {
        ("expert", "f")
    }
    assert only(estimates, Query(metric="favourites", where={"kind": "play"})).value == 1
    assert found(estimates, "win_edge", "subject") == {(agent, "a") for agent in AGENTS}


def test_nothing_is_found_in_records_with_nothing():
    scans = [analysed(seed) for seed in range(10, 20)]
    for estimates in scans:
        assert not estimates.metric.isin(["combo_lift", "counter_lift", "dead"]).any()
        assert estimates[estimates.metric.isin(["combos", "counters"])].value.tolist() == [0] * 4
    # Each of these 30 scans may raise a false alarm one time in twenty.
    assert sum((estimates.q < 0.05).any() for estimates in scans) <= 4
    p = pd.concat(scans).query("metric in ('favour', 'win_edge')").p
    assert len(p) > 250 and 0.02 < (p < 0.05).mean() < 0.09


def test_counts_fill_in_zeros_and_match_a_plain_tally():
    choices, games = records(10)
    mine = choices.query("agent == 'expert' and subject == 'a'")
    where = {"agent": "expert", "subject": "a"}
    available, taken, share = (
        only(analysed(10), Query(metric=metric, where=where))
        for metric in ("available", "taken", "take_rate")
    )
    assert mine[mine.taken].game.nunique() < 300 and (taken.n, taken.samples) == (150, 300)
    assert taken.value == pytest.approx(mine.taken.sum() / 300)
    assert available.value == pytest.approx(len(mine.groupby(["game", "turn"])) / 300)
    assert share.value == pytest.approx(taken.value / available.value)


def test_action_spaces():
    choices, _ = records(10)
    moves = choices.groupby(COLUMNS[:8], as_index=False).options.sum()
    estimates = pd.concat([options(moves), spaces(Decisions.of(choices))])

    def at(metric, **where):
        return only(estimates, Query(metric=metric, where={"agent": "novice", "turn": 3} | where))

    assert at("options").value == pytest.approx(
        moves.query("agent == 'novice' and turn == 3").options.mean()
    )
    assert at("kind_options", kind="play").value == pytest.approx(at("options").value - 1)
    assert 10.5 < at("actions_used", games=50).value <= 11


def test_variety_is_the_mean_over_all_samples_of_that_size():
    games = ["ab", "a", "cd", "ae", "f", "bc"]
    items, samples = zip(*((item, i) for i, game in enumerate(games) for item in game), strict=True)
    expected = np.mean([len(set("".join(some))) for some in combinations(games, 3)])
    found = varieties(items, samples, Groups.one(samples), np.array([3]))
    assert found.value == pytest.approx([expected])


def test_designs_that_are_measured_together_get_what_each_gets_alone(monkeypatch):
    def measured(choices, games):
        decisions = Decisions.of(choices)
        estimates = pd.concat(
            [atoms(decisions, games, AGENTS), chains(decisions), spaces(decisions)]
        )
        return estimates.sort_values(["design", "metric", "keys"], ignore_index=True)

    sizes = {"few": (0, 6), "many": (1, 60), "none": (2, 1)}
    designs = [
        [table.assign(design=name) for table in records(seed, "combo", "dead", games=games)]
        for name, (seed, games) in sizes.items()
    ]
    designs[0][0] = designs[0][0].replace({"kind": {"play": "cast"}})
    alone = pd.concat((measured(*each) for each in designs), ignore_index=True)
    monkeypatch.setattr("playspace.analysis.metrics.actions.uses.MOST_ROWS", 500)
    together = measured(
        *(pd.concat(tables, ignore_index=True) for tables in zip(*designs, strict=True))
    )
    assert {"dead", "favour", "win_edge", "combo_lift"} <= set(alone.metric)
    pd.testing.assert_frame_equal(together, alone, check_dtype=False)
