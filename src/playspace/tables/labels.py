"""Settings as one line, `size=6x8 colours=3`: how tables name a design, and commands take one."""

import json
import math
import re
import shlex
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from ..errors import InputError

# A name may be a card's, and so hold anything. In it, `\=` stands for `=` and `\\` for `\`.
SETTING = re.compile(r"((?:\\[\\=]|[^=])++)=(.*)", re.DOTALL)


def spell(value: object) -> str:
    """Text stands for itself, and anything else is written as JSON."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def unspelt(text: str) -> Any:
    """Undo `spell`. What would not be spelt the same again, such as `007`, stays text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    is_finite = not isinstance(value, float) or math.isfinite(value)
    return value if is_finite and spell(value) == text else text


def label(settings: Mapping[str, object]) -> str:
    return " ".join(f"{_name(key)}={shlex.quote(spell(value))}" for key, value in settings.items())


def _name(key: str) -> str:
    return shlex.quote(key.replace("\\", "\\\\").replace("=", "\\="))


@lru_cache(maxsize=1 << 16)
def settings_of(text: str) -> Mapping[str, str]:
    """Undo `label`. The values stay text."""
    return settings_from(shlex.split(text))


@lru_cache(maxsize=1 << 16)
def values_of(text: str) -> Mapping[str, Any]:
    """A stored design, with its numbers, truths and lists as such."""
    return {name: unspelt(value) for name, value in settings_of(text).items()}


def renamed(match: str, names: Mapping[str, str]) -> str:
    """A line-up, `a,b`, with other names for its agents."""
    return ",".join(names.get(agent, agent) for agent in match.split(","))


def settings_from(words: Iterable[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for word in words:
        if not (found := SETTING.fullmatch(word)):
            raise InputError(f"expected NAME=VALUE, not {word!r}")
        key, value = re.sub(r"\\([\\=])", r"\1", found[1]), found[2]
        if settings.setdefault(key, value) != value:
            raise InputError(f"{key} is given twice, as {settings[key]!r} and as {value!r}")
    return settings
