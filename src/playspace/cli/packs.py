"""The option `generate --pack`."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files import read_bytes, write_text

if TYPE_CHECKING:
    from ..engine.design import Design

USUAL_PACK, LARGEST_PACK = 20, 1000
PACK_MARKS = (b'class="player', b'Made by <code id="command">playspace generate')


def write_pack(
    file: Path, game: str, design: "Design", count: int, seed: int, cores: int
) -> list[str]:
    """Return its puzzles, in its order."""
    from ..studies.packs import PackMaker
    from .terminal import in_order

    _check(file, count)
    maker = PackMaker(design, seed, lambda n, work: in_order("Packing", n, cores, work))
    chosen = maker.choose(count)
    words = [*shlex.split(design.label), "-n", str(count), "--seed", str(seed), "--pack", file.name]
    write_text(file, maker.page(chosen, shlex.join(["playspace", "generate", game, *words])))
    print(f"Open {file} in a browser to play or print it.", file=sys.stderr)
    return [candidate.text for candidate in chosen]


def _check(file: Path, count: int) -> None:
    if count > LARGEST_PACK:
        raise InputError(f"a pack holds at most {LARGEST_PACK:,} puzzles, not {count:,}")
    if file.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--pack writes a web page, so its name must end in .html, unlike {file}")
    if file.is_dir() or any(folder.is_file() for folder in file.parents):
        raise InputError(f"--pack needs a file, but {file} is a folder or lies in a file")
    if file.exists() and not all(mark in read_bytes(file) for mark in PACK_MARKS):
        raise InputError(f"{file} is not a pack, and would be overwritten; choose another name")
