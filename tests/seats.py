"""Sit at `playspace table`: as a page does, or with no server at all."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from playspace.table.editions import Origin
from playspace.table.games import Stamp
from playspace.table.house import House, Setup
from playspace.table.messages import message_for
from playspace.table.tables import Table

TUSSLE = (Path(__file__).parents[1] / "docs" / "games.md").read_text().split("```")[1][6:]


@contextmanager
def served(folder, *words, people=1):
    """The command's links. It is killed at the end, as a crash would."""
    command = [Path(sys.executable).with_name("playspace"), "table", *map(str, words)]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
    try:
        yield [server.stdout.readline().strip() for _ in range(people)]
    finally:
        server.kill()
        server.wait()


class Client:
    """`heard` has all that the server has sent it."""

    def __init__(self, link):
        self.link, self.heard = link, []

    def send(self, what, body=None, **headers):
        address = urlsplit(self.link)
        connection = HTTPConnection(address.netloc, timeout=60)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"} | headers
        connection.request("POST" if data else "GET", f"{address.path}{what}", data, headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        self.heard.append(f"{response.getheaders()}\n{text}")
        is_json = response.getheader("content-type") == "application/json"
        return response.status, json.loads(text) if is_json else text

    def view(self, until=lambda message: message["moves"] or message["is_over"]):
        message, deadline = self.send("/view")[1], time.monotonic() + 600
        while not until(message):
            assert time.monotonic() < deadline, message
            message = self.send(f"/view?after={message['version']}")[1]
        return message

    def do(self, what, **body):
        stamp = self.send("/view")[1]["stamp"]
        status, answer = self.send(f"/{what}", {"stamp": stamp, **body})
        assert status == 200, answer
        return answer


def laid(game, design="", agents="me", seed=1):
    """A table in this process. It goes on with any game that its folder holds."""
    house = House(Setup(Origin(str(game), design), agents, None, seed, rotate=True))
    return Table(house, "table-0", 1, house.last_games(["table-0"]).get("table-0"))


def seen(table, entrant=0):
    """As JSON has it, once the agents have moved."""
    with table.changed:
        table.changed.wait_for(lambda: not table._agents_to_move())
        message = json.loads(json.dumps(message_for(table, entrant), allow_nan=False))
    return message | {"stamp": Stamp(*message["stamp"])}


def play_on(table, choose, most=1000):
    """Each person moves by `choose(message)`, until the game ends."""
    people = [place for place, name in enumerate(table.house.line_up) if name == "me"]
    while most and not seen(table, people[0])["is_over"]:
        for entrant in people:
            if (message := seen(table, entrant))["moves"] and most:
                table.move(entrant, message["stamp"], choose(message)["choice"])
                most -= 1
