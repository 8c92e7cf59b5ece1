"""Playtests of card sets made from seeds: is a planted card found, and only it?"""

import argparse
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from card_sets import CardSet, card_set
from scipy.stats import binom

from playspace.analysis.metrics.cost_curves import STRAY
from playspace.pipeline.runner import running
from playspace.studies.recipes.playtesting.examination import Request, examine

LEAST_FOUND = 0.9


def named_as_strong(cards: CardSet, seed: int, given: argparse.Namespace) -> set[str]:
    """Print one playtest's verdict, and give the cards that it names. Remedies are left out."""
    start = time.perf_counter()
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        running(cards.game, cores=given.cores) as runner,
    ):
        design = runner.subject.design({"cards": str(cards.write(Path("cards.csv")))})
        examined = runner.follow(examine(runner.subject, design, Request(given.minutes)))
    said = [found for found in examined.outcome.findings if found.kind == "strong_action"]
    verdicts = "; ".join(f"{x.severity} {', '.join(x.about)}".strip() for x in said)
    title = f"{cards.game.stem}, seed {seed}, {cards.planted or 'nothing'} planted"
    print(f"{title}: {verdicts} ({time.perf_counter() - start:.0f} s)", flush=True)
    return {name.partition(" ")[2] for x in said if x.severity == "problem" for name in x.about}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs="+", type=int, default=[*range(21, 31)], metavar="N")
    parser.add_argument("--size", type=int, default=30, help="cards in a set, up to 300")
    parser.add_argument("--minutes", type=float, default=0.5, help="of each playtest")
    parser.add_argument("--cores", type=int)
    given, found, others, alarms = parser.parse_args(), 0, 0, 0
    for seed in given.seeds:
        cards = card_set(seed, True, given.size)
        named = named_as_strong(cards, seed, given)
        found, others = found + (cards.planted in named), others + len(named - {cards.planted})
        alarms += bool(named_as_strong(card_set(seed, False, given.size), seed, given))
    games = len(given.seeds)
    print(f"\nThe planted card was found in {found} of {games}, with {others} others named.")
    print(f"With none planted, {alarms} of {games} raised an alarm.")
    return int(found < LEAST_FOUND * games or alarms > binom.ppf(0.95, games, STRAY))


if __name__ == "__main__":
    sys.exit(main())
