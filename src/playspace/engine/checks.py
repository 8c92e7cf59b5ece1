"""Find faults in a game by playing it. Each check returns sentences, or none."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

from ..errors import InputError
from . import turns
from .agent import Agent
from .chance import Chance
from .design import Design
from .fields import Field
from .hidden import pools
from .match import Match
from .state import BaseState

QUICK_GAMES = 5


def require_modes_to_agree(design: Design, agent: Agent, seed: int) -> None:
    """The quick check before compiled play, with a cheap agent in every seat."""
    if faults := check_modes(Match(design, [agent] * design.players, seed), QUICK_GAMES):
        advice = "docs/games.md lists what can differ, and --interpret runs the rules as Python"
        raise InputError(f"compiled and run as Python, {faults[0]}; {advice}")


def check_modes(match: Match, games: int = 30) -> list[str]:
    """Do the compiled rules and the Python ones end alike?"""
    batch, faults = match.batch(range(games)), []
    # Python goes first, since its errors name the author's line.
    finals = match.openings(batch)
    match.interpreter.play(batch, finals, record=False)
    match.referee.play(batch, match.openings(batch), record=False)
    for number, (plain, compiled) in enumerate(zip(finals, match.referee.finals(), strict=True)):
        if wrong := [k for k, value in vars(compiled).items() if value != getattr(plain, k)]:
            faults.append(f"game {number} ends with a different {', '.join(wrong)}")
    return faults


def check_redeal(match: Match, games: int = 30) -> list[str]:
    """Does `redeal` keep all that the player to move sees, and vary all that they do not?"""
    rules, fields = match.design.plain(), match.design.game.state
    rng, guess = Chance(0), match.design.blank()
    faults: set[str] = set()
    varied: dict[str, bool] = {}
    for s in _positions(match, games):
        turns.imagine(rules, guess, s, rng)
        if Counter(rules.legal(guess)) != Counter(rules.legal(s)):
            faults.add("redeal changes the player's legal moves")
        for name in fields.keys() - {"_chosen"}:
            before, after = (_parts(state, name, fields[name], s.player) for state in (s, guess))
            for (label, seen, old), (_, _, new) in zip(before, after, strict=True):
                if seen and old != new:
                    faults.add(f"redeal changes {label}, which the player sees")
                elif not seen and old != []:
                    varied[label] = varied.get(label) or not _same(old, new, fields[name])
        for pool, names in pools(fields).items():
            if _cards([vars(s)[n] for n in names]) != _cards([vars(guess)[n] for n in names]):
                faults.add(f"redeal changes which cards are in the pool {pool!r}")
    return sorted(faults | {f"redeal never varies {k}" for k, ever in varied.items() if not ever})


def _positions(match: Match, games: int) -> Iterator[BaseState]:
    """Each state in which a player is to move."""
    batch, rules = match.batch(range(games)), match.interpreter.rules
    for row, s in enumerate(match.openings(batch)):
        first = match.design.blank()
        first.copy_from(s)
        turns.begin(rules, first, Chance(int(batch.dice[row])))
        later = (s for _ in match.interpreter.decisions(s, batch, row))
        yield from (each for each in chain([first], later) if turns.running(rules, each))


def _parts(s: BaseState, name: str, field: Field, me: int) -> list[tuple[str, bool, Any]]:
    """Split a field into what `me` sees and does not: (label, seen, value)."""
    value = vars(s)[name]
    if not field.hidden:
        return [(name, True, value)]
    parts = [(name, False, value)]
    if field.seated:
        owner = me if field.hidden == "private" else None
        parts = [(f"{name}[{p}]", p == owner, each) for p, each in enumerate(value)]
    sizes = [(f"len({label})", True, len(each)) for label, _, each in parts if field.grows]
    return parts + sizes


def _same(old: Any, new: Any, field: Field) -> bool:
    """Is a hidden value as good as unchanged? Reordering a rival's hand hides nothing."""
    return sorted(old) == sorted(new) if field.grows and field.hidden == "private" else old == new


def _cards(value: Any) -> list[int]:
    return sorted(c for item in value for c in _cards(item)) if isinstance(value, list) else [value]
