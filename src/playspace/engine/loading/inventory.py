"""List all the constants that some methods can reach: words, cards, tables, classes and functions.

Each is an *atom*, which compiled code knows by its place in the list. Numbers and short tuples are
no atoms. The list comes out the same in every process, and so does its `key`, which covers all
that machine code depends on. The numbers of a design are left out of the key.
"""

import dataclasses
import hashlib
import inspect
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from enum import Enum, Flag
from functools import cached_property, partial
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from ..language.card_tables import Row, Rows
from ..language.ordering import attributes
from .blame import is_authored
from .source import methods_called, names_in, tree_of

Adder = Callable[["Inventory", str, Any], Any]  # It adds a named value, and describes it.
LONGEST_TUPLE = 12
MOST_FLAGS = 6
FACTORIES = (bool, int, float, str, list, set, dict, Counter)  # A defaultdict may hold one.
COLLECTIONS = (list, tuple, set, frozenset, deque)
# Any other method is reached once its name is. These share theirs with fields, as in `card.name`.
PLAIN_PYTHON = {"prepare", "validate", "invariant", "name", "parse", "format", "draw", "list_moves"}


def is_atom(value: Any) -> bool:
    if isinstance(value, tuple):
        return len(value) > LONGEST_TUPLE and not hasattr(value, "_fields")
    return not isinstance(value, int | float | np.number | np.bool_ | range)


def members_of(holder: Any) -> list[Any]:
    """Of an enum. Those of a small Flag come in all their combinations."""
    if not issubclass(holder, Flag) or len(holder) > MOST_FLAGS:
        return [*holder]
    found = [holder(0)]
    for flag in holder:
        found += [each | flag for each in found]
    return found


def unwrapped(value: Any) -> Any:
    """The function behind a property, a static method, a cache or the like."""
    for wrapper, name in ((property, "fget"), (cached_property, "func")):
        if isinstance(value, wrapper):
            return getattr(value, name)
    if isinstance(value, staticmethod | classmethod):
        return value.__func__
    if callable(value) and not inspect.isfunction(value) and not inspect.isclass(value):
        return getattr(value, "py_func", None) or getattr(value, "__wrapped__", value)
    return value


def is_own(value: Any) -> bool:
    """Is this an author's function, class or module?"""
    if inspect.isfunction(value):
        file = value.__code__.co_filename
        return is_authored(file) or (file.startswith("<") and tree_of(value.__code__) is not None)
    home = value if isinstance(value, ModuleType) else inspect.getmodule(value)
    if home is None or home.__name__ == "__main__":
        return True
    return bool(file := getattr(home, "__file__", None) or "") and is_authored(file)


def is_record(value: Any) -> bool:
    """Can rules read its attributes?"""
    return type(value) is SimpleNamespace or is_own(type(value))


