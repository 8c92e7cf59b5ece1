"""What `playspace list GAME` says."""

import shlex
from collections.abc import Mapping
from typing import Any

from ..agents import SKILLS, agent_names
from ..engine.game import Game
from ..engine.language.card_tables import Rows
from ..engine.language.parameters import as_data, choices, defaults, parameters
from ..engine.puzzles.puzzle import solvers
from ..inputs.cards.kinds import KINDS
from ..inputs.sheets import listed
from ..tables.labels import spell
from .terminal import print_columns


def describe(game: Game, settings: Mapping[str, str] | None = None) -> dict[str, Any]:
    given = (parameters(game.rules, settings) if settings else defaults(game.rules)).items()
    values = {k: v if isinstance(v, Rows) else as_data(v) for k, v in given}
    return {
        "name": game.name,
        "summary": game.summary,
        "parameters": values,
        "choices": {k: as_data(allowed) for k in values if (allowed := choices(game.rules, k))},
        "tables": {k: _table(v) for k, v in values.items() if isinstance(v, Rows)},
        "agents": agent_names(game),
        "solvers": list(solvers(game)),
    }


def _table(rows: Rows) -> dict[str, Any]:
    account = rows.account
    return {
        "file": str(account.file),
        "sheets": account.sheets,
        "names": account.names or None,
        "rows": [*rows],
        "columns": {name: KINDS[kind] for name, kind in account.types.items()},
        "notes": account.notes,
    }


def _print_table(name: str, rows: Rows, about: dict[str, Any]) -> None:
    sheets = f", sheet{'s' if len(about['sheets']) > 1 else ''} {listed(about['sheets'])}"
    print(f"\nTable {name}, from {rows.account.file.name}{sheets if about['sheets'] else ''}")
    count = f"{len(rows):,} row{'s' if len(rows) > 1 else ''}"
    naming = (
        f"named by {about['names']}: {listed([*rows])}" if about["names"] else "numbered from 1"
    )
    for line in [f"{count}, {naming}", *about["notes"]]:
        print(f"  {line}")
    row, cells = next(iter(rows.items()))
    values = {column: " ".join(spell(cell).split()) for column, cell in cells.items()}
    columns = [
        (column, kind, shlex.quote(f"{name}.{row}.{column}={values[column]:.40}"))
        for column, kind in about["columns"].items()
    ]
    print_columns(columns, indent="  ")


def print_description(about: dict[str, Any]) -> None:
    print(f"{about['name']}: {about['summary']}".rstrip(": "), "\n\nParameters")
    rows = []
    for name, value in about["parameters"].items():
        if isinstance(value, Rows):
            rows += [(f"{name}=FILE.csv", "another table with the columns below")]
        elif value is None:
            rows += [(name, "not set")]
        else:
            allowed = " or ".join(map(spell, about["choices"].get(name, ())))
            rows += [(f"{name}={spell(value):.60}", allowed)]
    print_columns(rows, indent="  ")
    for name, table in about["tables"].items():
        _print_table(name, about["parameters"][name], table)
    for heading, names in (("Agents", [*about["agents"], *SKILLS]), ("Solvers", about["solvers"])):
        if names:
            print(f"\n{heading}\n  {', '.join(names)}")
