"""Read a study that `extends` another: it has all the other's keys, but for those that it gives."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...errors import InputError, located, unknown
from ...places import workflow_folder
from .study_files import read_study


def read_extended(path: Path, extenders: Sequence[Path] = ()) -> dict[str, Any]:
    """`extenders` are the files that have led to this one."""
    given = read_study(path)
    if not (name := given.get("extends")):
        return given
    with located(f"{path}: extends"):
        base = _base_file(str(name), path)
        if base in extenders:
            raise InputError(f"{path.stem} and {base.stem} extend each other")
    inherited = read_extended(base, [*extenders, path])
    inherited.pop("label", None)  # It tells the two apart.
    return inherited | given


def _base_file(name: str, extender: Path) -> Path:
    """It is built in or in the same folder, so any paths in it still lead to their files."""
    folders = (workflow_folder() / "conf" / "study", extender.parent)
    files = [file for folder in folders for file in sorted(folder.glob("*.y*ml"))]
    known = {file.stem: file for file in files if file != extender}
    if name not in known:
        raise unknown("study in this folder, or built in, called", name, known)
    return known[name]
