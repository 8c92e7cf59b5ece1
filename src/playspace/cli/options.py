"""Arguments and options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..limits import LARGEST_SEED, MOST_CORES

if TYPE_CHECKING:
    from ..engine.design import Design

GameName = Annotated[str, Argument(metavar="GAME", help="A built-in name, or a .py file.")]
Settings = Annotated[
    list[str] | None, Argument(metavar="[K=V]...", help="Design parameters.", show_default=False)
]
Seed = Annotated[int, Option(min=0, max=2 * LARGEST_SEED + 1, metavar="N", help="For all chance.")]
Cores = Annotated[
    int | None, Option(min=1, max=MOST_CORES, metavar="N", help="By default, all of them.")
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Agents = Annotated[str, Option(metavar="A,B", help="One a seat, or one for all.")]
FixedSeats = Annotated[bool, Option("--fixed-seats", help="Do not rotate seats.")]
Interpret = Annotated[bool, Option("--interpret", help="Run the rules as Python.")]
Estimate = Annotated[bool, Option("--estimate", help="Only say what it needs, from a short trial.")]
Slurm = Annotated[bool, Option("--slurm", help="Submit jobs to Slurm, at most --cores at once.")]
Partition = Annotated[str | None, Option(metavar="NAME", help="Slurm's partition.")]
Account = Annotated[str | None, Option(metavar="NAME", help="Slurm's account.")]
Profile = Annotated[
    Path | None, Option(metavar="NAME", help="A Snakemake profile: a name, folder or file.")
]
DEFAULT_SEED = 1


def design_of(game: str, settings: list[str] | None) -> "Design":
    from ..engine.design import Design
    from ..games import find_game
    from ..tables.labels import settings_from

    return Design(find_game(game), settings_from(settings or []))
