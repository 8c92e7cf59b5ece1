"""Keep kernels' machine code on disk, one file per fingerprint of everything compiled into it."""

import itertools
import pickle
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import numba
from numba.core.bytecode import FunctionIdentity
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from ...files import cache_folder
from . import store
from .fingerprint import fingerprint
from .inlining import calls_by_address

SALT = store.SALT, numba.__version__, numba.config.BOUNDSCHECK


class Cache(NullCache):
    """Replaces numba's cache, whose shared index goes stale and names classes that are gone."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def reserved(self, signature: Any, context: Any) -> AbstractContextManager[None]:
        return store.reserved(self.path(signature, context.codegen()))

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        # numba names symbols by a counter from 1, so two games cached by different
        # processes share names, and one may call the other's helper where it is not inlined.
        FunctionIdentity._unique_ids = itertools.count(uuid.uuid4().int >> 66)
        if not (blob := store.load(self.path(signature, context.codegen()))):
            return None
        result = CompileResult._rebuild(context, *pickle.loads(blob))
        # A user's named tuple may be unpickled as a copy of its class, which no call would match.
        return result._replace(signature=result.signature.replace(args=tuple(signature)))

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals or calls_by_address(result.library):
            return  # Addresses are valid in this process only.
        store.save(self.path(signature, result.codegen), dumps(result._reduce()))

    def path(self, signature: Any, codegen: Any) -> Path:
        arguments = str(signature), [*_tuple_modules(signature)]
        key = fingerprint(SALT, codegen.magic_tuple(), arguments, self.function)
        return cache_folder() / f"{self.function.__name__}-{key}{store.SUFFIX}"


def _tuple_modules(kinds: Any) -> Iterator[str]:
    """Where the named tuples among these types are defined. Loading code imports those modules."""
    for kind in kinds:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class.__module__
        if isinstance(kind, numba.types.BaseTuple):
            yield from _tuple_modules(kind)
