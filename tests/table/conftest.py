import pytest

from playspace.table import house
from playspace.table.opponents.bench import Choice, Progress


class FirstMoveBench:
    """It spares starting a process: every agent makes the first legal move, and none advises."""

    def __init__(self, *arguments):
        pass

    def progress(self):
        return Progress()

    def choose(self, name, moment):
        return Choice(0, "")

    def close(self):
        pass


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A folder to serve tables from, in this process."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(house, "BenchProcess", FirstMoveBench)
    return tmp_path
