"""The cards of a design, with the cost and the type that are printed on each."""

from collections.abc import Iterator, Mapping
from typing import Any

from ..analysis.metrics.cost_curves import Card
from ..engine.compiler.storage.card_attributes import Cards
from ..engine.design import Design
from ..engine.language.card_tables import Rows
from ..engine.language.moves import own_name, words
from ..inputs.sheets import plain

COSTS = ("cost", "price", "mana")  # Words in the headings of what is paid.
TYPES = ("type", "types", "kind", "category")


def tables_of(design: Design) -> dict[str, Rows]:
    return {name: x for name, x in design.parameters.items() if isinstance(x, Rows)}


def settings_of(design: Design) -> dict[str, Any]:
    """Every parameter and every cell, by the name that sets it."""
    tables = tables_of(design)
    found = {name: design.setting(name) for name in design.parameters if name not in tables}
    for table, rows in tables.items():
        for card, cells in rows.items():
            found |= {f"{table}.{card}.{column}": value for column, value in cells.items()}
    return found


def cards_of(design: Design) -> dict[str, Card]:
    """By name: the rows of its tables, and its constant records and dicts that have names."""
    printed: dict[str, dict[str, Any]] = {}
    for name, cells in _printed(design):
        if name and cells:
            printed.setdefault(name, {}).update(cells)
    return {name: _card(cells) for name, cells in printed.items()}


def _printed(design: Design) -> Iterator[tuple[str, Mapping[str, Any]]]:
    cards = Cards(design.inventory)
    yield from _listed_costs({**design.game.part("rules"), **design.parameters})
    yield from ((words(key), cards.printed_on(key)) for key in cards.named)
    yield from ((own_name(each), cards.printed_on(each)) for each in design.inventory.atoms)
    for rows in tables_of(design).values():
        yield from rows.items()


def _listed_costs(constants: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """From `COSTS = {"Ogre": 5}`, or from a list of costs and the one list of names as long."""
    lists = [x for x in constants.values() if isinstance(x, list | tuple)]
    for name, costs in constants.items():
        if not any(word in name.lower() for word in COSTS):
            continue
        if isinstance(costs, list | tuple):
            named = [x for x in lists if len(x) == len(costs) and {*map(type, x)} == {str}]
            costs = dict(zip(named[0], costs, strict=True)) if len(named) == 1 else {}
        if isinstance(costs, dict):
            yield from ((words(card), {"cost": cost}) for card, cost in costs.items())


def _card(cells: Mapping[str, Any]) -> Card:
    """Costs in several resources are added up."""
    numbers = {plain(k): v for k, v in cells.items() if type(v) in (int, float)}
    paid = next(filter(None, ([v for k, v in numbers.items() if x in k] for x in COSTS)), [])
    sort = next((words(v) for k, v in cells.items() if plain(k) in TYPES), "")
    return Card(float(sum(paid)) if paid else None, sort)
