"""Replay a recorded game and score it again. Its words are not checked: lists differ."""

from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

from playspace import InputError, Made, Record

from . import board, notation
from .gcg import Event, read_events
from .state import BLANK, CENTRE, EMPTY, RACK, is_on_board, stride


class Placed(NamedTuple):
    event: Event
    points: int
    tiles: int
    before: Any  # The position.


class Replay:
    def __init__(self, design: Any, players: int, events: list[Event]) -> None:
        self.design, self.events = design, events
        self.game, self.s = design.rules, design.blank()
        board.clear(self.s)
        self.scores, self.totals = [0] * players, [0] * players  # Ours, and the record's.
        self.moves: list[Made] = []
        self.placed: list[Placed] = []
        self.warnings: list[str] = []
        self.settled: set[tuple[int, bool, str]] = set()
        self.withdrawn = 0

    def apply(self, event: Event) -> None:
        """Each kind of event has a method, which gives its points."""
        points = getattr(self, event.kind)(event)
        self.scores[event.player] += points
        before, self.totals[event.player] = self.totals[event.player], event.total
        # One slip gets one warning: the totals after it are held to the record's own.
        if event.total not in (before + event.points, before + points, self.scores[event.player]):
            self.warn(
                event, f"the total is {event.total}, but {before} {points:+} is {before + points}"
            )

    def play(self, event: Event) -> int:
        s, (start, way) = self.s, notation.read_coordinate(event.place)
        start, word, new, blanks = self._fitted(start, way, event.tiles)
        laid = [BLANK if blanks >> i & 1 else x for i, x in enumerate(word) if new >> i & 1]
        if not any(start + i * stride(way) in s.anchors for i in range(len(word))):
            fault = "does not cover H8" if s.board[CENTRE] == EMPTY else "touches no other tile"
            self.warn(event, f"{event.place} {event.tiles} {fault}")
        rack = self._rack(event)
        if rack and (lacking := Counter(laid) - Counter(rack)):
            self.warn(event, f"the rack {event.rack} lacks {notation.spelt(lacking.elements())}")
        before = self._copy()
        position = self._position(event)
        points = board.place_word(self.game, s, start, way, word, 0, len(word), blanks)
        self._check(event, points, f"{event.place} {event.tiles}")
        self.placed.append(Placed(event, points, len(laid), before))
        name = notation.play_name(notation.spelt(word), start, way, new, blanks)
        self._note(event, name, points, position)
        return points

    def exchange(self, event: Event) -> int:
        tiles = "" if event.tiles.isdigit() else event.tiles.upper()
        name = notation.exchange_name(len(tiles) or int(event.tiles or 0), tiles)
        self._check(event, 0, "a pass" if name == ("pass",) else "an exchange")
        self._note(event, name, 0, self._position(event))
        return 0

    def withdrawal(self, event: Event) -> int:
        if not self.placed or self.placed[-1].event.player != event.player:
            raise ValueError("the last word on the board is not this player's to withdraw")
        last = self.placed.pop()
        self.s, self.withdrawn = last.before, self.withdrawn + 1
        if event.points != -last.event.points:
            self._check(event, -last.points, f"withdrawing {last.event.tiles}")
        at = max(i for i, move in enumerate(self.moves) if move.kind == "play")
        score = self.scores[event.player] - last.points
        self.moves[at] = self.moves[at]._replace(kind="withdrawn", score=score)
        return -last.points

    def adjustment(self, event: Event) -> int:
        return event.points

    def leftovers(self, event: Event) -> int:
        """One who goes out gains them twice, or once if their holder also loses them."""
        tiles = notation.tiles_in(event.tiles)
        value = sum(self.game.value[tile] for tile in tiles)
        laid = [BLANK if b else x for x, b in zip(self.s.board, self.s.is_blank, strict=True)]
        if gone := {t for t in tiles if tiles.count(t) + laid.count(t) > self.game.count[t]}:
            self.warn(event, f"no {notation.spelt(sorted(gone))} is left off the board")
        if (key := (event.player, _loses(event), event.tiles)) in self.settled:
            self.warn(event, f"({event.tiles}) is counted a second time")
            return 0
        self.settled.add(key)
        losers = [each for each in self.events if each.kind == "leftovers" and _loses(each)]
        points = -value if _loses(event) else value if losers else 2 * value
        self._check(event, points, f"({event.tiles})")
        return points

    def warn(self, event: Event, fault: str) -> None:
        self.warnings.append(f"line {event.line}: {fault}")

    def _check(self, event: Event, points: int, what: str) -> None:
        if event.points != points:
            self.warn(event, f"{what} scores {points}, but {event.points} is recorded")

    def _fitted(self, start: int, way: int, text: str) -> tuple[int, list[int], int, int]:
        """The whole word's first square and letters, and its new tiles and blanks as bits."""
        s, step = self.s, stride(way)
        squares = range(start, start + len(text) * step, step)
        if not all(map(is_on_board, squares)):
            raise ValueError(f"{text} runs off the board")
        first, last = board.run_end(s, squares[0], -step), board.run_end(s, squares[-1], step)
        text = "." * ((start - first) // step) + text + "." * ((last - squares[-1]) // step)
        word, new, blanks = [], 0, 0
        for place, letter in enumerate(text):
            old, at = s.board[first + place * step], notation.coordinate(first + place * step, way)
            if letter == "." and old == EMPTY:
                raise ValueError(f"{text} needs a tile at {at}, which is empty")
            word.append(old if letter == "." else notation.TILES.index(letter.upper()))
            if old == EMPTY:
                new, blanks = new | 1 << place, blanks | letter.islower() << place
            elif old != word[-1]:
                raise ValueError(f"{text} has {letter} at {at}, where {notation.TILES[old]} lies")
        if not 0 < new.bit_count() <= RACK:
            raise ValueError(f"{text} lays {new.bit_count()} tiles")
        return first, word, new, blanks

    def _rack(self, event: Event) -> list[int]:
        """Nothing, unless it is whole: a record may give only the tiles played."""
        unseen = sum(self.game.count) - sum(each.tiles for each in self.placed)
        is_whole = len(event.rack) == RACK or unseen - len(event.rack) <= RACK
        is_given = event.rack.upper() != "UNKNOWN" and len(event.rack) <= RACK
        return sorted(notation.tiles_in(event.rack)) if is_whole and is_given else []

    def _copy(self) -> Any:
        copy = self.design.blank()
        copy.copy_from(self.s)
        return copy

    def _position(self, event: Event) -> Any:
        if rack := self._rack(event):
            s = self._copy()
            self.game.rack(s, s.player).extend(rack)
            return s
        return None

    def _note(self, event: Event, name: tuple[str, ...], points: int, position: Any) -> None:
        kind, subject, target = (*name, "", "")[:3]
        turn, score = len(self.moves) + 1, self.scores[event.player] + points
        self.moves.append(Made(event.player, turn, kind, subject, target, score, position))


def _loses(event: Event) -> bool:
    return event.points < 0 or (bool(event.rack) and not event.points)


def read_gcg(design: Any, path: Path) -> Record:
    """A game with no line for the tiles left over is unfinished."""
    players, events = read_events(path, design.rules)
    replay = Replay(design, len(players), events)
    for event in events:
        try:
            replay.apply(event)
        except ValueError as error:
            raise InputError(f"{path}, line {event.line}: {error}") from None
    won = [score == max(replay.scores) for score in replay.scores]
    is_over = any(event.kind == "leftovers" for event in events)
    facts = {
        "plays": len(replay.placed),
        "bingos": sum(each.tiles == RACK for each in replay.placed),
        "withdrawn": replay.withdrawn,
        "recorded_scores": replay.totals,
    }
    rewards = [each / sum(won) for each in won] if is_over else None
    warnings = [f"{path}, {warning}" for warning in replay.warnings]
    return Record(players, replay.moves, rewards, replay.scores, facts=facts, warnings=warnings)


READERS = {".gcg": read_gcg}
