"""Keep a training in one file: a zip of arrays, whose checksums show any damage."""

import json
import zipfile
import zlib
from pathlib import Path

import numpy as np

from ...errors import DamagedFile
from ...files import replacing
from .trainee import Training

SUFFIX = ".playspace-agent"
ABOUT = "about"  # The array that holds all but the arrays, as JSON.
UNREADABLE = (EOFError, KeyError, OSError, RuntimeError, ValueError)  # What a broken header raises.


def write_training(path: Path, training: Training) -> None:
    about = {name: value for name, value in vars(training).items() if name != "arrays"}
    about["names"] = sorted(training.arrays)
    arrays = {**training.arrays, ABOUT: np.array(json.dumps(about))}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


def read_training(path: Path) -> Training:
    with path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                if archive.testzip():
                    raise ValueError("a checksum is wrong")
            file.seek(0)
            arrays = dict(np.load(file))
            about = json.loads(str(arrays.pop(ABOUT)))
            if about.pop("names") != sorted(arrays):
                raise ValueError("an array is missing")
        except (zipfile.BadZipFile, zlib.error, *UNREADABLE) as error:
            raise DamagedFile(path, error, "a trained agent") from error
    return Training(arrays=arrays, **about)
