"""Default playtests of games with known answers: is any verdict wrong, and how many are unsure?"""

import argparse
import sys
import time
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from known_answers import CASES, STATED, UNSURE, WRONG, Case, Finding

OUTCOMES = (STATED, UNSURE, WRONG)


def in_words(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in OUTCOMES)


def in_full(found: Finding) -> str:
    return f"{found.kind} ({found.severity}): {found.text}"


def measure(case: Case, seed: int) -> tuple[Counter[str], list[Finding]]:
    """Print one playtest's result. Return its outcomes, and the problems that no fact covers."""
    start = time.perf_counter()
    with TemporaryDirectory() as folder, chdir(folder):
        findings = case.playtest(seed)
    seconds = time.perf_counter() - start
    rulings = case.rulings(findings)
    counts = Counter(ruling.outcome for ruling in rulings)
    lines = [f"{case.name:16}seed {seed}: {in_words(counts)}, in {seconds:.0f} s"]
    for ruling in rulings:
        if ruling.outcome != STATED:
            lines.append(f"    {ruling.outcome.upper()}. The truth: {ruling.truth}")
            said = [in_full(found) for found in ruling.findings] or ["Nothing was said."]
            lines += [f"        {text}" for text in said]
    print("\n".join(lines), flush=True)
    return counts, case.uncovered(findings)


def table_row(name: str, truth: str, counts: Counter[str]) -> str:
    cells = [name, truth, *(str(counts[outcome]) for outcome in OUTCOMES)]
    return f"| {' | '.join(cells)} |"


def options() -> argparse.Namespace:
    names = sorted({Path(case.game).stem for case in CASES})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help=f"any of {', '.join(names)} (default: all)")
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3], metavar="N")
    given = parser.parse_args()
    if unknown := [name for name in given.games if name not in names]:
        parser.error(f"no answers are known for {', '.join(unknown)}")
    return given


def main() -> int:
    """The cache is kept, so only a game's first playtest pays for compiling and training."""
    given = options()
    cases = [case for case in CASES if Path(case.game).stem in given.games] or CASES
    totals, rows, uncovered = Counter(), [], []
    for case in cases:
        counts = Counter()
        for seed in given.seeds:
            outcomes, problems = measure(case, seed)
            counts += outcomes
            uncovered += [f"{case.name}, seed {seed}: {in_full(found)}" for found in problems]
        totals += counts
        rows.append(table_row(f"`{case.name}`", case.summary, counts))

    print("\nProblems that no fact covers:", *(uncovered or ["None."]), sep="\n")
    print("\n| Game | Truth | Facts stated | Unsure | Wrong |\n|---|---|---:|---:|---:|")
    print(*rows, table_row("All", "", totals), sep="\n")
    games, seeds = len({case.game for case in cases}), len(given.seeds)
    facts = seeds * sum(len(case.facts) for case in cases)
    print(f"\nGames: {games}. Seeds: {seeds}. Facts: {in_words(totals)}.")
    print(f"{totals[STATED] / facts:.0%} of the known facts are stated.")
    return 1 if totals[WRONG] else 0


if __name__ == "__main__":
    sys.exit(main())
