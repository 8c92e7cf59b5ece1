"""Games of Ticket to Ride between the paper's two agents, on one core."""

import time

from playspace.agents import line_up
from playspace.engine.design import Design
from playspace.engine.play.match import Match
from playspace.games import find_game

GAMES = 10_000
QUOTED_SECONDS = 0.76  # For one game on usa. The authors' engine needs Python 2, so it is not run.


def main() -> None:
    design = Design(find_game("ticket_to_ride"))
    match = Match(design, line_up(design, ["dha", "rfa"]), seed=1)
    list(match.play(range(2), record=False))  # It compiles.
    start = time.process_time()
    list(match.play(range(GAMES), record=False))
    seconds = (time.process_time() - start) / GAMES
    print(f"{'Ticket to Ride':22}{'quoted':>12}{'playspace':>12}{'ratio':>8}")
    ratio = QUOTED_SECONDS / seconds
    print(f"{'CPU seconds a game':22}{QUOTED_SECONDS:12}{seconds:12.6f}{ratio:8.0f}")


if __name__ == "__main__":
    main()
