"""Recorded games are replayed and scored again."""

import csv
import json

import pytest
from matches import sample
from running import SHARED, playspace

from playspace.engine.design import Design
from playspace.errors import InputError
from playspace.games.scrabble.readings import plays
from playspace.games.scrabble.records import read_gcg
from playspace.inputs.recorded import Recorded, tables_of

DATA = SHARED / "scrabble"
HEAD = "#player1 ann Ann\n#player2 NA\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "game.gcg").write_bytes(text.encode(encoding))
        return read_gcg(Design(sample("scrabble")), path)

    return read


@pytest.mark.skipif(not DATA.exists(), reason="the recorded games are not here")
def test_the_recorded_games_and_the_flagged_ones(tmp_path):
    (tmp_path / "broken.gcg").write_text(HEAD + ">ann: CAT 8G CAT +10\n")
    done = playspace(
        "analyze", "broken.gcg", DATA / "gcg", DATA / "flagged", "--json", cwd=tmp_path
    )
    found = json.loads(done.stdout)
    *sound, misscored, plus_zero = found["records"]
    assert [
        [x["plays"], *x["scores"], x["bingos"], x["withdrawn"], *x["warnings"]] for x in sound
    ] == [[*map(int, row[1:])] for row in [*csv.reader((DATA / "gcg/expected.csv").open())][1:]]
    assert (len(sound), misscored["scores"], plus_zero["scores"]) == (20, [364, 503], [481, 393])
    assert done.stderr.count("\n") == 3 and "broken.gcg, line 3" in found["skipped"][0]["reason"]
    assert "misscored.gcg, line 18: N1 BRUnCH..Y scores 113, but 115" in done.stderr
    assert "withdrawn_plus_zero.gcg, line 12: withdrawing WERGEL scores -45, but 0" in done.stderr
    page = (tmp_path / "analysis" / "report.html").read_text()
    assert "Moves to choose from" in page and "Plays, by reply" in page


def test_a_lone_letter_is_no_word(read):
    """github.com/domino14/macondo/issues/123"""
    record = read(HEAD + ">ann: FOR 8G FOR +12 12\n>NA: E J8 E +7 7")
    assert (record.scores, record.warnings) == ([12, 7], [])


def test_a_pass_needs_no_rack(read):
    """github.com/domino14/macondo/issues/497"""
    record = read(HEAD + ">ann: JOG 8G JOG +22 22\n>NA: - +0 0\n>ann:  - +0 22\n")
    assert ([move.kind for move in record.moves], record.warnings) == (["play", "pass", "pass"], [])


def test_a_cross_word_through_a_blank_counts(read):
    """github.com/domino14/macondo/pull/91"""
    record = read(HEAD + ">ann: CA? 8G CAt +8 8\n>NA: OX 9I OX +12 12\n")
    assert (record.scores, record.warnings) == ([8, 12], [])


def test_a_whole_game(read):
    lines = """
        #character-encoding ISO-8859-1
        #player1 zoë Zoë
        #player2 null
        #note a note that
        > runs on
        >null: AEINRST 8b RETAINS +66 66
        >zoë: (challenge) +0 0
        >null: (challenge) +5 71
        >zoë: QQZ B8 RQQ +21 21
        >zoë: QQZ -- -21 0
        >null: ABC -2 +0 71
        >zoë: AT B8 .AT +3 3
        >zoë: QZ (QZ) +40 43
        >null: (time) -10 61
    """
    record = read(lines.replace("\n", "\r\n"), "latin-1")
    assert (record.players, record.scores, record.rewards) == (["zoë", "null"], [45, 61], [0, 1])
    assert [move.kind for move in record.moves] == ["play", "withdrawn", "exchange", "play"]
    assert [record.facts[key] for key in ("plays", "bingos", "withdrawn")] == [2, 1, 1]
    assert [each.split(", ", 1)[1] for each in record.warnings] == [
        "line 10: B8 RQQ scores 41, but 21 is recorded",
        "line 13: B8 .AT scores 5, but 3 is recorded",
    ]


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (">NA: AT 1A AT +6 6", "line 4: 1A AT touches no other tile"),
        (">NA: ABCDEFG 8G JOGS +12 12", "line 4: the rack ABCDEFG lacks S"),
        (">NA: (J) +16 16", "line 4: no J is left off the board"),
        (">NA: S 8G JOGS +12 21", "line 4: the total is 21, but 0 +12 is 12"),
    ],
)
def test_a_slip_gets_one_warning(read, line, fault):
    (warning,) = read(f"{HEAD}>ann: JOG 8G JOG +22 22\n{line}\n>ann: - +0 22\n").warnings
    assert warning.endswith(fault)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (">NA: AT 8G AT +2 2", "has A at 8G, where J lies"),
        (">NA: AT 8O AT +2 2", "AT runs off the board"),
        (">NA: AT 9A .AT +2 2", "needs a tile at 9A"),
        (">bob: - +0 0", "bob is none of ann, NA"),
        (">NA: AT -- -22 -22", "not this player's to withdraw"),
    ],
)
def test_what_cannot_be_replayed_is_refused(read, line, fault):
    with pytest.raises(InputError, match=f"game.gcg, line 4: .*{fault}"):
        read(f"{HEAD}>ann: JOG 8G JOG +22 22\n{line}\n")


def test_readings_of_plays(read):
    moves = ("ann: 8G JOG +22 22", "NA: 8G ...S +12 12", "ann: J8 .O +2 24", "NA: G8 .OKER +16 28")
    record = read(HEAD + "".join(f">{move}\n" for move in moves))
    rows = plays(None, tables_of(Recorded.of(record), "")["moves"].to_pandas())
    assert rows[["length", "tiles", "premiums"]].to_numpy().tolist() == [
        [3, 3, 1],
        [4, 1, 0],
        [2, 1, 0],
        [5, 4, 1],
    ]
    assert [*rows.points[:3], *rows.reply[1:]] == [
        *(22, 12, 2),
        *("extends it", "short word off it", "elsewhere"),
    ]
