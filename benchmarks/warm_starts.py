"""A playtest of Dominion from an empty cache, and then another after one card's cost is edited."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from release import ROOT, Side

EDIT, TARGET = ("Witch,Action-Attack,5", "Witch,Action-Attack,6"), 1 / 3


def main() -> None:
    with TemporaryDirectory() as folder:
        side, cards = Side(ROOT, Path(folder)), Path(folder, "dominion.csv")
        for name in ("dominion.py", cards.name):
            shutil.copy(ROOT / "benchmarks/games" / name, folder)
        first = side.playspace("playtest", "dominion.py")
        cards.write_text(cards.read_text().replace(*EDIT))
        second = side.playspace("playtest", "dominion.py")
    print(f"{'A playtest of Dominion':24}{'first':>8}{'edited':>8}{'ratio':>7}{'target':>8}")
    for unit in ("seconds", "cpu_seconds"):
        before, after = getattr(first, unit), getattr(second, unit)
        print(f"{unit:24}{before:8.0f}{after:8.0f}{after / before:7.2f}{TARGET:8.2f}")


if __name__ == "__main__":
    main()
