"""Split a GCG file into its players and events. docs/records.md has the format."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from playspace import InputError
from playspace.data_files import decode, read_bytes

from .editions import check_rule

MOST_EVENTS = 1000  # A game has about 30.
ENCODING = re.compile(rb"\A\s*#character-encoding\s+([\w.:-]+)", re.I)
PLAYER = re.compile(r"#player([1-4])\s+(\S+)", re.I)
PRAGMA = re.compile(r"#([\w-]+)\s+(.+)")
EVENT = re.compile(r">\s*+(.+?):\s")
RACK = r"(?:(?P<rack>[A-Z?]+) )?"
NUMBERS = r" (?P<points>[+-]?\d{1,9}) (?P<total>[+-]?\d{1,9})(?: .*)?"
# The fields before the two numbers. The first kind that fits is meant.
FIELDS = {
    "withdrawal": "--",
    "exchange": r"-(?P<tiles>[A-Z?]*|\d)",
    "adjustment": r"\((?:challenge|time)\)",
    "leftovers": r"\((?P<tiles>[A-Z?]+)\)",
    "play": r"(?P<place>\d{1,2}[A-Z]|[A-Z]\d{1,2}) (?P<tiles>[A-Z.]+)",
}
KINDS = {k: re.compile(RACK + fields + NUMBERS, re.I | re.ASCII) for k, fields in FIELDS.items()}


class Event(NamedTuple):
    line: int
    player: int
    kind: str
    points: int
    total: int
    rack: str = ""
    place: str = ""
    tiles: str = ""


def read_events(path: Path, game: Any) -> tuple[list[str], list[Event]]:
    """The nicknames, and the events. Other lines are notes or pragmas."""
    lines = [(number, line.strip()) for number, line in enumerate(_text(path).split("\n"), 1)]
    named: dict[str, str] = {}
    for number, line in lines:
        if (found := PLAYER.match(line)) and named.setdefault(found[1], found[2]) != found[2]:
            raise InputError(f"{path}, line {number}: a second game starts; give it its own file")
        if pragma := PRAGMA.match(line):
            try:
                check_rule(game, *pragma.groups())
            except ValueError as error:
                raise InputError(f"{path}, line {number}: {error}") from None
    players = [named[key] for key in sorted(named)]
    if len({*players}) < len(players):
        raise InputError(
            f"{path}: two players have one nickname, so their moves cannot be told apart"
        )
    events = list(islice(_events(path, lines, players), MOST_EVENTS + 1))
    if len(events) > MOST_EVENTS:
        raise InputError(f"{path} has more moves than the limit of {MOST_EVENTS:,}")
    if not events:
        raise InputError(f"{path} has no move, such as `>ann: AEINRST 8D RETAINS +66 66`")
    return players, events


def _text(path: Path) -> str:
    data = read_bytes(path)
    if found := ENCODING.match(data):
        with suppress(LookupError, ValueError):
            if not codecs.lookup(name := found[1].decode()).name.startswith("utf"):
                data = data.decode(name).encode()
    return decode(data, str(path))


def _events(path: Path, lines: list[tuple[int, str]], players: list[str]) -> Iterator[Event]:
    """Nicknames that no pragma gives are added to `players`, as far as two."""
    in_note = False
    for number, line in lines:
        if line.startswith("#"):
            in_note = line.lower().startswith("#note")
        if not line.startswith(">"):
            continue
        start = EVENT.match(line + " ")
        nick, fields = (
            start[1] if start else "",
            " ".join(line[start.end() :].split()) if start else "",
        )
        known = [i for i, x in enumerate(players) if x == nick]
        known += [i for i, x in enumerate(players) if x.casefold() == nick.casefold()]
        fits = ((kind, found) for kind, form in KINDS.items() if (found := form.fullmatch(fields)))
        kind, found = next(fits, ("", None))
        if not found and in_note and not known:
            continue  # A note may quote somebody.
        if not found:
            raise InputError(f"{path}, line {number}: {line:.80} is no move, score and total")
        if not known and len(players) > 1:
            raise InputError(f"{path}, line {number}: {nick} is none of {', '.join(players)}")
        players += [] if known else [nick]
        in_note, parts = False, found.groupdict("")
        points, total = int(parts.pop("points")), int(parts.pop("total"))
        yield Event(number, known[0] if known else len(players) - 1, kind, points, total, **parts)
