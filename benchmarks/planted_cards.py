"""Default playtests of card sets made from seeds: is a planted card found, and only it?"""

import argparse
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from card_sets import card_set

import playspace

LEAST_FOUND, MOST_ALARMS = 0.9, 0.05


def named_as_strong(seed: int, is_planted: bool, size: int, cores: int | None) -> list[str]:
    """Print one playtest's result, and give the cards that it calls too strong."""
    cards, start = card_set(seed, is_planted, size), time.perf_counter()
    with TemporaryDirectory() as folder, chdir(folder):
        design = {"cards": str(cards.write(Path("cards.csv")))}
        said = playspace.playtest(cards.game, design, cores=cores)
    strong = said[said.kind == "strong_action"]
    named = [
        x.partition(" ")[2] for about in strong.about[strong.severity == "problem"] for x in about
    ]
    verdicts = "; ".join(f"{x.severity} {', '.join(x.about)}".strip() for x in strong.itertuples())
    seconds, planted = time.perf_counter() - start, cards.planted or "nothing"
    print(
        f"{cards.game.stem}, seed {seed}, {planted} planted: {verdicts} ({seconds:.0f} s)",
        flush=True,
    )
    return named


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs="+", type=int, default=[*range(1, 11)], metavar="N")
    parser.add_argument("--size", type=int, default=30, help="cards in a set, up to 300")
    parser.add_argument("--cores", type=int)
    given, found, others, alarms = parser.parse_args(), 0, 0, 0
    for seed in given.seeds:
        planted = card_set(seed, True, given.size).planted
        named = named_as_strong(seed, True, given.size, given.cores)
        found, others = found + (planted in named), others + len({*named} - {planted})
        alarms += bool(named_as_strong(seed, False, given.size, given.cores))
    games = len(given.seeds)
    print(f"\nThe planted card was found in {found} of {games}, with {others} others named.")
    print(f"With none planted, {alarms} of {games} raised an alarm.")
    return int(found < LEAST_FOUND * games or alarms > MOST_ALARMS * games)


if __name__ == "__main__":
    sys.exit(main())
