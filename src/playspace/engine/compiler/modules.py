"""Compile some entries into a game's rules as one module of machine code, and keep it on disk."""

import ctypes
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from ..language.fields import Field
from ..loading.inventory import Inventory
from ..loading.source import tree_of
from . import machine
from .blocks import Block, Layout
from .storage.inference import require_compiled
from .storage.schema import Schema
from .storage.states import Storage
from .store import kept
from .translation.builder import Site
from .translation.constants import Constants, Recipe
from .translation.kinds import INT, Record
from .translation.linking import module_text
from .translation.program import Function, Program
from .translation.sources import Source, Written
from .translation.translator import Translator, entry_text

T = TypeVar("T")
_LOCK = threading.RLock()
_MADE: dict[str, Any] = {}


class Entry(NamedTuple):
    """A function that gives an integer. It takes records of these layouts, and None for an int."""

    function: Callable[..., Any] | Written
    takes: Sequence[Layout | None]


@dataclass(frozen=True)
class Module:
    code: bytes
    sites: list[Site]  # From number 1.
    recipes: list[Recipe]
    events: list[str]


def once(key: str, make: Callable[[], T]) -> T:
    """What `make` gives is kept in memory and on disk."""
    with _LOCK:
        if key not in _MADE:
            # A thread of its own has all of Python's stack, and no tracer.
            with ThreadPoolExecutor(1) as pool:
                _MADE[key] = kept(key, lambda: pool.submit(make).result())
        return _MADE[key]


def add_entry(program: Program, entry: Entry) -> Function:
    types = [(Record(x, x.family == "Design") if x else INT,) for x in entry.takes]
    source: Any = entry.function
    if not isinstance(source, Written):
        tree: Any = tree_of(source.__code__)
        source = Source(source, tree, tuple(each.arg for each in tree.args.args))
    program.entries.append(function := program.function(source, types, "entry"))
    return function


def translated(
    entries: Mapping[str, Entry],
    inventory: Inventory,
    fields: Mapping[str, Field],
    schema: Schema,
    advice: str,
    tables_field: str,
    module: str = "agent",
    lingers: bool = False,
) -> Module:
    """`tables_field` is where one of each entry's records has the address of its constants."""
    program = Program(inventory, Translator())
    program.storage, program.module = Storage(program, fields, schema), module
    program.storage.lingers = lingers and bool(program.storage.boxed)
    functions = {name: add_entry(program, entry) for name, entry in entries.items()}
    program.settle()
    require_compiled(program, advice)
    texts = []
    for name, function in functions.items():
        layouts = [*enumerate(entries[name].takes)]
        game = next(place for place, each in layouts if each and each.family == "Design")
        tables = next(
            (at, x.offset(tables_field)) for at, x in layouts if x and tables_field in x.fields
        )
        texts.append(entry_text(name, function, game, tables))
    code = machine.machine_code(module_text(program, texts))
    return Module(code, [*program.sites], [*program.constants.recipes], [*program.events])


class Linked:
    """A module in memory, with the constants of one design."""

    by_tables: "WeakValueDictionary[int, Linked]" = WeakValueDictionary()
    _loaded: dict[bytes, machine.Loaded] = {}

    def __init__(self, module: Module, inventory: Inventory) -> None:
        self.module, self.atoms = module, inventory.atoms
        with _LOCK:
            if module.code not in self._loaded:
                self._loaded[module.code] = machine.Loaded(module.code)
        self.address = self._loaded[module.code].address
        self._arrays = [
            *map(Constants(inventory.copy() if module.recipes else inventory).array, module.recipes)
        ]
        self._addresses = np.array([0, *(each.ctypes.data for each in self._arrays)], np.int64)
        self.tables: int = self._addresses.ctypes.data + self._addresses.itemsize
        self.by_tables[self.tables] = self

    def site(self, number: int) -> Site:
        return self.module.sites[number - 1]

    def place(self, site: Site) -> str:
        """The file and the line, if the site has them."""
        if not 0 < site.function < len(self.atoms):
            return ""
        code = self.atoms[site.function].__code__
        return f"{code.co_filename}, line {code.co_firstlineno + site.line}"


@cache
def _entry_at(address: int, words: int) -> Any:
    taken = ctypes.c_void_p, ctypes.c_void_p, *[ctypes.c_int64] * words
    return ctypes.CFUNCTYPE(ctypes.c_int32, *taken)(address)


def call(address: int, *arguments: Block | int) -> int | None:
    """Call an entry, without Python's lock. None means that it failed."""
    words = [each.address if isinstance(each, Block) else each for each in arguments]
    result, raised = ctypes.c_int64(), ctypes.c_int64()
    return (
        None
        if _entry_at(address, len(words))(ctypes.byref(result), ctypes.byref(raised), *words)
        else result.value
    )
