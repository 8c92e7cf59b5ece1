"""An edition is a design as its files were at one time. A game keeps the one that it began with.

So that it can after an edit and a restart, the author's files are copied beside the saved games.
"""

import json
import os
import shutil
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

from ..agents import agent_files
from ..engine.design import Design
from ..errors import InputError, located
from ..files import is_file, read_text, replacing
from ..games import built_in, find_game
from ..opened_files import inputs_among, noting_files, present_digest
from ..sources import PACKAGE, Sources, game_files, key_of
from ..studies.replays import board_script_of
from ..tables.labels import label, settings_of

COPIES = "rules"  # The folder, among saved games, with a folder for each edition.
ORIGIN = "origin.json"


@dataclass(frozen=True)
class Origin:
    """What the command line said, and the folder that it was given in."""

    game: str
    design: str
    folder: str = "."

    def load(self) -> Design:
        """It changes the current folder for a moment, unless that is the one."""
        with chdir(self.folder):
            design = Design(find_game(self.game), settings_of(self.design))
            design.blank_state  # noqa: B018 (it runs `prepare`, which may read files)
        return design


@dataclass(frozen=True)
class Edition:
    origin: Origin
    design: Design
    key: str
    files: dict[str, str]  # The author's, by their paths from the current folder, with digests.
    board_script: str

    @property
    def is_current(self) -> bool:
        return all(present_digest(name) == digest for name, digest in self.files.items())


def present_edition(origin: Origin, agents: Sequence[str]) -> Edition:
    with noting_files() as opened:
        design = origin.load()
    game = design.game
    code = game_files(game, ["agents", "generator"]) + [*filter(None, [game.board_script])]
    code += [file for agent in agents for file in agent_files(game, agent)]
    own = [file for file in code if not file.resolve().is_relative_to(PACKAGE)]
    reached = [*Sources(is_selective=False).reached(own)][1:]  # The first is playspace itself.
    files = {name: present_digest(name) for name in map(os.path.relpath, reached)}
    files |= inputs_among(opened)
    key = key_of(origin.game, origin.design, sorted(files.items()))
    return Edition(origin, design, key, files, board_script_of(game))


def keep_copy(edition: Edition, folder: Path) -> None:
    """Files lie as they did, from the deepest folder that holds them and the current one."""
    target = folder / COPIES / edition.key
    if target.exists():
        return
    files = [Path(os.path.abspath(name)) for name in edition.files if is_file(name)]  # noqa: PTH100
    root = Path(os.path.commonpath([Path.cwd(), *(file.parent for file in files)]))
    start = Path("files", Path.cwd().relative_to(root))
    with replacing(target) as draft:
        (draft / start).mkdir(parents=True)
        for file in files:
            copy = draft / "files" / file.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        origin = _from_here(edition.origin)
        (draft / ORIGIN).write_text(
            json.dumps(vars(origin) | {"folder": start.as_posix()}), "utf-8"
        )


def copied_origin(folder: Path, key: str) -> Origin:
    path = folder / COPIES / key / ORIGIN
    try:
        stored = Origin(**json.loads(read_text(path)))
        return Origin(stored.game, stored.design, str((path.parent / stored.folder).absolute()))
    except (json.JSONDecodeError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def copied_edition(folder: Path, key: str) -> Edition:
    origin = copied_origin(folder, key)
    with located(f"the copy of the rules in {folder / COPIES / key}"):
        design = origin.load()
    return Edition(origin, design, key, {}, board_script_of(design.game))


def _from_here(origin: Origin) -> Origin:
    """With paths that start from the current folder, and so lead to the copies."""
    values = {
        name: os.path.relpath(text) if os.path.isabs(text) and Path(text).exists() else text  # noqa: PTH117
        for name, text in settings_of(origin.design).items()
    }
    is_built_in = origin.game in built_in()
    game = origin.game if is_built_in else os.path.join(".", os.path.relpath(origin.game))  # noqa: PTH118
    return Origin(game, label(values))
