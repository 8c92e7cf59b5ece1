"""A game that was played at the table: a line of JSON for its opening, and one for each event.

Lines are only ever added, so a crash loses nothing that was saved.
"""

import json
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, NonNegativeInt, TypeAdapter, ValidationError

from ..errors import InputError
from ..files import read_text, write_text
from ..limits import MOST_PLAYERS

SUFFIX = ".jsonl"
FORMAT = 1
LONGEST_OPENING = 1 << 16
UNNAMED = "Person"  # With a number, until they give their name.
Words = tuple[str, str, str]  # Of a move: its kind, subject and target.


class Player(BaseModel):
    name: str
    is_agent: bool
    entrant: NonNegativeInt  # Their place in the line-up, which a seat's link stands for.


class Opening(BaseModel):
    playspace_game: int = FORMAT
    game: str
    design: str
    rules: str = Field(pattern=r"^\w+$")  # The folder with a copy of the game's files.
    table: str
    number: NonNegativeInt  # Among the table's games.
    seed: NonNegativeInt
    players: list[Player] = Field(min_length=1, max_length=MOST_PLAYERS)  # By seat.
    started: str


class Pick(BaseModel):
    """A choice, which is saved before it is played. In a round it waits for the others."""

    event: Literal["pick"] = "pick"
    seat: NonNegativeInt
    choice: NonNegativeInt  # A place among the legal moves.
    words: Words
    stand_in: str = ""  # The agent that chose, if the seat's own was not ready.


class SavedMove(BaseModel):
    seat: NonNegativeInt
    turn: NonNegativeInt
    choice: NonNegativeInt
    words: Words
    offered: list[tuple[str, str, NonNegativeInt]]  # Each kind and subject, and its legal moves.
    score: float | None
    told: list[NonNegativeInt]  # By seat: how many of its words that seat may see.
    noted: list[str] = []
    is_announced: bool = False  # Every seat may see what it noted.
    stand_in: str = ""
    is_hinted: bool = False


class Ending(BaseModel):
    rewards: list[Annotated[float, Field(ge=0, le=1)]] | None  # None at the move limit.
    scores: list[float | None]


class Played(BaseModel):
    """One move, or a whole round."""

    event: Literal["played"] = "played"
    moves: list[SavedMove] = Field(min_length=1)
    ending: Ending | None = None


class Undo(BaseModel):
    event: Literal["undo"] = "undo"
    kept: NonNegativeInt  # Moves.


class Hinted(BaseModel):
    event: Literal["hint"] = "hint"
    seat: NonNegativeInt


class Comment(BaseModel):
    event: Literal["comment"] = "comment"
    seat: NonNegativeInt
    move: NonNegativeInt  # From 1. It is 0 for the game as a whole.
    text: str


class Renamed(BaseModel):
    event: Literal["name"] = "name"
    seat: NonNegativeInt
    name: str


Event = Pick | Played | Undo | Hinted | Comment | Renamed
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="event")])


@dataclass
class Remark:
    """A comment, with the move that it was made on, which may since have been undone."""

    seat: int
    text: str
    number: int
    move: SavedMove | None


