import signal
import socket
import subprocess
import sys
from functools import partial
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from running import playspace
from seats import Client, served

COMMAND = "connect_four", "--agents", "me,me"


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("table")
    with served(folder, *COMMAND, people=2) as links:
        yield folder, *map(Client, links)


def test_it_listens_on_loopback_alone_and_only_a_whole_link_finds_a_seat(table):
    _, ann, bo = table
    address = urlsplit(ann.link)
    assert address.hostname == "127.0.0.1" and len(address.path) > 24 and ann.link != bo.link
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", address.port))
    for link in (ann.link[:-1], f"{ann.link}x", f"http://{address.netloc}/seat/%C3%A9"):
        assert Client(link).send("/view")[0] == 404
    assert "seat/" not in Client(f"http://{address.netloc}/").send("")[1]


def test_moves_that_must_not_count_are_refused(table):
    _, ann, bo = table
    before = ann.view()
    move = {"stamp": before["stamp"], "choice": 3}
    for status, client, body, headers in [
        (403, ann, move, {"Origin": "http://elsewhere.example"}),
        (403, ann, move, {"Origin": "null"}),
        (415, ann, move, {"Content-Type": "text/plain"}),
        (413, ann, move | {"more": "x" * 40_000}, {}),
        (409, bo, move, {}),
        (409, ann, move | {"choice": 7}, {}),
        (409, ann, move | {"choice": -1}, {}),
        (409, ann, move | {"stamp": [*move["stamp"][:2], 5]}, {}),
        (422, ann, move | {"choice": "3"}, {}),
        (422, ann, b"{", {}),
    ]:
        assert client.send("/move", body, **headers)[0] == status
    assert ann.send("/move")[0] == 405 and ann.view() == before
    assert [ann.send("/move", move)[0] for _ in range(2)] == [200, 409]
    assert [each["text"] for each in bo.view()["log"]] == ["drop 4"]


@pytest.mark.parametrize("name", [" ", "x" * 41, "person 2", "a\x1b[2Jb", "\ud800"])
def test_a_name_must_tell_a_player_from_the_others(table, name):
    assert table[1].send("/rename", {"name": name})[0] in (409, 422)


def test_a_table_a_port_or_a_folder_that_cannot_be_had_is_refused(table):
    folder, ann, _ = table
    port = urlsplit(ann.link).port
    for words, message in [
        (COMMAND, "already being served"),
        (["pig", "--port", port], "--port"),
        (["pig", "--out", __file__], "cannot be saved in"),
    ]:
        done = playspace("table", *words, cwd=folder)
        assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


def test_links_outlast_a_killed_server_on_another_address(tmp_path):
    words = *COMMAND, "--host", "127.0.0.2", "--tables", 2
    with served(tmp_path, *words, people=4) as links:
        Client(links[2]).do("move", choice=0)
    with served(tmp_path, *words, people=4) as again:
        assert again == links and links[0].startswith("http://127.0.0.2:")
        assert [len(Client(link).view(bool)["log"]) for link in links] == [0, 0, 1, 1]


def test_ctrl_c_ends_it_quietly_while_a_page_waits(tmp_path):
    command = [sys.executable, "-m", "playspace", "table", "pig", "--agents", "me"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(command, cwd=tmp_path, preexec_fn=heed, **pipes) as server:
        client = Client(server.stdout.readline().strip())
        address, version = urlsplit(client.link), client.view()["version"]
        waiting = HTTPConnection(address.netloc)
        waiting.request("GET", f"{address.path}/view?after={version}")
        client.view()
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == 130 and "Traceback" not in server.stderr.read()
