"""What `playspace list GAME` says."""

from typing import Any

import numpy as np

from ..agents import SKILLS, agent_names
from ..engine.game import Game
from ..engine.language.card_tables import Rows
from ..engine.language.parameters import choices, defaults
from ..engine.puzzles.puzzle import solvers
from ..tables.labels import spell
from .terminal import print_columns


def describe(game: Game) -> dict[str, Any]:
    given = defaults(game.rules).items()
    values = {k: v.tolist() if isinstance(v, np.ndarray) else v for k, v in given}
    return {
        "name": game.name,
        "summary": game.summary,
        "parameters": values,
        "choices": {
            name: choices(game.rules, name) for name in values if choices(game.rules, name)
        },
        "agents": agent_names(game),
        "solvers": list(solvers(game)),
    }


def print_description(about: dict[str, Any]) -> None:
    print(f"{about['name']}: {about['summary']}".rstrip(": "), "\n\nParameters")
    rows = []
    for name, value in about["parameters"].items():
        if isinstance(value, Rows):
            row, cells = next(iter(value.items()))
            rows += [(f"{name}=FILE.csv", f"rows: {', '.join(value)}")]
            rows += [(f"{name}.{row}.{column}={cell}", "") for column, cell in cells.items()]
        elif value is None:
            rows += [(name, "not set")]
        else:
            allowed = " or ".join(map(spell, about["choices"].get(name, ())))
            rows += [(f"{name}={spell(value):.60}", allowed)]
    print_columns(rows, indent="  ")
    for heading, names in (("Agents", [*about["agents"], *SKILLS]), ("Solvers", about["solvers"])):
        if names:
            print(f"\n{heading}\n  {', '.join(names)}")
