"""Keep machine code on disk, one file per fingerprint of everything compiled into it."""

import hashlib
import itertools
import os
import pickle
import sys
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.bytecode import FunctionIdentity
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from ...files import cache_folder, forget_unused, one_at_a_time, replacing
from ..loading.blame import ENGINE
from .fingerprint import fingerprint
from .inlining import calls_by_address

SUFFIX = ".playspace-code"
LONGEST_WAIT_SECONDS = 600  # For another process that is compiling the same function.
# Stands for the code that a fingerprint does not walk.
SALT = (
    sys.version,
    numba.__version__,
    np.__version__,
    numba.config.BOUNDSCHECK,
    [hashlib.sha256(file.read_bytes()).digest() for file in sorted(ENGINE.rglob("*.py"))],
)


class Cache(NullCache):
    """Replaces numba's cache, whose shared index goes stale and names classes that are gone."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    @contextmanager
    def reserved(self, signature: Any, context: Any) -> Iterator[None]:
        """Make parallel jobs wait for the one that compiles, and then load what it saved."""
        path = self.path(signature, context.codegen())
        is_made = os.path.exists(path)  # noqa: PTH110 (unlike Path's, it never raises)
        with nullcontext() if is_made else one_at_a_time(path, LONGEST_WAIT_SECONDS):
            yield

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        # numba names symbols by a counter from 1, so two games cached by different
        # processes share names, and one may call the other's helper where it is not inlined.
        FunctionIdentity._unique_ids = itertools.count(uuid.uuid4().int >> 66)
        path = self.path(signature, context.codegen())
        try:
            blob = path.read_bytes()
        except OSError:
            return None
        if hashlib.sha256(blob[32:]).digest() != blob[:32]:
            return None
        with suppress(OSError):
            os.utime(path)
        result = CompileResult._rebuild(context, *pickle.loads(blob[32:]))
        # A user's named tuple may be unpickled as a copy of its class, which no call would match.
        return result._replace(signature=result.signature.replace(args=tuple(signature)))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals or calls_by_address(result.library):
            return  # Addresses are valid in this process only.
        path, blob = self.path(signature, result.codegen), dumps(result._reduce())
        with suppress(OSError):
            with replacing(path) as draft:
                draft.write_bytes(hashlib.sha256(blob).digest() + blob)
            forget_unused(path.parent, SUFFIX)

    def path(self, signature: Any, codegen: Any) -> Path:
        # A game's type is named after the fingerprint of its rules.
        arguments = str(signature), [*_tuple_modules(signature)]
        key = fingerprint(SALT, codegen.magic_tuple(), arguments, self.function)
        return cache_folder() / f"{self.function.__name__}-{key}{SUFFIX}"


def _tuple_modules(kinds: Any) -> Iterator[str]:
    """Where the named tuples among these types are defined. Loading code imports those modules."""
    for kind in kinds:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class.__module__
        if isinstance(kind, numba.types.BaseTuple):
            yield from _tuple_modules(kind)
