"""Card tables, as designers keep them."""

import io
import pickle
import warnings
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from playspace import Advice, InputError, read_rows
from playspace.cli.listing import describe, print_description
from playspace.engine.game import Game

FILES = Path(__file__).parent / "files"
ORCHARD = ["basket", "weed", "barrow", "ladder", "press", "sapling", "pear", "walnut"]


def read(path, **choices):
    """The rows, and the warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", Advice)
        rows = read_rows(path, **choices)
    return rows, [str(each.message) for each in caught if each.category is Advice]


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (path := tmp_path / "cards.csv").write_text(text)
        return path

    return saved


@pytest.fixture
def workbook(tmp_path):
    def workbook(hidden="", **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            sheet.sheet_state = "hidden" if name == hidden else "visible"
            for row in rows:
                sheet.append(row)
        book.save(path := tmp_path / "cards.xlsx")
        return path

    return workbook


@pytest.mark.parametrize(
    ("file", "names", "column", "cells", "warning"),
    [
        ("false.csv", ["boar", "wolf", "owl"], "flying", [False] * 3, None),
        ("blank.csv", ["Grey heron", "Linnet", "Puffin", "Twite"], "seed", [0, 1, 0, 2], "line 2"),
        ("dollars.csv", ["Mill", "Purse", "Scribe"], "cost", [4, 3, 5], None),
        ("name_second.csv", ["Lantern", "Rope", "Map", "Compass"], "cost", [2, 1, 5, 4], "Copies"),
        ("no_names.csv", ["1", "2", "3", "4"], "level", [1, 1, 1, 2], None),
        ("blank_corner.csv", ["boar", "wolf", "mage"], "cost", [3, 2, 5], None),
        ("title.csv", ORCHARD, "cost", [0, 0, 3, 4, 6, 2, 5, 8], None),
        ("total.csv", ORCHARD, "cost", [0, 0, 3, 4, 6, 2, 5, 8], "line 10: a row of totals"),
        ("nameless_row.csv", ["Linnet", "Puffin"], "cost", [1, 3], "line 2: a row with no Bird"),
        ("three_sheets.xlsx", ["n1", "a1", "a2", "b1"], "cost", [9, 3, 4, 6], None),
        ("after_notes.xlsx", ORCHARD, "cost", [0, 0, 3, 4, 6, 2, 5, 8], "and not Notes"),
    ],
)
def test_sheets_laid_out_as_published_games_have_them(file, names, column, cells, warning):
    rows, said = read(FILES / f"cards_{file}")
    assert [*rows] == names and repr(rows.column(column)) == repr(cells)
    assert [warning in each for each in said] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("open_quote.csv", "line 3: a quote"),
        ("thousands.csv", 'line 2: the point in 1.500 may mark .* cost .* decimal=","'),
    ],
)
def test_sheets_that_cannot_be_read(file, message):
    with pytest.raises(InputError, match=f"{file}, {message}"):
        read_rows(FILES / f"cards_{file}")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("level,cost,text\n1,3,Run\n2,3,Fly\n", ["1", "2"]),
        ("id,name,cost\n7,Boar,1\n9,Bat,2\n", ["7", "9"]),
        ("slug,name,cost\nb,Boar,1\nc,Bat,2\n", ["b", "c"]),
        ("cost,name\n1,Boar\n2,Bat\n", ["Boar", "Bat"]),
        ("cost,bird\n3,Tern\n1,Jay\n", ["Tern", "Jay"]),
        ("rank,name\n1,Guard\n2,Priest\n", ["1", "2"]),
        ("item,type\nSword,Card\nCoin,Token\n", ["Sword", "Coin"]),
        ("roll,pay\n7,1\n11,2\n", ["7", "11"]),
        ("effect,cost,card\nRun,1,Boar\nFly,1,Bat\n", ["Boar", "Bat"]),
        ("type,bird,cost\nsea,Tern,1\nsea,Gull,1\nwood,Jay,2\n", ["Tern", "Gull", "Jay"]),
        ("copies,cost,text\n3,1,Run\n2,1,Fly\n", ["1", "2"]),
        (",hero,cost\n0,Ann,1\n1,Bo,2\n", ["Ann", "Bo"]),
        ("card,2,3,4\nBoar,1,2,2\nBat,0,1,1\n", ["Boar", "Bat"]),
        (",type,colour\nBoar,beast,red\nBat,beast,blue\n", ["Boar", "Bat"]),
        ("card,cost\nImp,1\nBat,2\nTotal War,3\nMean,9\nOgre,4\n", None),
    ],
)
def test_which_column_names_the_rows(saved, text, names):
    rows, said = read(saved(text))
    assert [*rows] == (names or ["Imp", "Bat", "Total War", "Mean", "Ogre"]) and not said


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["TRUE", "false", ""], [True, False, False]),
        (["Yes", "no", "YES"], [True, False, True]),
        (["N", "N", "N"], ["N", "N", "N"]),
        (["X", "", "X"], ["X", "", "X"]),
        (["1", "2.0", "3e0"], [1, 2, 3]),
        (["50%", "12.5%", "0"], [0.5, 0.125, 0.0]),
        (["4 €", "-$3", "£1,200.50"], [4.0, -3.0, 1200.5]),
        (["1.125", "2", "0.250"], [1.125, 2.0, 0.25]),
        (["+1 Card", "2d6", "1,500"], ["+1 Card", "2d6", "1,500"]),
        (["9" * 20, "1", "2"], ["9" * 20, "1", "2"]),
    ],
)
def test_what_a_column_holds(saved, cells, values):
    lines = [f'{name},1,"{cell}"\n' for name, cell in zip("abc", cells, strict=True)]
    rows, said = read(saved("card,cost,x\n" + "".join(lines)))
    assert repr(rows.column("x")) == repr(values) and not said


BODY = "card,cost,attack\nboar,1,2\nbat,2,1\nowl,4,4\n"


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (BODY + ",7,7\n", "line 5: a row of totals"),
        (BODY + "\nDeck size,7,\nAvg cost,2.3,\n", "line 6: a row of totals .*2 in all"),
        (BODY + "Average,2.3,2.3\n", "line 5: a row of totals"),
        (BODY.replace("owl", "Subtotal,3,3\nowl") + "Total,7,7\n", "line 4: .* totals .*2 in all"),
        (BODY.replace("owl", "Tier 2,,\nowl"), "line 4: a row with nothing but a name"),
        (BODY.replace("\n", ",\n").replace("2,1,", "2,1,ask Bo"), "line 1: column 4 is left out"),
        ("Saved,Monday,\n" + BODY, "line 1 is left out, since the header is taken to be line 2"),
    ],
)
def test_what_is_left_out_gets_a_warning(saved, text, warning):
    with pytest.warns(Advice, match=warning) as caught:
        assert read_rows(saved(text)) == read_rows(saved(BODY))
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("text", "warning", "choice"),
    [
        (BODY.replace("bat,2", "bat,X"), "line 3: 'X' is no number", {"types": {"Cost": str}}),
        ("card,cost\na,1 gold\nb,2 gold\n", "line 2: '1 gold'", {"types": {"cost": str}}),
        ("card,flies\na,TRUE\nb,FLASE\n", "line 3: 'FLASE' is no truth", {"types": {"flies": str}}),
        (BODY.replace("bat,2", "bat,-"), "line 3: cost has no number", {"blank": 0}),
        ("Saved,Monday,\n" + BODY, "header=", {"header": 2}),
    ],
)
def test_the_argument_that_a_warning_names_settles_it(saved, text, warning, choice):
    rows, (said,) = read(saved(text))
    assert warning in said and f"{[*choice][0]}=" in said
    assert read(saved(text), **choice) == (rows, [])


def test_arguments_overrule_the_guesses(saved):
    assert read_rows(FILES / "cards_thousands.csv", decimal=",").column("cost") == [1500, 2000, 500]
    assert read_rows(FILES / "cards_thousands.csv", decimal=".").column("cost") == [1.5, 2, 500]
    assert read_rows(saved(BODY), names="ATTACK")["2"] == {"card": "boar", "cost": 1}
    assert read_rows(saved(BODY), names=False)["3"]["card"] == "owl"
    marks = read_rows(saved("card,cost,sea\na,1,X\nb,2,\n"), types={"sea": bool, "cost": float})
    assert repr(dict(marks["b"])) == "{'cost': 2.0, 'sea': False}"
    tiers = read_rows(FILES / "cards_three_sheets.xlsx", sheets=["tier 2", "Tier 1"])
    assert {k: row.sheet for k, row in tiers.items()} == {"b1": "Tier 2"} | dict.fromkeys(
        ("a1", "a2"), "Tier 1"
    )


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        (BODY + "bat,9,9\n", {}, "line 5: .* card is 'bat' here and at .*line 3; .* names=False"),
        (BODY.replace("4,4", "4,#DIV/0!"), {}, "line 4: attack holds the error #DIV/0!"),
        (BODY.replace("attack", "cost"), {}, "line 1: two columns are called cost"),
        (BODY.replace("bat", '"bat').replace("owl", '"owl"'), {}, "line 3: a quote"),
        (BODY.replace("owl", '"owl'), {}, "line 4: a quote"),
        ("card,cost\n", {}, "has no row of cards"),
        (BODY, {"names": "crad"}, "no column 'crad'; did you mean 'card'"),
        (BODY, {"types": {"cots": int}}, "types: there is no column 'cots'"),
        (BODY, {"types": {"cost": list}}, "must be int, float, bool or str"),
        (BODY, {"sheets": "Cards"}, "there is no sheet 'Cards'"),
        (BODY, {"header": 9}, "has no line 9"),
    ],
)
def test_refusals(saved, text, choices, message):
    with pytest.raises(InputError, match=message):
        read_rows(saved(text), **choices)


def test_a_cell_may_hold_lines_but_ditto_marks_get_a_warning(saved):
    rows, said = read(saved('card,cost,text\nboar,1,"Run\n\nthen ""rest"""\n"bat" ,2,5" wide\n'))
    assert rows.column("text") == ['Run\n\nthen "rest"', '5" wide'] and not said
    _, (said,) = read(saved('card,cost,text\nboar,1,Run\nbat,2,"\nowl,3,"\n'))
    assert "line 3: a pair of quotes makes one row" in said


