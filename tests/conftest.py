import gc
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings
from running import ROOT, snakemake

from playspace.startup import YOUNG_OBJECTS

gc.set_threshold(YOUNG_OBJECTS)
os.environ.setdefault("PLAYSPACE_CACHE", str(ROOT / ".pytest_cache" / "compiled"))
os.environ.pop("MLFLOW_TRACKING_URI", None)
os.environ["MLFLOW_DISABLE_TELEMETRY"] = "true"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", settings.get_profile("seeded"), max_examples=1500)
settings.load_profile("seeded")

LONGEST_FIRST = ("pipeline", "test_tutorial.py", "games", "engine", "agents", "studies", "report")


def pytest_collection_modifyitems(items):
    """So that no core is idle while another finishes a long file."""
    places = {name: place for place, name in enumerate(LONGEST_FIRST)}
    items.sort(key=lambda item: places.get(item.nodeid.split("::")[0].split("/")[1], len(places)))


@pytest.fixture(scope="session")
def smoke(tmp_path_factory) -> Path:
    """A folder in which Snakemake has run every study at smoke scale, once for all workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "smoke"
    with FileLock(f"{folder}.lock"):
        if not (folder / "done").exists():
            folder.mkdir(exist_ok=True)
            done = snakemake(folder, "scale=smoke")
            assert done.returncode == 0, done.stderr
            (folder / "done").touch()
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    quiet = ["--disable-background-networking", "--disable-component-update"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)
