"""Roles' win rates, from made-up games whose truth is known."""

import numpy as np
import pyarrow as pa
import pytest

from playspace.analysis.metrics.bunches import HeldBunch, Reading
from playspace.analysis.metrics.matches.roles import role_rates
from playspace.analysis.statistics.estimates import Query, only
from playspace.tables.schemas import make_table


def measured(roles, rewards):
    """Both are by game and seat."""
    games, seats = np.indices(rewards.shape).reshape(2, -1)
    who = {"design": "", "match": "a", "game": games, "deal": games, "seat": seats, "agent": "a"}
    ones = np.ones(len(games), int)
    results = {"entrant": seats, "reward": rewards.ravel(), "score": ones, "ending": "win"}
    results |= {"turns": ones, "moves": ones, "out": pa.nulls(len(games))}
    tables = {"games": make_table("games", who | results)}
    tables["events"] = make_table("events", who | {"event": roles.ravel(), "times": ones})
    found = role_rates(HeldBunch(tables, Reading(roles=[*np.unique(roles)])))
    return lambda metric, **where: only(found, Query(metric=metric, where=where))


def duels(rng, giant_is_first, giant, first_seat, games=20_000):
    """Each edge is added to an even chance."""
    is_first = rng.random(games) < giant_is_first
    first_wins = rng.random(games) < 0.5 + first_seat + np.where(is_first, giant, -giant)
    roles = np.where(np.column_stack([is_first, ~is_first]), "Giant", "Elf")
    return measured(roles, np.column_stack([first_wins, ~first_wins]).astype(float))


@pytest.mark.parametrize("giant", [0.0, 0.2])
def test_a_role_that_mostly_goes_first_is_not_credited_with_the_seat(giant):
    found = duels(np.random.default_rng(1), giant_is_first=0.9, giant=giant, first_seat=0.2)
    rate, gap = found("role_win_rate", role="Giant"), found("role_gap")
    assert rate.low < 0.5 + giant < rate.high < rate.low + 0.04
    assert gap.low <= giant < gap.high


def test_a_role_that_always_has_one_seat_has_no_rate():
    assert duels(np.random.default_rng(1), 1, 0.2, 0)("role_win_rate", role="Giant") is None


def test_the_intervals_cover_as_often_as_they_say():
    rng = np.random.default_rng(2)
    rates = [duels(rng, 0.7, 0.1, 0.1, 300)("role_win_rate", role="Giant") for _ in range(60)]
    assert sum(rate.low < 0.6 < rate.high for rate in rates) >= 54


def test_matchups_show_a_circle_that_the_rates_hide():
    rng = np.random.default_rng(3)
    pairs = rng.permuted(np.tile(np.arange(3), (9000, 1)), axis=1)[:, :2]
    first_wins = rng.random(9000) < np.where((pairs[:, 0] + 1) % 3 == pairs[:, 1], 0.8, 0.2)
    rewards = np.column_stack([first_wins, ~first_wins]).astype(float)
    found = measured(np.array(["spear", "horse", "7"])[pairs], rewards)
    assert found("role_gap").value < 0.02
    assert found("matchup_win_rate", role="horse", rival="7").value == pytest.approx(0.8, abs=0.02)


def test_a_lone_wolf_is_even_when_each_side_wins_half():
    rng = np.random.default_rng(4)
    is_wolf = np.arange(5) == rng.integers(5, size=(4000, 1))
    rewards = (is_wolf == (rng.random((4000, 1)) < 0.5)).astype(float)
    assert measured(np.where(is_wolf, "wolf", "villager"), rewards)("role_gap").value < 0.02
