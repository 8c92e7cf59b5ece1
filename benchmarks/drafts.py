"""First drafts in ordinary Python, beside the same games rewritten with numbers and piles.

The two take turns on one core, and the quickest turn of each counts.
"""

import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playspace.agents import line_up
from playspace.engine.design import Design
from playspace.engine.game import Game
from playspace.engine.play.match import Match

ROOT = Path(__file__).parent.parent
GAMES = {"Dominion": "dominion", "King of Tokyo": "tokyo"}
AGENTS = {"random": 2000, "mcts:20": 6}  # With the games in a turn.
TURNS = 9


def ready(file: Path, agent: str) -> tuple[Match, float]:
    """A match, and the CPU seconds that it took to compile."""
    start = time.process_time()
    design = Design(Game.load(file))
    match = Match(design, line_up(design, [agent] * design.players), seed=1)
    match.finals(range(1))
    return match, time.process_time() - start


def moves_a_second(match: Match, games: int) -> float:
    """With those that a search only tries."""
    steps, start = match.steps, time.process_time()
    list(match.play(range(games), record=False))
    return (match.steps - steps) / (time.process_time() - start)


def main() -> None:
    print(f"{'moves a second':24}{'draft':>12}{'rewrite':>12}{'ratio':>7}  seconds to compile")
    for title, name in GAMES.items():
        files = (
            ROOT / f"tests/engine/drafts/{name}_natural.py",
            ROOT / f"benchmarks/games/{name}.py",
        )
        for agent, games in AGENTS.items():
            matches, seconds = zip(*(ready(file, agent) for file in files), strict=True)
            turns = [[moves_a_second(each, games) for each in matches] for _ in range(TURNS)]
            draft, rewrite = map(max, zip(*turns, strict=True))
            rates = f"{draft:12,.0f}{rewrite:12,.0f}{draft / rewrite:7.2f}"
            print(f"{title:15}{agent:9}{rates}  {seconds[0]:.1f} and {seconds[1]:.1f}")


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["PLAYSPACE_CACHE"]:
        main()
