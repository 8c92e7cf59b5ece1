"""Does `analyze` put people on the right rung? Agents of the ladder sit in for the people."""

import json
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from playspace import Chance
from playspace.inputs.saved_games import Opening, Player, new_game
from playspace.limits import USUAL_MINUTES
from playspace.studies.recipes.playtesting.ladder import ladder_of
from playspace.studies.recipes.playtesting.sizing import Budget
from playspace.studies.subjects import Subject
from playspace.table.course import Moment
from playspace.table.editions import Origin, keep_copy, present_edition
from playspace.table.games import LiveGame
from playspace.table.opponents.minds import Mind, courses_of

EXPERT, GAMES = "expert:0.1", 20  # Of each person.
CASES = ["connect_four", "love_letter", "sushi_go"]


class OwnLuck(Moment):
    """Otherwise an agent would make the very moves that it later makes on the ladder."""

    def chance(self, purpose: str) -> Chance:
        return super().chance(f"{purpose} as a person")


def play(game: str, folder: Path) -> list[str]:
    """Each person is named for the agent that moves for them, and meets the expert."""
    edition = present_edition(Origin(game, ""), [])
    design, subject = edition.design, Subject(edition.design.game)
    keep_copy(edition, folder)
    people = [x.name for x in ladder_of(subject, design, [], Budget(USUAL_MINUTES))] + [EXPERT]
    minds = {x: Mind(design, *subject.trained(design, [subject.agent(x)])) for x in people}
    course_at = courses_of(design)
    for number in range(GAMES * len(people)):
        person, seat = people[number // GAMES], number % 2
        players = [Player(name=EXPERT, is_agent=True, entrant=1)]
        players.insert(seat, Player(name=f"as {person}", is_agent=False, entrant=0))
        about = {"game": game, "design": "", "rules": edition.key, "table": "", "started": ""}
        opening = Opening(**about, number=number, seed=number, players=players)
        live = LiveGame(edition, new_game(folder, opening))
        while live.choosing:
            moment = live.moment(live.choosing[0])
            mind = minds[person if moment.seat == seat else EXPERT]
            live.pick(moment.seat, mind.choose(course_at(moment), OwnLuck(*moment)))
    return people


def report(game: str, people: list[str]) -> None:
    command = [sys.executable, "-m", "playspace", "analyze", "played", "--by", "player", "--json"]
    estimates = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)[
        "estimates"
    ]
    for person in people:
        own = [x for x in estimates if x["keys"].get("agent") == f"as {person}"]
        gaps = {x["keys"]["rung"]: x for x in own if x["metric"] == "rung_gap"}
        nearest = min(gaps, key=lambda rung: abs(gaps[rung]["value"]))
        alike = [rung for rung, gap in gaps.items() if gap["low"] <= 0 <= gap["high"]]
        print(f"{game}, {person}: nearest to {nearest}; not told from {', '.join(alike) or 'any'}")


if __name__ == "__main__":
    for name in sys.argv[1:] or CASES:
        with TemporaryDirectory() as scratch, chdir(scratch):
            report(name, play(name, Path("played")))
