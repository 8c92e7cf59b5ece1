"""A playtest of Dominion from an empty cache, and then one after each of three edits to a card."""

import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from release import ROOT, Side, Usage

EDITS = {
    "Witch costs 6": ("Witch,Action-Attack,5", "Witch,Action-Attack,6"),
    "Smithy costs 3": ("Smithy,Action,4", "Smithy,Action,3"),
    "Militia gives 3 coins": ("Militia,Action-Attack,4,2", "Militia,Action-Attack,4,3"),
}
COMMAND = ("playtest", "dominion.py", "--json")
TARGET = 1 / 3


def show(title: str, playtest: Usage, first: Usage) -> None:
    """A problem makes a playtest longer, since remedies are then tried."""
    findings = json.loads(playtest.printed)["findings"]
    problems = sum(found["severity"] == "problem" for found in findings)
    times = f"{playtest.seconds:8.0f}{playtest.cpu_seconds:8.0f}"
    print(f"{title:24}{times}{playtest.seconds / first.seconds:7.2f}{problems:10}", flush=True)


def main() -> None:
    print(f"{'A playtest of Dominion':24}{'wall s':>8}{'CPU s':>8}{'ratio':>7}{'problems':>10}")
    with TemporaryDirectory() as folder:
        side, cards = Side(ROOT, Path(folder)), Path(folder, "dominion.csv")
        for name in ("dominion.py", cards.name):
            shutil.copy(ROOT / "benchmarks/games" / name, folder)
        unedited, first = cards.read_text(), side.playspace(*COMMAND)
        show("The first", first, first)
        for title, edit in EDITS.items():
            cards.write_text(unedited.replace(*edit))
            show(title, side.playspace(*COMMAND), first)
    print(f"The target is a ratio of {TARGET:.2f}.")


if __name__ == "__main__":
    main()
