"""Restarts, edits and faults."""

import shlex
import shutil

import pytest
from running import playspace
from seats import TUSSLE, laid, play_on, seen

from playspace.errors import Advice, InputError
from playspace.inputs.saved_games import read_saved_game
from playspace.table.games import Refused

SHOP = """
from pathlib import Path
from playspace import game, per_player, read_rows
from prices import TAX

@game
class Shop:
    cards = read_rows(Path(__file__).parent / "data" / "wares.csv")

    class State:
        spent = per_player(0)

    def legal(self, s):
        return [("buy", card) for card in self.cards.values()]

    def play(self, s, move, rng):
        s.spent[s.player] += move[1].cost + TAX
        if s.turn == 4:
            s.highest_wins(s.spent)
        s.next_player()
"""


def first(message):
    return message["moves"][0]


def spent(table):
    message = seen(table)
    return message["position"]["seats"][message["seat"]][0]["text"]


@pytest.fixture
def shop(here):
    (here / "data").mkdir()
    (here / "shop.py").write_text(SHOP)
    (here / "prices.py").write_text("TAX = 0")
    (here / "data/wares.csv").write_text("name,cost\nhat,1\ncoat,2\n")
    return here


def test_a_restart_loses_no_move_choice_name_or_comment(here):
    table = laid("sushi_go")
    play_on(table, first, most=7)
    table.rename(1, "Bo")
    table.comment(0, seen(table)["stamp"], 2, "too early")
    before = [seen(table, entrant) for entrant in range(2)]
    assert before[0]["picked"] and len(before[0]["log"]) == 6
    again = laid("sushi_go")
    assert [seen(again, entrant) for entrant in range(2)] == before


def test_a_line_that_a_crash_cut_short_is_made_again(here):
    table = laid("connect_four")
    play_on(table, first, most=3)
    path, before = table.game.saved.path, seen(table)
    path.write_bytes(path.read_bytes()[:-20])
    assert len(read_saved_game(path).moves) == 2
    assert seen(laid("connect_four")) == before and len(read_saved_game(path).moves) == 3


def test_a_damaged_game_is_left_alone(here):
    path = laid("pig").game.saved.path
    path.write_text(text := path.read_text() + '{"event": "pick", "seat": 5}\n')
    with pytest.warns(Advice, match="0001.jsonl, line 2: pick.choice: Field required"):
        assert laid("pig").game.saved.path.name == "0002.jsonl"
    assert path.read_text() == text


@pytest.mark.parametrize(
    "file, text", [("data/wares.csv", "name,cost\nhat,6\n"), ("prices.py", "TAX = 5")]
)
def test_an_edit_waits_for_the_next_game_even_across_a_restart(shop, file, text):
    table = laid("shop.py", agents="me,random")
    play_on(table, first, most=1)
    (shop / file).write_text(text)
    table = laid("shop.py", agents="me,random")
    assert "keeps the rules that it began with" in seen(table)["notices"][0]
    play_on(table, first)
    assert spent(table) == "2"
    table.next_game(0, seen(table)["stamp"])
    play_on(table, first)
    assert spent(table) == "12" and seen(table)["seat"] == 1


def test_an_edit_that_does_not_load_is_named_and_can_be_mended(shop):
    table = laid("shop.py", agents="me,random")
    (shop / "shop.py").write_text(SHOP.replace("def legal(self, s):", "def legal(self, s)"))
    table.next_game(0, seen(table)["stamp"])
    assert "shop.py, line 13: expected ':'" in seen(table)["notices"][0]
    (shop / "shop.py").write_text(SHOP.replace("+ TAX", "+ 10"))
    table.next_game(0, seen(table)["stamp"])
    play_on(table, first, most=1)
    assert spent(table) == "11" and seen(table)["number"] == 2


@pytest.mark.filterwarnings("ignore:.*ZeroDivisionError")
def test_a_fault_shows_its_line_and_a_command_that_meets_it_again(here):
    broken = TUSSLE.replace(
        "s.lead = None\n        if", "s.lead = 1 // (s.turn - 4) and None\n        if"
    )
    (here / "my game.py").write_text(broken)
    table = laid("my game.py", "hand_size=3", "me,random")
    play_on(table, first)
    fault = seen(table)["fault"]
    line = broken[: broken.index("1 //")].count("\n") + 1
    place = f"my game.py, line {line}: ZeroDivisionError"
    assert place in fault["text"] and "by zero" not in fault["text"]  # It might have named a card.
    assert seen(laid("my game.py", "hand_size=3", "me,random"))["fault"] == fault
    done = playspace(*shlex.split(fault["command"])[1:], cwd=here)
    assert (
        done.returncode == 2
        and f"{place}: integer" in done.stderr
        and done.stdout.count("Turn") == 3
    )
    (here / "my game.py").write_text(TUSSLE)
    done = playspace(*shlex.split(fault["command"])[1:], cwd=here)
    assert done.returncode == 0 and done.stdout.count("Turn") == 4


def test_undo_takes_back_the_agents_reply_too_and_marks_practice(here):
    table = laid("connect_four", agents="me,random")
    play_on(table, first, most=1)
    before = seen(table)
    play_on(table, first, most=1)
    stale = seen(table)["stamp"]
    table.undo(0, stale)
    after = seen(table)
    assert (after["position"], after["log"]) == (before["position"], before["log"])
    assert after["is_practice"] and not before["is_practice"]
    for act in (lambda: table.undo(0, stale), lambda: table.move(0, before["stamp"], 0)):
        with pytest.raises(Refused, match="moved on"):
            act()


def test_between_people_there_is_no_undo_and_all_must_want_the_next_game(here):
    table = laid("pig")
    play_on(table, first, most=1)
    with pytest.raises(Refused, match="only for games against agents"):
        table.undo(0, seen(table)["stamp"])
    table.next_game(0, seen(table)["stamp"])
    assert seen(table)["number"] == 1
    table.next_game(1, seen(table)["stamp"])
    assert [(x["number"], x["seat"]) for x in (seen(table, 0), seen(table, 1))] == [(2, 1), (2, 0)]


def test_a_move_that_cannot_be_saved_is_not_made(here):
    table = laid("pig")
    before = seen(table)
    shutil.move(here / "played", here / "away")
    other = laid("pig", seed=2).game.saved
    with pytest.raises(OSError, match="0001.jsonl is now another game's file"):
        table.move(0, before["stamp"], 0)
    assert seen(table) == before and read_saved_game(other.path) == other


@pytest.mark.parametrize(
    "agents, message",
    [("expert", "needs a me"), ("me,me,me", "players=2, but 3"), ("me,exprt", "mean 'expert'")],
)
def test_a_bad_line_up_is_refused_before_anything_is_written(here, agents, message):
    with pytest.raises(InputError, match=message):
        laid("pig", agents=agents)
    assert not [*here.iterdir()]
