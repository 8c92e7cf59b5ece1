"""How well `expert` plays at the default effort. Names of games choose some of the rows."""

import os
import resource
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import pandas as pd

from playspace.agents import find_agent
from playspace.agents.training.store import SUFFIX
from playspace.engine.agent import Agent
from playspace.engine.design import Design
from playspace.files import cache_folder
from playspace.games import find_game
from playspace.studies.subjects import Subject

FOLDER = Path(__file__).parent / "games"
ALONE, EQUAL_TIME, ITSELF = "alone", "mcts at equal time", "the known value"
SEED = 1


class Row(NamedTuple):
    game: str
    against: str
    target: float | None  # The least reward or score, or the first seat's known reward.
    games: int


ROWS = [
    Row("dominion.py", "witchmoney.py", 0.75, 1000),
    Row("tokyo.py", "smasher.py", 0.60, 2000),
    Row("../../examples/orchard.py", "bot", 0.85, 10_000),
    Row("ticket_to_ride", "dha", 0.80, 1000),
    Row("cardonomicon", "mcts:2500", 0.60, 600),
    Row("connect_four", EQUAL_TIME, 0.60, 1000),
    Row("hex.py", EQUAL_TIME, 0.85, 1000),
    Row("yahtzee.py", ALONE, 220, 1000),
    Row("pig", ITSELF, 0.5306, 400_000),
    Row("nim.py", ITSELF, 1.0, 10_000),
    Row("ttt.py", ITSELF, 0.5, 10_000),
    Row("rps.py", ITSELF, 0.5, 400_000),
    Row("kuhn.py", ITSELF, 0.5 - 1 / 72, 400_000),
    Row("liars.py", ITSELF, 0.486, 400_000),
    Row("whist.py", "bot", None, 2000),
    Row("four_piles.py", ALONE, None, 400),
    Row("scrabble", "mcts:50", None, 400),
]


def played(design: Design, agents: Sequence[Agent], games: int) -> pd.DataFrame:
    subject, rotate = Subject(design.game), len({agent.name for agent in agents}) > 1
    batches = subject.play(subject.match(design, agents, SEED, rotate), range(games), 0)
    return pd.concat(batch["games"].to_pandas() for batch in batches)


def seconds_a_move(design: Design, agent: Agent, games: int = 20) -> float:
    """Against itself, on one core."""
    match = Subject(design.game).match(design, [agent], SEED, rotate=False)
    match.finals(range(1))
    start = time.process_time()
    moves = sum(s.turn for s in match.finals(range(games)))
    return (time.process_time() - start) / moves


def equal_search(design: Design, seconds: float) -> Agent:
    rollouts = 1000
    for _ in range(3):
        taken = seconds_a_move(design, find_agent(design.game, f"mcts:{rollouts}"), 40)
        rollouts = max(1, round(rollouts * seconds / taken))
    return find_agent(design.game, f"mcts:{rollouts}")


def measure(row: Row) -> str:
    design = Design(find_game(row.game, FOLDER))
    subject = Subject(design.game)
    subject.check(design, SEED)
    start = time.process_time()
    (expert,) = subject.trained(design, [find_agent(design.game, "expert")])
    training, move = time.process_time() - start, seconds_a_move(design, expert, 40)
    against, megabytes = row.against, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3
    if row.against in (ALONE, ITSELF):
        games = played(design, [expert], row.games).query("seat == 0")
        values = (games.score if row.against == ALONE else games.reward).to_numpy()
        if design.game.has_bot and row.against == ALONE:
            by_bot = played(design, [find_agent(design.game, "bot")], 4000).score.mean()
            against += f"; its bot {by_bot:.1f}"
    else:
        is_timed = row.against == EQUAL_TIME
        rival = equal_search(design, move) if is_timed else find_agent(design.game, against, FOLDER)
        games = played(design, [expert, rival] * (design.players // 2), row.games)
        values = games.query("entrant == 0").groupby("deal").reward.mean().to_numpy()
        against = f"{rival.name}, equal time" if is_timed else against
    mean, margin = values.mean(), 1.96 * values.std(ddof=1) / np.sqrt(len(values))
    form = "{:.1f}" if row.against == ALONE else "{:.2%}" if row.against == ITSELF else "{:.1%}"
    result, target = f"{form.format(mean)} ± {form.format(margin)}", ""
    if row.target is not None:
        is_met = abs(mean - row.target) <= 0.005 if row.against == ITSELF else mean >= row.target
        target = f"{form.format(row.target)} {'met' if is_met else 'MISSED'}"
    cells = f"{Path(row.game).name:16}{against:24}{result:>16}{target:>14}"
    return (
        f"{cells}{training:8.0f}{megabytes:8.0f}{1000 * move:11.2f}  {expert.training['plays_as']}"
    )


def main() -> None:
    """Each row has a process of its own, whose memory is then that of one training."""
    wanted = [row for row in ROWS if Path(row.game).stem in sys.argv[1:]] or ROWS
    results = f"{'expert in':16}{'against':24}{'scores':>16}{'target':>14}"
    print(f"{results}{'CPU s':>8}{'MB':>8}{'ms a move':>11}  plays as", flush=True)
    with TemporaryDirectory() as folder:  # Compiled code is kept, but every expert is trained anew.
        for entry in cache_folder().glob("*"):
            if SUFFIX not in entry.name:
                Path(folder, entry.name).symlink_to(entry)
        os.environ["PLAYSPACE_CACHE"] = folder
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
            for line in pool.map(measure, wanted):
                print(line, flush=True)


if __name__ == "__main__":
    main()
