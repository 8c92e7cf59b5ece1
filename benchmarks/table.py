"""How soon `playspace table` answers a move, with twenty games going against the expert.

Each person is a thread that does as the page does: it waits for news, thinks, and moves at random.
An answer is timed from sending the move to having read the new position.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from urllib.parse import urlsplit

import numpy as np

GAMES = ["love_letter", "sushi_go", "connect_four", "dominion"]
TABLES, SECONDS = 20, 30
THINKING = 2.0  # A person's mean, in seconds.
EXPERT = "expert:0.1"


class Person:
    def __init__(self, link: str, seed: int) -> None:
        address = urlsplit(link)
        self.connection, self.path = HTTPConnection(address.netloc), address.path
        self.rng = random.Random(seed)

    def ask(self, what: str, body: dict | None = None) -> dict:
        method, data = ("POST", json.dumps(body).encode()) if body else ("GET", None)
        self.connection.close()  # The server drops one that has been idle.
        self.connection.request(
            method, f"{self.path}/{what}", data, {"Content-Type": "application/json"}
        )
        response = self.connection.getresponse()
        answer = json.load(response)
        assert response.status == 200, answer
        return answer

    def wait_for_expert(self) -> None:
        message = self.ask("view")
        while message["preparing"]:
            message = self.ask(f"view?after={message['version']}")

    def play(self) -> tuple[list[float], list[float]]:
        """The seconds to each answer, and to the next position in which they can move."""
        answers, turns, end = [], [], time.monotonic() + SECONDS
        message = self.ask("view")
        while time.monotonic() < end:
            time.sleep(self.rng.uniform(0, 2 * THINKING))
            if message["is_over"]:
                message = self.own_turn(self.ask("next_game", {"stamp": message["stamp"]}))
                continue
            move, start = self.rng.choice(message["moves"]), time.perf_counter()
            message = self.ask("move", {"stamp": message["stamp"], "choice": move["choice"]})
            answers.append(time.perf_counter() - start)
            message = self.own_turn(message)
            turns.append(time.perf_counter() - start)
        return answers, turns

    def own_turn(self, message: dict) -> dict:
        while not message["moves"] and not message["is_over"]:
            message = self.ask(f"view?after={message['version']}")
        return message


def measure(game: str, is_cold: bool = False) -> None:
    """A cold table has an empty cache, so it compiles and trains while the people play."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "playspace", "table", game, "--agents", f"me,{EXPERT}"]
        command += ["--tables", str(TABLES), "--seed", "1", "--fixed-seats", "--out", folder]
        cache = {"PLAYSPACE_CACHE": f"{folder}/cache"} if is_cold else {}
        server = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env=os.environ | cache,
        )
        try:
            people = [Person(server.stdout.readline().strip(), seed) for seed in range(TABLES)]
            if not is_cold:
                people[0].wait_for_expert()
            with ThreadPoolExecutor(TABLES) as pool:
                answers, turns = map(
                    np.concatenate, zip(*pool.map(Person.play, people), strict=True)
                )
        finally:
            server.kill()
    median, most, slowest = 1000 * np.percentile(answers, [50, 95, 100])
    name = f"{game}, cold" if is_cold else game
    print(
        f"{name}: {len(answers)} moves, answered in {median:.0f} ms at the median, "
        f"{most:.0f} ms for 95% and {slowest:.0f} ms at worst; "
        f"with the expert's replies, {1000 * np.median(turns):.0f} ms at the median",
        flush=True,
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or GAMES:
        measure(name)
    measure(GAMES[0], is_cold=True)
