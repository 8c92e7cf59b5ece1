"""Every placement of the whole word list, in the positions of full games, on one core."""

import time
from collections.abc import Iterator

from playspace.engine.compiler.matches.listing import Lister
from playspace.engine.design import Design
from playspace.engine.language.chance import Chance
from playspace.engine.language.state import BaseState, copy_of
from playspace.engine.play import turns
from playspace.games import find_game
from playspace.games.scrabble.state import BLANK

GAMES, REPEATS = 200, 5
QUOTED = 3400, 4000  # Positions a second by the fastest C engine, which is not run.


def positions(design: Design, lister: Lister) -> Iterator[BaseState]:
    """Each player makes the play that scores most."""
    rules, found, points = design.rules, lister.game.kept["found"], lister.game.kept["points"]
    for number in range(GAMES):
        s, rng = design.blank(), Chance(number)
        turns.begin(rules, s, rng)
        while not s.over:
            yield copy_of(s)
            lister.count(s)
            best = 1 + points[1 : 1 + points[0]].argmax() if points[0] else 0
            turns.step(rules, s, int(found[best]) if best else rules.random_move(s, rng), rng)


def main() -> None:
    design = Design(find_game("scrabble"), {"vocabulary": "all", "placements": "all", "target": 0})
    lister = Lister(design)
    game, every = lister.game, list(positions(design, lister))
    print(f"{'Scrabble':22}{'positions':>12}{'moves each':>12}{'a second':>12}")
    for name, blanks in (("no blank", {0}), ("one blank", {1}), ("two", {2}), ("all", {0, 1, 2})):
        chosen = [s for s in every if s.open_rack[s.player].count(BLANK) in blanks]
        states = game.states(len(chosen), chosen)
        rows = [
            states.address + row * states.records.itemsize for row in range(len(chosen))
        ] * REPEATS
        start = time.process_time()
        moves = sum(game.call(lister.address, game, row) for row in rows)
        speed = len(rows) / (time.process_time() - start)
        print(f"{name:22}{len(chosen):12,}{moves / len(rows):12,.0f}{speed:12,.0f}")
    low, high = QUOTED
    print(f"That is {speed / high:.1f} to {speed / low:.1f} times the quoted {low:,} to {high:,}.")


if __name__ == "__main__":
    main()
