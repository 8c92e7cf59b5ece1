import pytest
from matches import finals, match, played, sample

from playspace.engine.design import Design
from playspace.engine.language.chance import Chance
from playspace.engine.play import turns
from playspace.engine.play.modes import differences

LEVEL = "S..#/#.../.G.."


class Game:
    def __init__(self, level, moves="", **values):
        self.design = Design(sample("ice"), values)
        self.rules, self.s = self.design.rules, self.design.parse(level)
        turns.begin(self.rules, self.s, Chance(0))
        for letter in moves:
            assert letter in self.legal
            turns.step(self.rules, self.s, "UDLR".index(letter), Chance(0))

    @property
    def legal(self):
        return "".join("UDLR"[way] for way in self.rules.legal(self.s))

    @property
    def seen(self):
        return self.rules.draw(self.s).replace("\n", "/")


def test_a_slide_ends_at_a_rock_an_edge_floor_or_the_goal():
    assert Game(LEVEL).legal == "R"
    assert Game(LEVEL, "R").seen == "..S#/#.../.G.."
    assert Game(LEVEL, "RD").seen == "...#/#.../.GS."
    assert Game(LEVEL, "RDL").s.reward == [1]
    assert Game("S._.G/", "R").seen == "..@.G"


def test_a_player_who_is_boxed_in_or_out_of_patience_loses():
    for game in (Game("S#G/"), Game("S#G/", "R", mode="hidden"), Game(LEVEL, "RL", patience=2)):
        assert (game.s.over, game.s.reward) == (True, [0])


def test_the_moon_hides_the_board_after_every_other_move():
    seen = [Game(LEVEL, moves, mode="moon").seen for moves in ("", "R", "RD", "RR")]
    assert seen == [LEVEL, "??S?/????/?G??", "...#/#.../.GS.", "..S#/#.../.G.."]


def test_a_hidden_rock_shows_once_it_is_bumped():
    seen = [Game(LEVEL, moves, mode="hidden").seen for moves in ("", "D", "DR")]
    assert seen == ["S???/????/?G??", "S???/#???/?G??", "..S#/#???/?G??"]
    game = Game(LEVEL, "D", mode="hidden")
    assert (game.legal, game.s.turn, game.rules.format(game.s)) == ("R", 1, LEVEL)


@pytest.mark.parametrize("mode", ["moon", "hidden"])
def test_an_agent_cannot_tell_where_unseen_rocks_are(mode):
    def guesses(level):
        game, guess = Game(level, "R", mode=mode), Game(level).s
        for seed in range(40):
            turns.imagine(game.rules, guess, game.s, Chance(seed))
            yield game.rules.format(guess)

    ours = [*guesses(LEVEL)]
    assert ours == [*guesses("S..#/..../.G.#")] and len({*ours}) > 5
    assert {level.count("#") for level in ours} == {2}


def moves_taken(agent, mode):
    games = played(match("ice", agent, size="8x8", moves=8, trap_free=True, mode=mode), 100)
    assert (games.reward == 1).all()
    return games.turns


def test_the_modes_cost_moves_only_to_those_who_do_not_know_the_board():
    assert {*moves_taken("explorer", "plain"), *moves_taken("explorer", "moon")} == {8}
    assert {*moves_taken("forgetful", "plain")} == {8}
    assert 9 < moves_taken("forgetful", "moon").mean() < moves_taken("forgetful:0.3", "moon").mean()
    assert moves_taken("explorer", "hidden").mean() > 12


@pytest.mark.parametrize("mode", ["moon", "hidden"])
def test_python_and_compiled_play_agree(mode):
    both = (match("ice", "forgetful", size="7x7", mode=mode, interpret=x) for x in (False, True))
    assert not any(map(differences, *(finals(each, 8) for each in both)))
