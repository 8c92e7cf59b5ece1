"""The game and the study that `playspace new` writes."""

import json
import re
from pathlib import Path

from ...errors import InputError
from ...files import write_text

FOLDER = Path(__file__).parent


def start(name: str) -> tuple[Path, Path]:
    """The game's file and the study's. Neither may exist."""
    base = Path(name.removesuffix(".py"))
    if not re.fullmatch(r"\w[\w-]*", base.name):
        raise InputError(f"a game's name takes letters, digits, _ and -, so {name!r} will not do")
    game, study = base.with_suffix(".py"), base.with_suffix(".yaml")
    for path in (game, study):
        if path.exists():
            raise InputError(f"{path} already exists; choose another name")
    title = "".join(word.capitalize() for word in re.split("[_-]", base.name))
    title = title if title.isidentifier() and title not in ("None", "True", "False") else "Game"
    write_text(
        game, (FOLDER / "dive.py").read_text("utf-8").replace("class Dive", f"class {title}")
    )
    text = (FOLDER / "dive.yaml").read_text("utf-8")
    write_text(study, text.replace("dive.py", json.dumps(game.name, ensure_ascii=False)))
    return game, study
