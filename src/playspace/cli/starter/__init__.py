"""What `playspace new` writes: the starter game and its study, or a copy of a built-in game."""

import builtins
import io
import json
import os
import re
import tokenize
from pathlib import Path

from ...errors import InputError, unknown
from ...files import replacing, write_text
from ...games import built_in, find_game
from ...sources import files_in

FOLDER = Path(__file__).parent


def start(name: str) -> tuple[Path, Path]:
    """The game's file and the study's. Neither may exist."""
    base = _base(name)
    game, study = base.with_suffix(".py"), base.with_suffix(".yaml")
    _require_free(game, study)
    source = (FOLDER / "dive.py").read_text("utf-8")
    write_text(game, _renamed(source, "Dive", _class_name(base, "Dive", [source])))
    text = (FOLDER / "dive.yaml").read_text("utf-8")
    write_text(study, text.replace("dive.py", json.dumps(game.name, ensure_ascii=False)))
    return game, study


def start_like(name: str, model: str) -> Path:
    """Copy a built-in game: to a file if it is one, and otherwise to a folder."""
    if model not in built_in():
        raise unknown("built-in game", model, built_in())
    base, original = _base(name), built_in()[model]
    if original.is_dir() and base.name in built_in():
        raise InputError(f"{base.name} names a built-in game; choose another name")
    copy = base if original.is_dir() else base.with_suffix(".py")
    _require_free(copy)
    files = files_in(original) if original.is_dir() else [original]
    sources = {file: file.read_text("utf-8") for file in files if file.suffix == ".py"}
    old = find_game(model).authored.__name__
    new = _class_name(base, old, [*sources.values()])
    with replacing(copy) as draft:
        for file in files:
            target = draft / file.relative_to(original)
            target.parent.mkdir(parents=True, exist_ok=True)
            if file in sources:
                target.write_text(_renamed(sources[file], old, new), "utf-8")
            else:
                target.write_bytes(file.read_bytes())
    return copy


def _base(name: str) -> Path:
    base = Path(name.removesuffix(".py"))
    if not re.fullmatch(r"\w[\w-]*", base.name):
        raise InputError(f"a game's name takes letters, digits, _ and -, so {name!r} will not do")
    return base


def _require_free(*paths: Path) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise InputError(f"{path} already exists; choose another name")


def _class_name(base: Path, old: str, sources: list[str]) -> str:
    """In capitals, and unlike any other name in the code, which it would hide."""
    title = "".join(word.capitalize() for word in re.split("[_-]", base.name))
    taken = {*dir(builtins), *(name.string for source in sources for name in _names_in(source))}
    title = title if title.isidentifier() else "Game"
    while title in taken - {old}:
        title += "Game"
    return title


def _renamed(source: str, old: str, new: str) -> str:
    """Comments and strings stay as they are."""
    lines = source.split("\n")
    for name in reversed(_names_in(source)):
        if name.string == old:
            (row, first), (_, last) = name.start, name.end
            lines[row - 1] = lines[row - 1][:first] + new + lines[row - 1][last:]
    return "\n".join(lines)


def _names_in(source: str) -> list[tokenize.TokenInfo]:
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    return [token for token in tokens if token.type == tokenize.NAME]
