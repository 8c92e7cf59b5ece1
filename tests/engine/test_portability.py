"""Games play without the calls that only Linux has, and on a file system with no locks."""

import errno
import fcntl
import os
import subprocess
import sys
import time

import pytest
from matches import match, played
from running import PIG

from playspace.engine.compiler.kernels import kernel
from playspace.engine.play import watchdog

WITHOUT_LINUX = """
import ctypes, os, signal, sys, time
from llvmlite import binding

for name in dir(os):
    if name.startswith(("sched_", "pidfd_")):
        delattr(os, name)
del time.pthread_getcpuclockid, time.clock_gettime, signal.pthread_kill, signal.setitimer
for name in ("sched_yield", "pthread_self"):
    binding.add_symbol(name, 1)  # Compiled code that called it would crash.

class NoYield(ctypes.PyDLL):
    def __getitem__(self, name):
        if name == "sched_yield":
            raise AttributeError(name)
        return super().__getitem__(name)

ctypes.pythonapi = NoYield(None)

from playspace.engine.compiler.values.atomics import give_way
from playspace import InputError, kernel, play
from playspace.agents import find_agent
from playspace.engine.design import Design
from playspace.engine.play.match import Match
from playspace.games import find_game

@kernel
def wait():
    give_way()

wait()
game = find_game(sys.argv[1])
try:
    Match(Design(game), [find_agent(game, "random")] * 2, patience=0.02).finals(range(1))
except InputError as error:
    print(str(error).rpartition(": ")[2])
print(len(play("pig", games=10, agents=["random"] * 2, table="games", interpret=True)))
"""


def test_without_the_calls_of_linux(tmp_path):
    source = PIG.read_text().replace(
        "        s.next_player()", "        while True:\n            pass"
    )
    (tmp_path / "spinning.py").write_text(source)
    command = [sys.executable, "-c", WITHOUT_LINUX, tmp_path / "spinning.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert done.stdout.splitlines() == ["the loop in play never ends", "20"], done.stderr


def test_without_a_clock_for_each_thread(monkeypatch):
    expected = played(match("pig"), 20)
    monkeypatch.delattr(time, "pthread_getcpuclockid", raising=False)
    assert played(match("pig"), 20).equals(expected)
    clock = watchdog.cpu_clock(0)
    time.sleep(0.2)
    assert clock() < 0.1  # Waiting is not work.


@pytest.mark.filterwarnings("ignore:.*flock")
@pytest.mark.parametrize("cause", [errno.ENOSYS, errno.ENOLCK])
def test_code_is_compiled_and_kept_where_files_cannot_be_locked(tmp_path, monkeypatch, cause):
    def refuse(*arguments):
        raise OSError(cause, os.strerror(cause))

    monkeypatch.setattr(fcntl, "flock", refuse)
    monkeypatch.setenv("PLAYSPACE_CACHE", str(tmp_path))
    assert kernel(lambda x: x + 1)(1) == 2
    assert len([*tmp_path.glob("*code")]) == 1
