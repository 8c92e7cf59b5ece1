"""The built-in games, and how a game is found: by its name here, or by its path."""

from pathlib import Path

from ..engine.game import RULES_FILE, Game
from ..errors import InputError, unknown
from ..files import is_file

FOLDER = Path(__file__).parent


def built_in() -> dict[str, Path]:
    paths = [*FOLDER.glob("[!_]*.py"), *(file.parent for file in FOLDER.glob(f"*/{RULES_FILE}"))]
    return {path.stem: path for path in sorted(paths)}


def _path(name: str, folder: Path) -> Path:
    """`name` is a built-in game, or a file or a folder that is looked for from `folder`."""
    if name in built_in():
        return built_in()[name]
    if is_file(folder / name / RULES_FILE) or (name.endswith(".py") and is_file(folder / name)):
        return folder / name
    if name.endswith(".py"):
        raise InputError(f"{folder / name}: no such file")
    raise unknown("game", name, [f"{name}.py"] if is_file(folder / f"{name}.py") else built_in())


def find_game(name: str, folder: Path = Path()) -> Game:
    game = Game.load(_path(name, folder))
    game.folder = folder
    return game
