"""How stubborn agents name moves."""

import re
from collections.abc import Mapping
from typing import Any

from ...engine.design import Design
from ...engine.language.moves import Move, action
from ...errors import unknown
from ..pilot import pilot

EDGE = "[\"',;\t\r\n]"
NO_SUBJECT = "-"


def stubborn_name(way: str, *words: object) -> str:
    """Such as `always:64:play:boar`."""
    return ":".join([way, *(spelt(str(word)) for word in words)]).rstrip(":")


def spelt(word: str) -> str:
    """Commas part the agents of a match and colons their values, so `;` stands for both."""
    return word.replace(",", ";").replace(":", ";")


def is_named(rules: Any, move: Move, kind: str, subject: str) -> bool:
    """With no subject, any move of that kind is."""
    own_kind, own_subject, _ = (spelt(word).lower() for word in action(rules, move))
    is_subject = spelt(subject).lower() in ("", own_subject or NO_SUBJECT)
    return own_kind == spelt(kind).lower() and is_subject


def require_named_moves(design: Design, words: Mapping[str, str]) -> None:
    """A few games may miss a rare move, so a string, constant or cell in its files will also do."""
    path = design.game.path
    files = [] if path is None else [path, *path.rglob("*.py"), *path.rglob("*.csv")]
    text = b"".join(file.read_bytes() for file in files if file.is_file()).decode(errors="ignore")
    for part, word in words.items():
        quoted, constant = rf"(?i:{EDGE}{re.escape(word)}{EDGE})", rf"\b{re.escape(word.upper())} ="
        if word not in ("", NO_SUBJECT) and not re.search(f"{quoted}|{constant}", text):
            seen = sorted(set(pilot(design, "offers", part)))
            if spelt(word).lower() not in (spelt(each).lower() for each in seen):
                raise unknown(f"{part} of move called", word, seen)
