"""Playtests of card sets made from seeds: is a planted card found, and only it?"""

import argparse
import sys
import time
from contextlib import chdir
from dataclasses import astuple, dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from card_sets import CardSet, card_set
from scipy.stats import binom

from playspace.analysis.metrics.cost_curves import STRAY
from playspace.pipeline.runner import running
from playspace.studies.recipes.playtesting.examination import Request, examine

LEAST_FOUND = 0.9


@dataclass
class Score:
    found: int = 0
    others: int = 0  # Cards that were named beside a planted one.
    alarms: int = 0


def named_as_strong(
    cards: CardSet, seed: int, given: argparse.Namespace, earlier: CardSet | None = None
) -> set[str]:
    """Print one playtest's verdict, and give the cards that it names. Remedies are left out."""
    start = time.perf_counter()
    pairs = zip((earlier or cards).rows, cards.rows, strict=True)
    edit = {f"cards.{old['name']}.cost": old["cost"] for old, new in pairs if old != new}
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        running(cards.game, cores=given.cores) as runner,
    ):
        design = runner.subject.design({"cards": str(cards.write(Path("cards.csv")))})
        request = Request(given.minutes, earlier=edit)
        examined = runner.follow(examine(runner.subject, design, request))
    said = [found for found in examined.outcome.findings if found.kind == "strong_action"]
    verdicts = "; ".join(f"{x.severity} {', '.join(x.about)}".strip() for x in said)
    title = f"{cards.game.stem}, seed {seed}, {cards.planted or 'nothing'} planted"
    title += ", warm" if earlier else ""
    print(f"{title}: {verdicts} ({time.perf_counter() - start:.0f} s)", flush=True)
    return {name.partition(" ")[2] for x in said if x.severity == "problem" for name in x.about}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs="+", type=int, default=[*range(21, 31)], metavar="N")
    parser.add_argument("--size", type=int, default=30, help="cards in a set, up to 300")
    parser.add_argument("--minutes", type=float, default=0.5, help="of each playtest")
    parser.add_argument("--cores", type=int)
    given = parser.parse_args()
    scores = {"From nothing": Score(), "From a warm start, after that one edit": Score()}
    for seed in given.seeds:
        planted, fair = (card_set(seed, is_planted, given.size) for is_planted in (True, False))
        for score, earlier in zip(scores.values(), ([None, None], [fair, planted]), strict=True):
            named = named_as_strong(planted, seed, given, earlier[0])
            score.found += planted.planted in named
            score.others += len(named - {planted.planted})
            score.alarms += bool(named_as_strong(fair, seed, given, earlier[1]))
    games = len(given.seeds)
    for title, (found, others, alarms) in ((k, astuple(x)) for k, x in scores.items()):
        print(f"\n{title}, the planted card was found in {found} of {games}.")
        print(f"{others} others were named. With none planted, {alarms} raised an alarm.")
    most = binom.ppf(0.95, games, STRAY)
    return int(any(x.found < LEAST_FOUND * games or x.alarms > most for x in scores.values()))


if __name__ == "__main__":
    sys.exit(main())