def test_headings_in_any_case_and_a_deck():
    rows = read_rows(FILES / "cards_name_second.csv", blank={"copies": 1})
    rope = pickle.loads(pickle.dumps(rows)).replaced("default")["Rope"]
    assert rope["cost"] == rope.get("COST") == 1 and "cost" in rope and rope.get("size") is None
    assert rows.cell("rope.cost") == (rope, "Cost") and rows.column("title") == [*rows]
    assert [*map([*rows.values()].index, rows.deck())] == [0, 1, 1, 1, 2, 2, 2, 3] and len(
        rows.deck("cost")
    ) == 12
    with pytest.raises(InputError, match="the copies. Give deck one of cost, at"):
        read_rows(FILES / "cards_blank_corner.csv").deck()


HEAD = ["card", "cost"]


def test_other_sheets_of_a_workbook_are_named(workbook):
    cards, log = [HEAD, ["boar", 1], ["bat", 2]], [["game", "turn"], *[[1, 2]] * 9]
    path = workbook("Cut", Now=cards, Before=cards, Log=log, Cut=[HEAD, ["imp", 0]])
    rows, (said,) = read(path)
    assert [*rows] == ["boar", "bat"] and "not Before, Log, Cut; " in said and "sheets=" in said
    assert [*read_rows(path, sheets=["Now", "Cut"])] == ["boar", "bat", "imp"]