@dataclass
class SavedGame:
    path: Path
    opening: Opening
    moves: list[SavedMove] = field(default_factory=list)
    steps: list[int] = field(default_factory=list)  # The moves before each move or round.
    picks: dict[int, Pick] = field(default_factory=dict)  # By seat.
    hinted: set[int] = field(default_factory=set)  # The seats with a hint for the next move.
    remarks: list[Remark] = field(default_factory=list)
    ending: Ending | None = None
    undos: int = 0

    @property
    def players(self) -> list[Player]:
        return self.opening.players

    @property
    def people(self) -> list[int]:
        """Their seats."""
        return [seat for seat, player in enumerate(self.players) if not player.is_agent]

    @property
    def choices(self) -> tuple[int, ...]:
        return tuple(move.choice for move in self.moves)

    @property
    def is_practice(self) -> bool:
        return self.undos > 0

    @property
    def has_persons_move(self) -> bool:
        made: list[SavedMove | Pick] = [*self.moves, *self.picks.values()]
        return any(not self.players[each.seat].is_agent for each in made)

    def credited(self, seat: int) -> str:
        """An agent is not held to account for a game in which another stood in for it."""
        had_help = any(move.stand_in for move in self.moves if move.seat == seat)
        return self.players[seat].name + (" (with a stand-in)" if had_help else "")

    def add(self, event: Event) -> None:
        """If it cannot be written, nothing has happened."""
        with self.path.open("r+b", buffering=0) as file:
            self._require_own(file.read(LONGEST_OPENING).partition(b"\n")[0])
            end, line = file.seek(0, 2), _line(event).encode()
            try:
                while line:
                    line = line[file.write(line) :]
            except OSError:
                file.truncate(end)
                raise
        self._apply(event)

    def mend(self) -> None:
        """Make the file fit to be added to, after a crash or an editor."""
        first, *others = _whole_lines(self.path)
        events = "".join(f"{line}\n" for line in others)
        write_text(self.path, _line(_opening(first, self.path)) + events)

    def _require_own(self, first_line: bytes) -> None:
        """If its folder was moved away, another game may have taken its name."""
        if f'"seed":{self.opening.seed},'.encode() not in first_line:
            raise OSError(f"{self.path} is now another game's file")

    def _apply(self, event: Event) -> None:
        match event:
            case Pick():
                self.picks[event.seat] = event
            case Played():
                self.steps.append(len(self.moves))
                self.moves += event.moves
                self.picks, self.hinted, self.ending = {}, set(), event.ending
            case Undo():
                self.moves = self.moves[: event.kept]
                self.steps = [start for start in self.steps if start < event.kept]
                self.picks, self.hinted, self.ending = {}, set(), None
                self.undos += 1
            case Hinted():
                self.hinted.add(event.seat)
            case Comment():
                move = self.moves[event.move - 1] if event.move else None
                self.remarks.append(Remark(event.seat, event.text, event.move, move))
            case Renamed():
                self.players[event.seat].name = event.name

    def _objection(self, event: Event) -> str:
        seats = len(self.players)
        made = event.moves if isinstance(event, Played) else [event]
        if any(getattr(each, "seat", 0) >= seats for each in made):
            return f"the game has only {seats} seats"
        if isinstance(event, Comment) and event.move > len(self.moves):
            return f"there is no move {event.move}"
        if isinstance(event, Played):
            lists = [move.told for move in event.moves]
            results = [event.ending.rewards, event.ending.scores] if event.ending else []
            if any(each is not None and len(each) != seats for each in [*lists, *results]):
                return f"a list must have an entry for each of the {seats} seats"
        return ""


def new_game(folder: Path, opening: Opening) -> SavedGame:
    """Its file has the next number that is free, though other servers share the folder."""
    taken = [int(path.stem) for path in saved_in(folder) if path.stem.isdecimal()]
    folder.mkdir(parents=True, exist_ok=True)
    for number in count(max(taken, default=0) + 1):
        path = folder / f"{number:04}{SUFFIX}"
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(_line(opening))
        except FileExistsError:
            continue
        break
    return SavedGame(path, opening)


def saved_in(folder: Path) -> list[Path]:
    """The oldest first."""
    return sorted(folder.glob(f"[!.]*{SUFFIX}"), key=lambda path: (len(path.name), path.name))


def read_saved_game(path: Path) -> SavedGame:
    first, *others = _whole_lines(path) or [""]
    saved = SavedGame(path, _opening(first, path))
    for number, line in enumerate(others, 2):
        if not line.strip():
            continue
        try:
            event = EVENT.validate_json(line)
        except ValidationError as error:
            raise InputError(f"{path}, line {number}: {_cause(error)}") from None
        if objection := saved._objection(event):
            raise InputError(f"{path}, line {number}: {objection}")
        saved._apply(event)
    return saved


def _opening(line: str, path: Path) -> Opening:
    if not _is_json(line) or '"playspace_game"' not in line:
        raise InputError(f"{path} is not a game that `playspace table` saved")
    try:
        opening = Opening.model_validate_json(line)
    except ValidationError as error:
        raise InputError(f"{path}, line 1: {_cause(error)}") from None
    if opening.playspace_game > FORMAT:
        raise InputError(f"{path} was saved by a later playspace; upgrade to read it")
    return opening


def _whole_lines(path: Path) -> list[str]:
    """Without a last one that a crash cut short."""
    *lines, last = read_text(path).lstrip("\n").split("\n")
    return [*lines, last] if _is_json(last) else lines


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _line(model: BaseModel) -> str:
    return model.model_dump_json() + "\n"


def _cause(error: ValidationError) -> str:
    first = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"]]))
