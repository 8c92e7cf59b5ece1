"""The secrets in people's links, and the port. They are kept, so that links outlast a restart."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..errors import InputError
from ..files import replacing

FOLDER = ".links"
SECRET_BYTES = 18


class Links:
    """Those of one command, which therefore cannot run twice at once."""

    def __init__(self, folder: Path, key: str) -> None:
        self.path = folder / FOLDER / f"{key}.json"
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self.path.parent / ".gitignore").write_text("*\n")
        except OSError as error:
            raise InputError(f"games cannot be saved in {folder}: {error.strerror}") from None
        self._lock = FileLock(self.path.with_suffix(".lock"), 0, fallback_to_soft=False)
        try:
            with suppress(NotImplementedError):
                self._lock.acquire()
        except Timeout:
            raise InputError(f"this table is already being served from {folder}") from None
        self.port, self.secrets = 0, list[str]()
        with suppress(OSError, ValueError, KeyError, TypeError):  # Then the links are new.
            stored = json.loads(self.path.read_bytes())
            self.port, self.secrets = int(stored["port"]), [*map(str, stored["secrets"])]

    def keep(self, port: int, people: int) -> list[str]:
        """A secret for each person."""
        missing = range(people - len(self.secrets))
        self.secrets += [secrets.token_urlsafe(SECRET_BYTES) for _ in missing]
        with replacing(self.path) as draft:
            draft.write_text(json.dumps({"port": port, "secrets": self.secrets}))
        return self.secrets[:people]
