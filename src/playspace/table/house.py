"""What the tables of one server share: the line-up, the editions and their benches, the folder."""

import secrets
import shlex
import threading
import time
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from ..agents import seated
from ..engine.language.chance import streams
from ..errors import Advice, InputError
from ..inputs.saved_games import Opening, Player, SavedGame, new_game, read_saved_game, saved_in
from ..studies.line_ups import agents_of
from ..studies.subjects import Subject
from .course import Course
from .editions import Edition, Origin, copied_edition, keep_copy, present_edition
from .faults import guarded
from .games import LiveGame
from .opponents.bench import LOADING, Progress
from .opponents.bench_process import BenchProcess

ME = "me"
POLLING_SECONDS = 0.25  # Of a bench, for its progress.


@dataclass(frozen=True)
class Setup:
    origin: Origin
    agents: str | None  # As the user gave them.
    folder: Path | None
    seed: int | None
    rotate: bool


class House:
    def __init__(self, setup: Setup) -> None:
        """It raises InputError for a game or a line-up that cannot be played."""
        self.setup, self.origin = setup, setup.origin
        self.line_up = _line_up(setup)
        self.agents = [name for name in dict.fromkeys(self.line_up) if name != ME]
        self.edition = present_edition(self.origin, self.agents)
        self.folder = setup.folder or Path("played", self.edition.design.game.name)
        self.benches: dict[str, BenchProcess] = {}  # By edition.
        self.progress: dict[str, Progress] = {}
        self.listeners: list[Callable[[], None]] = []  # Each is told when `progress` changes.
        self._games: Counter[str] = Counter()  # That are on a table, by edition.
        self._lock = threading.RLock()

    def deal(self, table: str, number: int, names: list[str]) -> LiveGame:
        """A new game, by the files as they are now. `names` are in the order of the line-up."""
        with self._lock:
            if not self.edition.is_current:
                self.edition = self._checked(present_edition(self.origin, self.agents))
            edition, seats = self.edition, range(len(names))
            entrants = [(seat - number * self.setup.rotate) % len(seats) for seat in seats]
            opening = Opening(
                game=edition.design.game.name,
                design=self.origin.design,
                rules=edition.key,
                table=table,
                number=number,
                seed=self._seed(table, number),
                players=[
                    Player(name=names[x], is_agent=self.line_up[x] != ME, entrant=x)
                    for x in entrants
                ],
                started=datetime.now().astimezone().isoformat(timespec="seconds"),
            )
            with guarded(edition.design):
                Course(edition.design, opening.seed)  # A fault in `start` leaves no file.
            keep_copy(edition, self.folder)
            return self._seated(LiveGame(edition, new_game(self.folder, opening)))

    def last_games(self, tables: list[str]) -> dict[str, SavedGame]:
        found: dict[str, SavedGame] = {}
        for path in reversed(saved_in(self.folder)):
            try:
                saved = read_saved_game(path)
            except InputError as error:
                warnings.warn(f"{error}; the file is left as it is", Advice, 1)
                continue
            if saved.opening.table in tables:
                found.setdefault(saved.opening.table, saved)
            if len(found) == len(tables):
                break
        return found

    def resume(self, saved: SavedGame) -> LiveGame | None:
        """Unless nobody had moved, and the rules have changed since."""
        key = saved.opening.rules
        if key != self.edition.key and (saved.ending or not saved.has_persons_move):
            return None
        try:
            edition = self.edition if key == self.edition.key else copied_edition(self.folder, key)
            saved.mend()
            return self._seated(LiveGame(edition, saved))
        except InputError as error:
            warnings.warn(f"{saved.path} is kept, but cannot be played on: {error}", Advice, 1)
            return None

    def clear_away(self, game: LiveGame) -> None:
        with self._lock:
            self._games[key := game.edition.key] -= 1
            if not self._games[key]:
                self.benches.pop(key).close()

    def close(self) -> None:
        for bench in self.benches.values():
            bench.close()

    def command(self, verb: str, *words: object) -> str:
        game, settings = self.origin.game, shlex.split(self.origin.design)
        return shlex.join(["playspace", verb, game, *settings, *map(str, words)])

    def _seated(self, game: LiveGame) -> LiveGame:
        key = game.edition.key
        self._games[key] += 1
        if key not in self.benches:
            self.benches[key] = BenchProcess(game.edition, self.agents, self.folder)
            self.progress[key] = Progress(LOADING)
            threading.Thread(target=self._poll, args=(key, self.benches[key]), daemon=True).start()
        return game

    def _poll(self, key: str, bench: BenchProcess) -> None:
        while self.benches.get(key) is bench:
            with suppress(InputError):  # A table that asks for a move is told of it.
                if (progress := bench.progress()) != self.progress[key]:
                    self.progress[key] = progress
                    for listener in self.listeners:
                        listener()
            time.sleep(POLLING_SECONDS)

    def _checked(self, edition: Edition) -> Edition:
        if (players := edition.design.players) != len(self.line_up):
            raise InputError(f"the game now has players={players}; start the table again")
        return edition

    def _seed(self, table: str, number: int) -> int:
        if self.setup.seed is None:
            return secrets.randbits(64)
        return int(streams(self.setup.seed, f"table {table.rpartition('-')[2]}", [number])[0])


def _line_up(setup: Setup) -> list[str]:
    """A name for each seat. A skill becomes the agent that it stands for."""
    design = setup.origin.load()
    given = setup.agents or ",".join([ME, *["expert"] * (design.players - 1)])
    names = [name.strip() for name in given.split(",")]
    if ME not in names:
        raise InputError(f"--agents needs a {ME} for each person, as in {ME},expert")
    names = seated(design, names)
    others = [name for name in names if name != ME]
    agents = iter(agents_of(Subject(design.game), design, others))
    return [x if x == ME else next(agents).name for x in names]
