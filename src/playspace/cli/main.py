"""The `playspace` command."""

import gc
import io
import os
import sys
import warnings
from typing import NoReturn

import typer

from ..errors import InputError, PipelineError, one_line, show_warning
from ..startup import start_up
from . import checks, designs, games, models, pipeline, puzzles, records, table

BAD_INPUT, FAILED, INTERRUPTED = 2, 1, 130

app = typer.Typer(
    help="An automated playtesting lab for games and puzzles.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("list")(games.list_games)
for command in (
    designs.new,
    checks.check,
    designs.playtest,
    designs.balance,
    designs.compare,
    designs.tune,
    games.moves,
    games.play,
    games.replay,
    table.table,
    puzzles.generate,
    puzzles.solve,
    puzzles.convert,
    records.analyze,
    models.fit,
    pipeline.run,
    pipeline.ui,
):
    app.command()(command)


def main() -> NoReturn:
    start_up()
    warnings.showwarning = show_warning
    results = sys.stdout
    if isinstance(results, io.TextIOWrapper):
        results.reconfigure(errors="replace")  # An ASCII terminal has no dashes.
    if "--json" in sys.argv and not results.isatty():
        sys.stdout = sys.stderr  # What a game prints must not get into the JSON.
    try:
        status = app(sys.argv[1:] or ["--help"], "playspace", standalone_mode=False) or 0
        results.flush()
    except InputError as error:
        status = _fail(error, BAD_INPUT)
    except typer.TyperException as error:
        status = _fail(Exception(error.format_message()), BAD_INPUT)
    except BrokenPipeError:
        os._exit(0)  # As with `| head`: the reader has all that it wants.
    except (OSError, PipelineError) as error:
        status = _fail(error, FAILED)
    except (KeyboardInterrupt, typer.Abort):
        status = INTERRUPTED
    if status:
        results.flush()
        os._exit(status)  # Python would wait for any thread that is still in compiled code.
    gc.freeze()  # Spares a last collection.
    sys.exit(0)


def _fail(error: BaseException, status: int) -> int:
    print(one_line(error), file=sys.stderr, flush=True)
    return status
