"""Settings as one line, `size=6x8 colours=3`: how tables name a design, and commands take one."""

import json
import shlex
from collections.abc import Iterable, Mapping
from functools import lru_cache

from .errors import InputError


def spell(value: object) -> str:
    """Text stands for itself, and anything else is written as JSON."""
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))


def label(settings: Mapping[str, object]) -> str:
    return " ".join(f"{key}={shlex.quote(spell(value))}" for key, value in settings.items())


@lru_cache(maxsize=1 << 16)
def settings_of(text: str) -> Mapping[str, str]:
    """Undo `label`. The values stay text."""
    return settings_from(shlex.split(text))


def renamed(match: str, names: Mapping[str, str]) -> str:
    """A line-up, `a,b`, with other names for its agents."""
    return ",".join(names.get(agent, agent) for agent in match.split(","))


def settings_from(words: Iterable[str]) -> dict[str, str]:
    settings: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not key or not equals:
            raise InputError(f"expected NAME=VALUE, not {word!r}")
        if settings.setdefault(key, value) != value:
            raise InputError(f"{key} is given twice, as {settings[key]!r} and as {value!r}")
    return settings
