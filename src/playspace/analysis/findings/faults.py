"""What the check of the rules found, as findings."""

from collections.abc import Sequence

from ..wording import listing
from .course import UNFINISHED
from .verdicts import FAULT, FINE, NOTE, PROBLEM, UNSURE, Finding

ENDLESS, MAY_BE_ENDLESS = "endless_game", "The game may be endless"


def fault_found(kind: str, text: str, agents: Sequence[str], command: str) -> Finding:
    what, remedy = "The rules have a fault", "Run the command to see it happen, and mend that rule."
    if kind == ENDLESS:
        what, remedy = MAY_BE_ENDLESS, UNFINISHED.remedy
    return Finding(kind, FAULT, f"{what}: {text}.", tuple(dict.fromkeys(agents)), command, remedy)


def doubt_found(text: str) -> Finding:
    remedy = "Mend it, or if it is meant, accept it in the game's file."
    return Finding(
        "doubt", PROBLEM, f"Check this: {text}{'' if text.endswith('?') else '.'}", remedy=remedy
    )


def stops(found: Finding) -> bool:
    """Does it end the playtest?"""
    return found.severity == FAULT and found.kind != ENDLESS


def weighed_stalling(found: Finding, verdicts: Sequence[Finding]) -> Finding:
    """A game that may never end is at fault only if players who try to win fail to end it."""
    unfinished = next((x.severity for x in verdicts if x.kind == UNFINISHED.kind), FINE)
    if found.kind != ENDLESS or found.severity != FAULT or unfinished == PROBLEM:
        return found
    if unfinished == UNSURE:
        return found._replace(severity=UNSURE, remedy="")
    fact = found.text.removeprefix(f"{MAY_BE_ENDLESS}: ")
    text = (
        f"Players could stall, though the expert does not. With {listing([*found.agents])}, {fact}"
    )
    return found._replace(severity=NOTE, text=text, remedy="")
