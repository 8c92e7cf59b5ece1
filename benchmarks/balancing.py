"""Does `balance` even out Tokyo's monsters, and undo a planted card, and how soon?"""

import argparse
import sys
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
from card_sets import DISCOUNT, FOLDER, card_set

import playspace

MONSTERS = ["Gigazaur", "Kraken", "Meka", "King", "Bunny"]
EVEN_ENOUGH, MOST_SECONDS = 0.05, 900
CHECKING_GAMES, CHECKER = 6000, "expert:0.4:77"  # No part of `balance` has its seed.


def balanced(game: Path, ranges: dict[str, str]) -> tuple[pd.DataFrame, float]:
    start = time.perf_counter()
    found = playspace.balance(game, ranges)
    seconds = time.perf_counter() - start
    print(f"{game.name}, in {seconds:.0f} s: {found.attrs['design']}")
    for each in found[found.severity == "problem"].itertuples():
        print(f"  {each.when}: {each.text}")
    return found, seconds


def monsters() -> bool:
    """The result is judged by another expert's games, with each tally made here."""
    game = FOLDER / "monsters.py"
    found, seconds = balanced(game, {name.lower(): "5..15" for name in MONSTERS})
    options: dict[str, Any] = {"agents": CHECKER, "games": CHECKING_GAMES, "seed": 77}
    games, events = (
        playspace.play(game, found.attrs["design"], table=name, **options)
        for name in ("games", "events")
    )
    rates = events[events.times > 0].merge(games).groupby("event").reward.mean()
    print("  checked:", ", ".join(f"{name} {rates[name]:.1%}" for name in MONSTERS), flush=True)
    return bool((rates - 0.5).abs().max() <= EVEN_ENOUGH) and seconds <= MOST_SECONDS


def planted(seed: int) -> bool:
    cards = card_set(seed, is_planted=True)
    ranges = {"cards": str(cards.write(Path("cards.csv"))), "cards.*.cost": f"-1..+{DISCOUNT + 1}"}
    found, seconds = balanced(cards.game, ranges)
    print(f"  planted: {cards.planted}, at {DISCOUNT} less than its price", flush=True)
    verdicts = found[(found.when == "after") & (found.kind == "strong_action")].severity
    print(f"  whether a card is too strong now: {', '.join(verdicts)}", flush=True)
    is_undone = f"cards.{cards.planted}.cost" in found.attrs["design"] and {*verdicts} == {"fine"}
    return is_undone and seconds <= MOST_SECONDS


def main() -> int:
    cases = {"monsters": monsters, "guilds": lambda: planted(21), "sorcerers": lambda: planted(22)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", help=f"any of {', '.join(cases)} (default: all)")
    passed = []
    for name in parser.parse_args().cases or cases:
        with TemporaryDirectory() as folder, chdir(folder):
            passed.append(cases[name]())
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
