"""Public: what a game reads its own files with. docs/solvers.md describes each name."""

from .errors import unknown
from .files import cache_folder, decode, read_bytes
from .inputs.cells import Cells
from .inputs.headers import sheet_of
from .inputs.reading import read_cells, read_sheet
from .inputs.sheets import Sheet

__all__ = [
    "Cells",
    "Sheet",
    "cache_folder",
    "decode",
    "read_bytes",
    "read_cells",
    "read_sheet",
    "sheet_of",
    "unknown",
]
