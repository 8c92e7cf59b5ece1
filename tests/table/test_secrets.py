import json
import random
import re
import shutil
from pathlib import Path

import pytest
from running import ROOT
from seats import Client, laid, play_on, seen, served

from playspace.engine.language.chance import Chance
from playspace.engine.language.state import copy_of
from playspace.games.love_letter.rules import LoveLetter
from playspace.games.sushi_go.rules import SushiGo

SPIES = Path(__file__).with_name("spies.py")


def cards_in(text):
    return set(re.findall(r"agent\d\d", text))


def test_no_message_to_a_seat_names_what_is_hidden_from_it(tmp_path):
    with served(tmp_path, SPIES, "--agents", "me,me,random", "--seed", 1, people=2) as links:
        people, rng = [*map(Client, links)], random.Random(1)
        dealt = [cards_in(json.dumps(each.view(bool)["position"])) for each in people]
        people[0].do("move", choice=people[0].view()["moves"][-1]["choice"])
        while not people[0].view(bool)["is_over"]:
            for person, hand in zip(people, dealt, strict=True):
                if moves := person.view(bool)["moves"]:
                    done = person.do("move", choice=rng.choice(moves)["choice"])
                    person.do("comment", move=len(done["log"]), text=f"I had {sorted(hand)}")
        for person in people:
            person.send("")
            for moves in range(13):
                assert person.send(f"/position?moves={moves}")[0] == 200
        last = [each.view(bool) for each in people]

    opening, *events = map(
        json.loads, (tmp_path / "played/spies/0001.jsonl").read_text().splitlines()
    )
    made = [move for event in events for move in event.get("moves", ())]
    shown = {move["words"][1] for move in made if move["words"][0] == "show"}
    assert len(made) == 12 and shown and [*map(len, dealt)] == [4, 4]
    for seat, person in enumerate(people):
        heard = "\n".join(person.heard)
        assert cards_in(heard) == dealt[seat] | shown
        assert str(opening["seed"]) not in heard and links[1 - seat].split("/")[-1] not in heard
        buried = {x["text"] for x in last[seat]["log"] if x["seat"] != seat and "bury" in x["text"]}
        assert buried == {"bury (unseen)"}
        scores = last[seat]["position"]["scores"]
        assert [score is None for score in scores] == [other != seat for other in range(3)]


@pytest.mark.parametrize(
    "game, design",
    [
        ("love_letter", "players=3 tokens=2"),
        ("sushi_go", "players=4 rounds=1 hand_size=5"),
        ("dominion", ""),
        ("hanabi", "colours=2"),
        ("ticket_to_ride", ""),
        (ROOT / "examples/masquerade.py", ""),
        (ROOT / "tests/engine/drafts/coup.py", ""),
    ],
)
def test_a_message_is_the_same_however_the_hidden_cards_lie(here, game, design):
    table, rng = laid(game, design), random.Random(2)
    live, differed = table.game, 0
    for _ in range(10):
        real = live.course.s
        for seat in range(2):
            message, other = seen(table, seat), copy_of(real)
            live.design.rules.redeal(other, seat, Chance(rng.randrange(1000)))
            differed += vars(other) != vars(real)
            live.course.s, live._views = other, {}
            assert seen(table, seat) == message
            live.course.s, live._views = real, {}
        play_on(table, lambda message: rng.choice(message["moves"]), most=1)
    assert differed > 10


def names_in(parts, label):
    (pile,) = [part for part in parts if part["label"] == label]
    return [card["name"] for card in pile["cards"]] + [None] * pile["unseen"]


def test_a_card_that_was_peeked_at_is_shown_to_that_seat_alone(here):
    for seed in range(50):
        table = laid("love_letter", "players=3", seed=seed)
        if peeks := [
            x for x in seen(table)["moves"] if x["words"] == ["play", "Priest", "on seat 2"]
        ]:
            break
        for path in here.glob("played/*/*.jsonl"):
            path.unlink()
    table.move(0, seen(table)["stamp"], peeks[0]["choice"])
    held = [card.name for card in table.game.course.s.seats[2].hand]
    views = [seen(table, seat)["position"] for seat in range(3)]
    assert [names_in(view["seats"][2], "hand") for view in views] == [held, [None], held]
    lines = [view["drawing"][0]["text"].splitlines()[3] for view in views[:2]]
    assert f"hand [{held[0]}]" in lines[0] and "hand [?]" in lines[1]


