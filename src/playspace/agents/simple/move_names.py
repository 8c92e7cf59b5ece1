"""Refuse a kind or a subject of move that a game does not have."""

import re
from collections.abc import Mapping

from ...engine.design import Design
from ...errors import unknown
from ..pilot import pilot

EDGE = "[\"',;\t\r\n]"


def require_named_moves(design: Design, words: Mapping[str, str]) -> None:
    """A few games may miss a rare move, so a string, constant or cell in its files will also do."""
    path = design.game.path
    files = [] if path is None else [path, *path.rglob("*.py"), *path.rglob("*.csv")]
    text = b"".join(file.read_bytes() for file in files if file.is_file()).decode(errors="ignore")
    for part, word in words.items():
        quoted, constant = rf"(?i:{EDGE}{re.escape(word)}{EDGE})", rf"\b{re.escape(word.upper())} ="
        if word and not re.search(f"{quoted}|{constant}", text):
            seen = sorted(set(pilot(design, "offers", part)))
            if word.lower() not in map(str.lower, seen):
                raise unknown(f"{part} of move called", word, seen)
