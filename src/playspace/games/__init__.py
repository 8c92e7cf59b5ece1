"""The built-in games, and how a game is found: by its name here, or by its path."""

from pathlib import Path

from ..engine.game import RULES_FILE, Game
from ..errors import unknown

FOLDER = Path(__file__).parent


def built_in() -> dict[str, Path]:
    paths = [*FOLDER.glob("[!_]*.py"), *(file.parent for file in FOLDER.glob(f"*/{RULES_FILE}"))]
    return {path.stem: path for path in sorted(paths)}


def _path(name: str, folder: Path) -> Path:
    """`name` is a built-in game, or a file or a folder that is looked for from `folder`."""
    if name in built_in():
        return built_in()[name]
    if name.endswith(".py") or (folder / name / RULES_FILE).is_file():
        return folder / name
    raise unknown("game", name, built_in())


def find_game(name: str, folder: Path = Path()) -> Game:
    return Game.load(_path(name, folder))
