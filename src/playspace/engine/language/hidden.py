"""Write the default `redeal` from a state's secret and private fields.

It is sound when a player can deduce which cards a pool holds, but nothing of where they lie.
It sorts before it shuffles, so the result does not depend on where they really lay.
"""

from collections.abc import Callable
from typing import Any

from ..loading.importing import define
from .fields import Field


def pools(fields: dict[str, Field]) -> dict[str, list[str]]:
    names = dict.fromkeys(field.pool for field in fields.values() if field.pool)
    return {pool: [name for name in fields if fields[name].pool == pool] for pool in names}


def default_redeal(fields: dict[str, Field]) -> Callable[..., Any]:
    lines = ["pass"]
    for name, field in fields.items():
        # Shuffling a number, or a rival's hand by itself, would hide nothing.
        if field.hidden and not field.grows:
            raise TypeError(f"{name} is hidden but is not a pile, so the game needs a redeal")
        if field.hidden == "private" and not field.pool:
            raise TypeError(f"{name} is private, so it needs a pool, or the game a redeal")
        if field.hidden and not field.pool:
            lines += _each(name, field, "{pile}.sort(); rng.shuffle({pile})")
    for members in pools(fields).values():
        lines += ["self._pool.clear()"]
        for name in members:
            lines += _each(name, fields[name], "self._pool.extend({pile})")
        lines += ["self._pool.sort()", "rng.shuffle(self._pool)"]
        for name in members:
            deal = "for i in range(len({pile})): {pile}[i] = self._pool.pop()"
            lines += _each(name, fields[name], deal)
    return define("\n    ".join(["def redeal(self, s, me, rng):", *lines]))


def _each(name: str, field: Field, action: str) -> list[str]:
    """Do `action` to every pile of a field that `me` cannot see."""
    if not field.seated:
        return [action.format(pile=f"s.{name}")]
    return [
        "for p in range(self.players):",
        f"    if p != me or {field.hidden == 'secret'}:",
        "        " + action.format(pile=f"s.{name}[p]"),
    ]
