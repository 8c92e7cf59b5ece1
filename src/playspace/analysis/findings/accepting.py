"""An author may accept a finding: by its kind, or as in `dead_action: buy Curse`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from ...errors import located, unknown
from .verdicts import FINE, NOTE, Finding

T = TypeVar("T")
# One such finding names several actions.
LISTS = ("dead_action", "strong_action", "unreachable_action")
VERDICTS = (
    *LISTS,
    *("always_wins", "dominant_action", "doubt", "draws", "early_elimination", "forced_moves"),
    *("length", "luck", "role_advantage", "runaway_leader", "seat_advantage", "trust"),
    *("unfinished", "unwinnable"),
)


def check_kinds(accepted: Mapping[str, str], faults: Iterable[str]) -> None:
    kinds = [*VERDICTS, *faults]
    for key in accepted:
        if (kind := key.partition(":")[0].strip()) not in kinds:
            with located("accepted"):
                raise unknown("kind of finding", kind, kinds)


def with_acceptance(found: Finding, accepted: Mapping[str, str]) -> Finding:
    """An accepted one becomes a note, with the author's reasons."""
    reasons = dict.fromkeys(_reasons(found.kind, found.text, accepted))
    if not reasons or found.severity in (FINE, NOTE):
        return found
    why = "; ".join(reason.strip().rstrip(".") for reason in reasons if reason.strip())
    text = f"Accepted{': ' if why else ''}{why}. {found.text}"
    return found._replace(severity=NOTE, text=text, remedy="")


def apart(kind: str, actions: Sequence[T], accepted: Mapping[str, str]) -> list[list[T]]:
    """Those that are not accepted and those that are, so that each get a finding of their own."""
    are_accepted = [x for x in actions if any(True for _ in _reasons(kind, str(x), accepted))]
    return [*filter(None, ([x for x in actions if x not in are_accepted], are_accepted))]


def _reasons(kind: str, text: str, accepted: Mapping[str, str]) -> Iterator[str]:
    for key, reason in accepted.items():
        own_kind, _, words = (part.strip() for part in key.partition(":"))
        if own_kind == kind and (_names(text, words) if words and kind in LISTS else words in text):
            yield reason


def _names(text: str, action: str) -> bool:
    """A kind of move stands for its subjects too."""
    return f"“{action}”" in text or f"“{action} " in text
