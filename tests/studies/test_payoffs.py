"""Playtests of games that are not plain contests between two."""

import pytest

import playspace


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("playspace.pipeline.keeping._log", lambda *given: None)


TEAMS, RESCUE, KINGMAKER = range(3)


@playspace.game
class Medley:
    """Several games in one class, so that they share a compile."""

    sort: int = TEAMS
    goal: int = 2

    class State:
        total = 0

    def legal(self, s):
        yield from range(1, 3)

    def play(self, s, move, rng):
        if self.sort == TEAMS:  # The side with more twos wins.
            s.total += move if s.player % 2 == 0 else -move
            for player in range(self.players):
                if s.turn == 2 * self.players and (player % 2 == 0) == (s.total > 0):
                    s.win(player)
        elif self.sort == RESCUE:  # Each two may save a hostage, for half of the reward.
            s.total += move == 2 and rng.below(2) == 0
            s.over = s.turn == 2
            for player in range(self.players):
                s.reward[player] = s.total // (self.goal // 2) / 2 if s.over else 0
        else:
            s.total += move
            if s.total >= 4:
                s.win(s.player)
        s.next_player()


def said(**design):
    return playspace.playtest(Medley, design, agents="mcts:4", games=300).set_index("kind")


def test_skill_counts_though_one_seat_of_a_team_can_take_only_part_of_a_win():
    found = said(sort=TEAMS, players=6)
    assert found.severity["luck"] == "fine"
    assert found.text["seat_advantage"].startswith("The side of the second, fourth and sixth")


def test_a_shared_half_is_no_draw():
    games = playspace.play(Medley, {"sort": RESCUE}, games=2000).set_index("metric").value
    assert games["draw_rate"] == 0
    assert games["seat_win_rate"].mean() == pytest.approx(0.25, abs=0.03)


def test_a_game_that_cannot_be_won_is_not_called_luck():
    found = said(sort=RESCUE, goal=8)
    assert found.severity["unwinnable"] == "problem" and "luck" not in found.index


def test_a_kingmakers_whim_is_no_advantage():
    """The first player loses either way, and chooses whether the second or the third wins."""
    found = said(sort=KINGMAKER, players=3)
    assert found.text["seat_advantage"].startswith("The first player has a disadvantage")
    assert "move a share by up to 100.00 percentage points" in found.text["solved"]
