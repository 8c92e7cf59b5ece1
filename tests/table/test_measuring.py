import json
import random
import re
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from running import PIG, playspace
from seats import laid, play_on, seen

from playspace.errors import InputError
from playspace.inputs.logs.roles import Legend
from playspace.inputs.saved_games import read_saved_game
from playspace.studies.people.analysis import analyse
from playspace.studies.people.files import gather

MARKUP = "<script>alert(1)</script> {x} =1+1"


def games(table, count, choose):
    for _ in range(count):
        play_on(table, choose)
        for entrant, name in enumerate(table.house.line_up):
            if name == "me":
                table.next_game(entrant, seen(table)["stamp"])


def gathered(folder, *by, **settings):
    return gather([folder], settings, Legend(by, {}, {}), None)


def test_people_get_action_metrics_a_rung_and_their_comments(here):
    table, rng, counts = laid("pig", "goal=20", "me,random"), random.Random(1), Counter()

    def at_random(message):
        move = rng.choice(message["moves"])
        counts[move["words"][0]] += 1
        return move

    games(table, 10, at_random)
    table.rename(0, "Ann")
    games(table, 20, at_random)
    play_on(table, lambda message: message["moves"][0], most=1)
    table.comment(0, seen(table)["stamp"], 1, MARKUP)
    table.undo(0, seen(table)["stamp"])

    done = playspace("analyze", "played/pig", "--json", cwd=here)
    found = json.loads(done.stdout)
    assert found["games"] == 30 and not found["warnings"]
    rows = {(x["metric"], *x["keys"].values()): x for x in found["estimates"]}
    assert rows["taken", "people", "hold", ""]["value"] == pytest.approx(counts["hold"] / 30)
    assert {key[1] for key in rows if key[0] == "take_rate"} == {"people", "random"}
    assert rows["rung_gap", "people", "expert"]["low"] > 0
    said = " ".join(found["findings"])
    assert (
        re.search("they (play like|are nearest to) random", said)
        and "a move was undone, are left out: 1." in said
    )
    assert "Ann played in every game" in said and "random played" not in said
    page = (here / "analysis/report.html").read_text()
    assert "&lt;script&gt;alert(1)&lt;/script&gt; {x} =1+1" in page and "on the ladder" in page

    choices = pd.read_parquet(here / "analysis/choices.parquet")
    moves = pd.read_parquet(here / "analysis/moves.parquet")
    by_move = choices.groupby(["game", "move"])
    assert by_move.options.sum().tolist() == moves.options.tolist()
    assert choices.kind[choices.taken].tolist() == moves.kind.tolist()
    assert moves.agent[moves.move == 1].tolist() == ["people", "random"] * 15


def test_regulars_at_several_tables_are_allowed_for_beside_a_log(here):
    table, rng = laid("connect_four", "width=4 height=4"), random.Random(2)
    for pair in ["AB", "CD", "AC", "BD"] * 2:
        for entrant, name in [(0, "x"), (1, pair[1]), (0, pair[0])]:
            table.rename(entrant, name)
        games(table, 1, lambda message: rng.choice(message["moves"]))
    (here / "log.csv").write_text("game,player,action,result\n1,A,drop,win\n1,E,drop,loss\n")
    found = gather([here / "log.csv", here / "played/connect_four"], {}, Legend([], {}, {}), None)
    _, said = analyse(found, here / "analysis", "")
    assert "5 people played, and the intervals allow for regulars among them." in said
    choices = pd.read_parquet(here / "analysis/choices.parquet")
    assert choices.options.isna().sum() == 2 and choices.game.is_monotonic_increasing


def test_people_are_measured_beside_simulated_games(here):
    table, rng = laid("pig", "goal=20", "me,random"), random.Random(3)
    games(table, 3, lambda message: rng.choice(message["moves"]))
    playspace("play", "pig", "goal=20", "--agents", "greedy", "-n", 40, "--out", "sim", cwd=here)
    found = json.loads(playspace("analyze", "played/pig", "sim", "--json", cwd=here).stdout)
    assert found["games"] == 3
    rated = {x["keys"]["agent"] for x in found["estimates"] if x["metric"] == "take_rate"}
    assert rated == {"people", "random", "greedy"}


def test_designs_are_chosen_and_editions_are_told_apart(here):
    for design, sides in [("goal=5", 6), ("goal=5", 7), ("goal=6", 7)]:
        rules = PIG.read_text().replace("(1, 6)", f"(1, {sides})")
        (here / "hog.py").write_text(rules)
        play_on(table := laid("hog.py", design, "me,random"), lambda message: message["moves"][0])
        table.game.saved.path.write_text(
            table.game.saved.path.read_text().replace("table-0", "an earlier one")
        )
    with pytest.raises(InputError, match="2 designs were played; choose one"):
        gathered(here / "played/hog")
    found = gathered(here / "played/hog", "rules", goal="5")
    assert [each.groups[0] for each in found.recorded.records] == [
        "people, rules 1",
        "people, rules 2",
    ]
    said = " ".join(analyse(found, here / "analysis", "")[1])
    assert "2 editions are pooled" in said and "such as goal=6, are left out: 1." in said


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode("utf-16"),
        lambda text: f"\n{text}\n\n".encode("cp1252"),
    ],
)
def test_a_game_that_an_editor_saved_again_reads_the_same(here, resave):
    table = laid("pig", "goal=5")
    table.rename(0, "Zoë")
    play_on(table, lambda message: message["moves"][0])
    path = table.game.saved.path
    clean = read_saved_game(path)
    path.write_bytes(resave(path.read_text("utf-8")))
    assert read_saved_game(path) == clean == table.game.saved


@pytest.mark.parametrize(
    "old, new, message",
    [
        ('"playspace_game":1', '"playspace_game":2', "a later playspace"),
        ("playspace_game", "other", "is not a game that `playspace table` saved"),
        ('"seat":0', '"seat":7', "line 2: the game has only 2 seats"),
        ('"told":[3,3]', '"told":[3]', "line 3: a list must have an entry for each"),
        ('{"event":"pick"', "{event", "line 2: Invalid JSON"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(here, old, new, message):
    play_on(table := laid("pig", "goal=5"), lambda message: message["moves"][0])
    path = table.game.saved.path
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        gathered(path)


def test_a_game_in_the_first_format_still_opens(here):
    path = Path(__file__).with_name("format_1.jsonl")
    (record,) = gathered(path).recorded.records
    assert record.players == ["Ann", "random"] and record.facts["comments"][0]["text"] == "Lucky"
    done = playspace("replay", "pig", "goal=5", "--saved", path)
    assert f"Won by seat {record.rewards.index(1)}" in done.stdout
