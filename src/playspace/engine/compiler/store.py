"""The files of the cache that hold machine code. Each starts with a hash of the rest."""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import TypeVar

import numpy as np

from ...files import cache_folder, forget_unused, one_at_a_time, replacing
from ..loading.blame import ENGINE
from .machine import VERSION

T = TypeVar("T")
SUFFIX = ".playspace-code"
LONGEST_WAIT_SECONDS = 600  # For another process that is compiling the same.
# Stands for the code that no key walks.
SALT = (
    sys.version,
    np.__version__,
    [hashlib.sha256(file.read_bytes()).digest() for file in sorted(ENGINE.rglob("*.py"))],
)


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def reserved(path: Path) -> AbstractContextManager[None]:
    """Make parallel jobs wait for the one that compiles, and then load what it saved."""
    is_made = os.path.exists(path)  # noqa: PTH110 (unlike Path's, it never raises)
    return nullcontext() if is_made else one_at_a_time(path, LONGEST_WAIT_SECONDS)


def load(path: Path) -> bytes | None:
    try:
        blob = path.read_bytes()
    except OSError:
        return None
    if hashlib.sha256(blob[32:]).digest() != blob[:32]:
        return None
    with suppress(OSError):
        os.utime(path)
    return blob[32:]


def save(path: Path, blob: bytes) -> None:
    with suppress(OSError):
        with replacing(path) as draft:
            draft.write_bytes(hashlib.sha256(blob).digest() + blob)
        forget_unused(path.parent, SUFFIX)


def kept(key: str, make: Callable[[], T]) -> T:
    path = cache_folder() / f"rules-{digest(SALT, VERSION, key)}{SUFFIX}"
    with reserved(path):
        if blob := load(path):
            return pickle.loads(blob)
        save(path, pickle.dumps(made := make()))
        return made