class Inventory:
    def __init__(self) -> None:
        self.atoms: list[Any] = [None]
        self.varying: set[int] = set()  # The atoms whose numbers are a design's.
        self.merged: set[int] = set()  # Those that stand for several equal objects.
        self.tables: dict[int, frozenset[int]] = {}  # By row: all the rows of its table.
        self.members: dict[tuple[int, str], Any] = {}  # By their owner's number, and their name.
        self.objects: dict[int, Any] = {}  # By id: all that the atoms stand for.
        self._by_id: dict[int, int] = {id(None): 0}
        self._by_content: dict[Hashable, int] = {}
        self._parts: list[Any] = []
        self._numbers: list[Any] = []
        self._names: set[str] = set()
        self._holders: list[tuple[Mapping[str, Any], set[str], Adder]] = []
        self._owners = 0
        self._open: set[int] = set()
        self.add_all(FACTORIES)

    @property
    def key(self) -> str:
        return hashlib.sha256(repr(self._parts).encode()).hexdigest()[:32]

    def contents(self) -> list[Any]:
        """The design's numbers, which the key leaves out."""
        return self._numbers

    def copy(self) -> "Inventory":
        other = copy(self)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        other._holders = [(held, {*done}, add) for held, done, add in self._holders]
        return other

    def find(self, value: Any) -> int | None:
        """The number of an atom that is listed."""
        return self._by_content.get(value) if type(value) is str else self._by_id.get(id(value))

    def number(self, value: Any) -> int:
        """The number of an atom, which is added if it is new."""
        if (found := self.find(value)) is None:
            self._add(value, False)
            return self.number(value)
        return found

    def add_all(self, values: Iterable[Any]) -> None:
        for value in values:
            self._parts.append(self._add(value, False))
        self._follow_names()

    def add_methods(
        self,
        holder: type,
        names: Iterable[str],
        members: Mapping[str, Any] | None = None,
        choices: Callable[[str], Iterable[Any]] = lambda name: (),
        hidden: Iterable[str] = (),
    ) -> int:
        """Add an object's methods, and the members that they name. Give the number of the object.

        `hidden` are attributes of its class that members of another sort stand in for.
        """
        owner, self._owners = self._owners, self._owners + 1
        self._hold(holder, {*(members or ()), *hidden})

        def add_member(inventory: Inventory, name: str, value: Any) -> Any:
            allowed = [inventory._add(each, False) for each in choices(name)]
            inventory.members[owner, name] = value
            description = inventory._add(value, True)
            inventory._numbers.append(description)
            return allowed if value in [*choices(name)] else description

        self._holders.append((members or {}, set(), add_member))
        self._names.update(names)
        self._names.update(f"{name}()" for name in names)
        self._follow_names()
        return owner

    def _hold(self, holder: Any, skipped: Iterable[str] = ()) -> None:
        bases = holder.__mro__[:-1] if isinstance(holder, type) else [holder]
        for base in bases:
            self._holders.append((vars(base), {*skipped}, _add_attribute))

    def _follow_names(self) -> None:
        is_done = False
        while not is_done:
            is_done = True
            for place, (held, done, add) in enumerate(self._holders):
                for name in sorted(filter(partial(self._is_named, held), held.keys() - done)):
                    done.add(name)
                    self._parts.append((place, name, add(self, name, held[name])))
                    is_done = False

    def _is_named(self, held: Mapping[str, Any], name: str) -> bool:
        is_function = inspect.isfunction(held[name])
        if name in PLAIN_PYTHON and is_function:
            return f"{name}()" in self._names
        if name.startswith("__"):
            return is_function
        return name in self._names or ("getattr" in self._names and name != "State")

    def _add(self, value: Any, varies: bool) -> Any:
        """Give a description of the value, by which equal ones are known."""
        if not is_atom(value):
            if isinstance(value, Enum) or hasattr(value, "_fields"):
                holder = self._add(type(value), False)
            else:
                holder = type(value).__name__
            if isinstance(value, tuple):
                return holder, tuple(self._add(item, varies) for item in value)
            self._numbers += [repr(value)] if varies else []
            return _Number(holder, repr(value), varies and not isinstance(value, range))
        if (found := self.find(value)) is not None:
            return found
        if id(value) in self._open:  # It holds itself.
            return "ring"
        if type(value) is str:
            return self._listed(value, value, value)
        is_definition = callable(value) and not is_own(type(value))
        if isinstance(value, type | ModuleType | Enum) or is_definition:
            number = self._listed(value, ("the", id(value)), "")
            self._parts.append((number, self._definition(value)))
            return number
        return self._add_data(value, varies)

    def _add_data(self, value: Any, varies: bool) -> int:
        holder: Any = type(value)
        has_attributes = is_record(value) and not isinstance(value, (dict, *COLLECTIONS))
        kind: Any = self._add(holder, False) if is_record(value) else holder.__name__
        if isinstance(value, defaultdict):
            kind = kind, self._add(value.default_factory, False)
        number = None
        if has_attributes and holder.__eq__ is object.__eq__:
            number = self._listed(value, ("the", id(value)), "")
        self._open.add(id(value))
        content: tuple[Any, ...]
        if isinstance(value, dict) or has_attributes:
            pairs = (value if isinstance(value, dict) else attributes(value)).items()
            content = tuple((self._add(k, varies), self._add(v, varies)) for k, v in pairs)
        elif isinstance(value, COLLECTIONS):
            items = sorted(value, key=repr) if isinstance(value, set | frozenset) else value
            content = tuple(self._add(item, varies) for item in items)
        elif isinstance(value, np.ndarray):
            content = (str(value.dtype), value.shape, hashlib.sha256(value.tobytes()).digest())
        else:
            content = (holder.__repr__ is object.__repr__ or repr(value),)
        self._open.remove(id(value))
        if isinstance(value, Row):
            kind = tuple(self._add(each, False) for each in (value._name, value._sheet))
        shown: Any = content
        if varies and isinstance(value, COLLECTIONS):  # How many there are of each is a number too.
            shown = sorted({repr(self._table_of(each)) for each in content})
        if number is None:
            number = self._listed(value, (kind, content), (kind, shown))
        else:
            self._parts.append((number, kind, shown))
        if varies:
            self.varying.add(number)
            self._numbers.append(content)
        if isinstance(value, Rows):
            rows = frozenset(map(self.number, value.values()))
            self.tables |= dict.fromkeys(rows, rows)
        return number

    def _table_of(self, description: Any) -> Any:
        return sorted(self.tables.get(description, ())) or description

    def _listed(self, value: Any, content: Hashable, shown: Any) -> int:
        if content in self._by_content:
            self.merged.add(self._by_content[content])
        else:
            self._by_content[content] = len(self.atoms)
            self.atoms.append(value)
        self._parts.append((self._by_content[content], shown))
        if type(value) is not str:
            self._by_id[id(value)], self.objects[id(value)] = self._by_content[content], value
        return self._by_content[content]

    def _definition(self, value: Any) -> Any:
        if isinstance(value, Enum):
            own = {k: v for k, v in vars(value).items() if k[0] != "_"}
            parts = (type(value), value.value, *own.values())
            return value.name, [*own], [self._add(each, False) for each in parts]
        if inspect.ismethod(value):
            return self._add(value.__self__, False), self._add(value.__func__, False)
        name = getattr(value, "__qualname__", getattr(value, "__name__", ""))
        if unwrapped(value) is not value:
            return self._add(unwrapped(value), False)
        if isinstance(value, partial):
            parts = (value.func, *value.args, *value.keywords.items())
            return [self._add(each, False) for each in parts]
        if not isinstance(value, type | ModuleType) and not inspect.isfunction(value):
            return name or repr(value)
        if not is_own(value):
            return getattr(value, "__module__", ""), name
        if inspect.isfunction(value):
            return self._function(value)
        self._hold(value)
        return self._class(value) if isinstance(value, type) else "module"

    def _class(self, holder: Any) -> Any:
        parts: list[Any] = [holder.__name__, [self._add(x, False) for x in holder.__bases__]]
        if issubclass(holder, Enum):
            parts += [self._definition(each) for each in holder if not is_atom(each)]
            parts += [(name, self._add(each, False)) for name, each in holder.__members__.items()]
            parts += [self._add(each, False) for each in members_of(holder)]
        parts += [getattr(holder, "_fields", ()), repr(getattr(holder, "__dataclass_params__", 0))]
        parts += [self._add(each, False) for each in getattr(holder, "_field_defaults", {}).items()]
        for each in dataclasses.fields(holder) if dataclasses.is_dataclass(holder) else ():
            default, factory = each.default, each.default_factory
            given = [x for x in (default, factory) if x is not dataclasses.MISSING]
            if each.metadata and callable(factory):  # Its factory is the engine's own.
                given = [repr(each.metadata), factory()]
            options = each.name, each.init, each.compare, each.kw_only
            parts.append((options, [self._add(x, False) for x in given]))
        return parts

    def _function(self, function: Any) -> Any:
        code = function.__code__
        names = dict.fromkeys(names_in(code))
        self._names.update(names)
        self._names.update(f"{name}()" for name in methods_called(tree_of(code)))
        reached = [function.__globals__[name] for name in names if name in function.__globals__]
        reached += [cell.cell_contents for cell in function.__closure__ or ()]
        reached += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
        return _code(code, code.co_firstlineno), [self._add(each, False) for each in reached]


@dataclasses.dataclass(frozen=True)
class _Number:
    """Numbers are equal by their values, but that of a design's is no part of the key."""

    holder: Any
    text: str
    varies: bool = dataclasses.field(compare=False)

    def __repr__(self) -> str:
        return f"{self.holder}" if self.varies else f"{self.holder} {self.text}"


def _add_attribute(inventory: Inventory, name: str, value: Any) -> Any:
    setter = getattr(value, "fset", None)
    parts = [inventory._add(each, False) for each in (unwrapped(value), setter)]
    return type(value).__name__, parts


def _code(code: CodeType, first_line: int) -> Any:
    """With its lines counted from the first, so that a function can be moved."""
    consts = [_code(x, first_line) if isinstance(x, CodeType) else x for x in code.co_consts]
    consts = [sorted(map(repr, x)) if isinstance(x, frozenset) else x for x in consts]
    lines = [line and line - first_line for _, _, line in code.co_lines()]
    arguments = code.co_argcount, code.co_kwonlyargcount, code.co_flags
    return code.co_code, code.co_names, code.co_varnames, arguments, consts, lines