@pytest.mark.parametrize(
    "game, design, withheld",
    [
        ("love_letter", "tokens=3", set()),  # A wrong guess changes nothing, but is said aloud.
        ("sushi_go", "rounds=2 hand_size=4", set()),
        (ROOT / "benchmarks/games/whist.py", "", set()),  # Its State forgets the cards of a trick.
        (ROOT / "tests/engine/drafts/coup.py", "", {"return (unseen)"}),
    ],
)
def test_the_log_withholds_only_moves_that_are_made_face_down(
    here, monkeypatch, game, design, withheld
):
    for rules in (LoveLetter, SushiGo):
        monkeypatch.delattr(rules, "is_announced")
    table, rng = laid(game, design), random.Random(3)

    def choose(message):
        wanted = [
            move for move in message["moves"] if re.search("(?i)exchange|allow|pass", str(move))
        ]
        return rng.choice(wanted or message["moves"])

    play_on(table, choose, most=20)
    assert {x["text"] for x in seen(table)["log"] if "unseen" in x["text"]} == withheld


def game_from(here, name):
    (here / "mine.py").write_text(f"from hidden_games import {name}")
    shutil.copy(SPIES.with_name("hidden_games.py"), here)
    return "mine.py"


def log_of(table, entrant):
    return [each["text"] for each in seen(table, entrant)["log"]]


@pytest.mark.parametrize("at_once", ["true", "false"])
def test_a_secret_ballot_does_not_name_the_traitor(here, at_once):
    traitors = set()
    for seed in range(8):
        table = laid(game_from(here, "Quest"), f"at_once={at_once}", seed=seed)
        play_on(table, lambda message: message["moves"][-1])
        traitors.add(traitor := table.game.course.s.role.index("traitor"))
        for seat in {0, 1, 2} - {traitor}:
            assert log_of(table, seat) == ["help" if x == seat else "(unseen)" for x in range(3)]
        shutil.rmtree(here / "played")
    assert len(traitors) == 3


def test_a_sealed_bid_is_not_drawn_as_nothing_nor_told_if_it_loses(here):
    table = laid(game_from(here, "Bids"))
    table.move(0, seen(table)["stamp"], 7)
    (drawing,) = seen(table, 1)["position"]["drawing"]
    assert drawing["text"] == "seat 0 has ? left\nseat 1 has 9 left"
    table.move(1, seen(table)["stamp"], 3)
    assert log_of(table, 0) == ["bid 7", "bid (unseen)"]


def test_a_cell_that_is_very_likely_empty_is_still_unknown(here):
    (sea,) = seen(laid(game_from(here, "Ships")))["position"]["shared"]
    assert sea["cells"] == ["?"] * 100


def test_a_game_says_which_moves_are_announced_with_their_events(here):
    table = laid("love_letter", "players=4 tokens=1")
    play_on(table, lambda message: message["moves"][0])
    log = seen(table)["log"]
    assert not any("unseen" in each["text"] for each in log) and "token" in log[-1]["noted"][-1]


def test_a_fault_in_a_move_that_is_only_tried_does_not_stop_the_game(here):
    table = laid(game_from(here, "Unfinished"))
    play_on(table, lambda message: message["moves"][0])
    assert seen(table)["ending"] == "It is a draw." and not seen(table)["fault"]


def test_a_choice_in_a_round_is_unseen_until_all_have_chosen(here):
    table = laid("sushi_go")
    before, mine = seen(table, 0), seen(table, 1)
    table.move(1, mine["stamp"], mine["moves"][0]["choice"])
    after = seen(table, 0)
    assert {key for key in after if after[key] != before[key]} == {"players", "version"}
    assert [each["is_choosing"] for each in after["players"]] == [True, False]
    assert seen(table, 1)["picked"] == " ".join(mine["moves"][0]["words"]).strip()
    table.move(0, before["stamp"], before["moves"][0]["choice"])
    assert [each["seat"] for each in seen(table, 0)["log"]] == [0, 1]
