"""The command `table`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option

from ..limits import LARGEST_SEED, MOST_TABLES
from .options import FixedSeats, GameName, Settings


def table(
    game: GameName,
    settings: Settings = None,
    agents: Annotated[
        str | None, Option(metavar="A,B", help="`me` for each person. By default, me and experts.")
    ] = None,
    tables: Annotated[
        int, Option(min=1, max=MOST_TABLES, metavar="N", help="Games at once, each with its links.")
    ] = 1,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="0.0.0.0 lets friends on your network in.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="By default, the last or any.")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="DIR", help="For the games. By default, played/GAME.")
    ] = None,
    fixed_seats: FixedSeats = False,
    seed: Annotated[
        int | None, Option(min=0, max=LARGEST_SEED, metavar="N", help="By default, a secret one.")
    ] = None,
) -> None:
    """Play a game in the browser, against agents or friends. It prints a link for each `me`."""
    import shlex
    from contextlib import redirect_stdout

    from ..table.editions import Origin
    from ..table.house import Setup
    from ..table.server import Server
    from ..tables.labels import label, settings_from

    origin, results = Origin(game, label(settings_from(settings or []))), sys.stdout
    with redirect_stdout(sys.stderr):  # What a game prints must not get among the links.
        server = Server(Setup(origin, agents, out, seed, not fixed_seats), tables, host, port)
        print(*server.links, sep="\n", file=results, flush=True)
        analyze = shlex.join(["playspace", "analyze", str(server.house.folder)])
        print(f"Every move is saved, and `{analyze}` measures the games. Ctrl-C stops the table.")
        server.run()