def test_a_sheet_of_cards_may_have_a_column_more_but_ideas_are_no_cards(workbook):
    head = [*HEAD, "attack"]
    first, second = [head, ["boar", 1, 1]], [[*head, "text"], ["bat", 2, 1, "Fly"]]
    rows, (said,) = read(workbook(Ideas=[head, ["imp", 0, 9]], Base=first, More=second))
    assert rows.column("text") == ["", "Fly"] and "from Base, More, and not Ideas" in said


def test_a_workbook_keeps_its_types_and_names_its_errors(workbook):
    rows = [[], [None, *HEAD, "flies"], [None, "boar", 1.125, False], [None, 7, 1, True]]
    assert read_rows(workbook(Cards=rows))["7"] == {"cost": 1.0, "flies": True}
    with pytest.raises(InputError, match="cards.xlsx, row 5: cost holds the error #DIV/0!"):
        read_rows(workbook(Cards=[*rows, [None, "owl", "#DIV/0!", True]]))


def test_parquet_keeps_its_types(tmp_path):
    frame = pd.read_csv(io.StringIO("card,cost,share,flies\nboar,1,1.125,True\nbat,2,1e-30,False"))
    frame.to_parquet(tmp_path / "cards.parquet")
    assert read_rows(tmp_path / "cards.parquet") == frame.set_index("card").to_dict("index")


