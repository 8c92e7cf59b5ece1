"""Set what `playspace run --estimate` foretells beside what the run then takes."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from pipeline import cache_beside, run

BUILT_IN = ("ticket_to_ride", "cardonomicon", "boxoff")
PIG = "question: How long is it?\ngame: pig\nmatches: [random]\n"
PIG += "games: {smoke: 2, standard: 200_000}\n"


def compare(root: Path, study: str) -> None:
    run(root / "compiling", "smoke", f"study={study}")
    (folder := root / Path(study).stem).mkdir()
    command = [sys.executable, "-m", "playspace", "run", f"study={study}", "--estimate", "--json"]
    variables = os.environ | {"PLAYSPACE_CACHE": str(cache_beside(folder))}
    foretold = json.loads(subprocess.check_output(command, cwd=folder, env=variables))
    seconds = run(folder, "standard", f"study={study}").jobs.cpu.sum()
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    times = f"{3600 * foretold['cpu_hours']:12.0f}{seconds:10.0f}"
    print(f"{folder.name:16}{times}{foretold['disk_bytes'] / 1e6:12.1f}{size / 1e6:10.1f}")


def main() -> None:
    print(f"{'Study':16}{'CPU s':>12}{'measured':>10}{'MB':>12}{'measured':>10}")
    with TemporaryDirectory() as folder:
        (pig := Path(folder, "pig.yaml")).write_text(PIG)
        for study in (str(pig), *BUILT_IN):
            compare(Path(folder), study)


if __name__ == "__main__":
    main()
