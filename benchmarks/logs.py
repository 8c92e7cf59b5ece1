"""The time and memory of a log of 1,000,000 rows, beside the release."""

import random
from pathlib import Path

from release import RELEASE, both_sides

GAMES, MOVES, PEOPLE = 25_000, 40, 200
READ = """
from pathlib import Path
from playspace.{} import read_log
read_log(Path("log.csv"))
"""


def write_log(path: Path) -> None:
    rng = random.Random(1)
    with path.open("w") as file:
        file.write("game,turn,player,action,subject,score,result,level\n")
        for game in range(GAMES):
            people, winner, scores = rng.sample(range(PEOPLE), 2), rng.randrange(2), [0, 0]
            for move in range(MOVES):
                seat = move % 2
                scores[seat] += rng.randrange(5)
                action = f"{rng.choice(['play', 'attack', 'pass', 'draw'])},card{rng.randrange(20)}"
                result = "" if move < MOVES - 2 else "win" if seat == winner else "loss"
                level = "novice" if people[seat] % 2 else "expert"
                who = f"{game},{move + 1},Guest {people[seat]}"
                file.write(f"{who},{action},{scores[seat]},{result},{level}\n")


def main() -> None:
    analyze = ["-m", "playspace", "analyze", "log.csv"]
    work = {
        "reading": [["-c", READ.format(x)] for x in ("inputs.logs.reading", "analysis.logs")],
        "all of analyze": [analyze, analyze],
    }
    print(f"{'':16}{'seconds':>9}{RELEASE:>9}{'ratio':>7}{'peak MB':>9}{RELEASE:>9}")
    with both_sides() as sides:
        for side in sides:
            write_log(side.folder / "log.csv")
        for what, commands in work.items():
            ours, theirs = (side.python(*x) for side, x in zip(sides, commands, strict=True))
            times = f"{ours.seconds:9.1f}{theirs.seconds:9.1f}{ours.seconds / theirs.seconds:7.2f}"
            print(f"{what:16}{times}{ours.megabytes:9.0f}{theirs.megabytes:9.0f}")


if __name__ == "__main__":
    main()
