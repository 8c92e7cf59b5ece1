"""Keep MLflow's database in the project's folder sound."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from ...files import replacing
from ...places import ARTEFACTS, DATABASE

PLACES = {"experiments": "artifact_location", "runs": "artifact_uri"}


def prepare(client_for: Any) -> None:
    """Hold MLflow's lock meanwhile."""
    if not DATABASE.exists():
        with replacing(DATABASE) as draft:  # One that is half made cannot be opened again.
            client_for(f"sqlite:///{draft}").search_experiments()
    _rehome()


def _rehome() -> None:
    """MLflow stores absolute paths, which a move of the folder breaks."""
    home, name = ARTEFACTS.resolve().as_uri(), f"/{ARTEFACTS.name}/"
    with closing(sqlite3.connect(DATABASE, timeout=60)) as database, database:
        for table, column in PLACES.items():
            query = f"SELECT DISTINCT {column} FROM {table} WHERE {column} LIKE 'file:%'"
            for (old,) in database.execute(query).fetchall():
                below = old.rpartition(name)[2]
                is_here = name in old and Path(ARTEFACTS, unquote(below).partition("/")[0]).is_dir()
                if is_here and not old.startswith(f"{home}/"):
                    change = f"UPDATE {table} SET {column} = ? WHERE {column} = ?"
                    database.execute(change, (f"{home}/{below}", old))
