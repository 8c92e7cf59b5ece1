"""Parameters that are tables of named rows."""

import copy

import pytest
from matches import sample

from playspace import read_rows
from playspace.engine.design import Design
from playspace.engine.language.parameters import setting
from playspace.errors import InputError

CARDS = "card,name,health,cost,attack\nrat,Rat,1,1,1\nNA,None,2,3,4\nbat,Bat,1,1,2\n"


def design(values):
    return Design(sample("cardonomicon"), values)


def test_a_cell_is_set_for_one_design_only():
    changed = design({"cards.boar.cost": "4"})
    assert changed.rules.cost[0] == setting(changed.parameters, "cards.boar.cost") == 4
    assert design({}).rules.cost[0] == 1


@pytest.mark.parametrize("key", ["card", "Minion", ""])
def test_a_file_may_order_and_spell_its_columns_otherwise(tmp_path, key):
    (file := tmp_path / "mine.csv").write_text(f"{key},attack,NAME,Cost,health\nrat,5,Rat,1,2\n")
    assert design({"cards": str(file), "opening_hand": 1, "cards.rat.cost": 3}).rules.attack == [5]


def test_a_file_replaces_the_table_and_its_cells_can_be_set_too(tmp_path):
    (file := tmp_path / "mine.csv").write_text(CARDS)
    mine = design({"cards.NA.attack": 9, "cards": str(file)})
    assert mine.rules.attack == [1, 9, 2] and setting(mine.parameters, "cards") == str(file)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("cards.baor.cost", 1, "cards.baor.cost: there is no row 'baor'; did you mean 'boar'"),
        ("cards.boar.costs", 1, "did you mean 'cost'"),
        ("cards.boar", 1, "expected ROW.COLUMN"),
        ("cards.boar.cost", 1.5, "cards.boar.cost must be a whole number"),
        ("cards", "nowhere.csv", "nowhere.csv: No such file"),
    ],
)
def test_a_wrong_name_or_value(name, value, message):
    with pytest.raises(InputError, match=message):
        design({name: value})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("2,3,4", "2,three,4", "line 3: cost must be a whole number, not 'three'"),
        ("bat,", "rat,", "line 4: each row needs a name of its own"),
        ("card,name", "card,label", "line 1: there is no column 'name'"),
        ("health", "helth", "no column 'health'; did you mean 'helth'"),
    ],
)
def test_a_faulty_file(tmp_path, old, new, message):
    (file := tmp_path / "mine.csv").write_text(CARDS.replace(old, new))
    with pytest.raises(InputError, match=message):
        design({"cards": str(file)})


def test_a_cell_that_is_changed_is_read_anew(tmp_path):
    (tmp_path / "cards.csv").write_text("name,Cost\nboar,1\n")
    card, read = read_rows(tmp_path / "cards.csv")["boar"], []
    for change in (
        card.__setitem__,
        lambda *cell: card.update([cell]),
        lambda *cell: card.__ior__([cell]),
    ):
        change("Cost", card.cost + 1)
        read.append(card.cost)
    other = copy.copy(card)
    other["Cost"] = 9
    assert read == [2, 3, 4] and (card.cost, other.cost, other.name) == (4, 9, "boar")


@pytest.mark.parametrize(
    "remove",
    [
        lambda card: card.pop("Cost"),
        lambda card: card.__delitem__("Cost"),
        lambda card: card.popitem(),
        lambda card: card.clear(),
    ],
)
def test_a_cell_that_is_removed_is_gone(tmp_path, remove):
    (tmp_path / "cards.csv").write_text("name,Cost\nboar,1\n")
    card = read_rows(tmp_path / "cards.csv")["boar"]
    assert card.cost == 1
    remove(card)
    assert not hasattr(card, "cost")
    card.setdefault("Cost", 5)
    assert card.cost == 5