def test_another_file_needs_every_column_and_is_told_of_any_more(saved):
    own = read_rows(FILES / "cards_false.csv")
    with pytest.raises(InputError, match="cards.csv, line 1: there is no column 'type'"):
        own.replaced(str(saved("card,flying\nbat,TRUE\n")))
    with pytest.warns(Advice, match="size is left out, since the game has no such column"):
        mine = own.replaced(str(saved("Flying,size,Type,Card\n1,2,7,bat\n")))
    assert mine == {"bat": {"type": "7", "flying": True}}


def test_a_listing_shows_how_a_table_was_read(capsys):
    class Orchard:
        cards = read_rows(FILES / "cards_title.csv", types={"draws": float})

        class State:
            pass

        def legal(self, s):
            yield 0

        def play(self, s, move, rng):
            s.tie()

    print_description(describe(Game(Orchard)))
    shown = " ".join(capsys.readouterr().out.split())
    assert f"from cards_title.csv 8 rows, named by card: {', '.join(ORCHARD)} line 1 is a" in shown
    assert "cost whole numbers cards.basket.cost=0" in shown and "draws numbers" in shown


@pytest.mark.filterwarnings("ignore::playspace.Advice")
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Spell,Cost,,,\nStorm,1,todo,ask Bo,v2\nSun,2,ok,Al,v1\n", ["Storm", "Sun"]),
        ("Name,Effect,\nStorm,Lose wood,too strong\nSun,Gain food,ok\n", ["Storm", "Sun"]),
        ("Orchard,v3,,\ncard,2,3,4\nBoar,1,2,2\n", ["Boar"]),
        ("Name,Cost,Power\nWeak,1,1\nStrong,3,3\nAverage,2,2\n", ["Weak", "Strong", "Average"]),
        ("Name,Cost\nTotal,3\nImp,1\nBat,2\n", ["Imp", "Bat"]),
        ("Tier,Cost,Artist\n1,2,Kim\n1,3,\n2,5,Lee\n2,6,Max\n", ["1", "2", "3", "4"]),
    ],
)
def test_no_card_is_taken_for_a_header_or_a_total(saved, text, names):
    assert [*read_rows(saved(text))] == names


def test_a_card_that_looks_like_a_total_or_a_caption_can_be_kept(saved):
    path = saved(BODY + "Pass,,\nTotal War,7,7\n")
    rows, said = read(path)
    assert len(rows) == 3 and ["keep=" in each for each in said] == [True, True]
    rows, said = read(path, keep=["Pass", "Total War"], blank=0.5)
    assert rows.column("cost") == [1, 2, 4, 0.5, 7] and not said


def test_a_column_that_is_empty_or_has_errors(saved):
    path = saved("Value,Shield,Ratio,Amount,# of copies\n1,,#DIV/0!,9,1\n5,,2,9,2\n")
    own = read_rows(path, types={"ratio": str})
    assert (own.column("value"), own.column("ratio")) == ([1, 5], ["#DIV/0!", "2"])
    assert [*map([*own.values()].index, own.deck())] == [0, 1, 1] and own.account.notes == [
        "Shield is empty"
    ]
    assert read_rows(path, types={"ratio": str}, blank={"shield": 0}).column("shield") == [0, 0]
    mine = saved(path.read_text().replace("1,,", "1,0,").replace("5,,", "5,3,"))
    assert own.replaced(str(mine)).column("shield") == [0, 3]
