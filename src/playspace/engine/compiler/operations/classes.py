"""The class that Python would give a value, and the one that has its methods here."""

from collections import Counter, OrderedDict, defaultdict, deque
from types import FunctionType, GeneratorType, MethodType
from typing import Any

import numpy as np

from ...language.bits import Bits
from ...language.card_tables import Row
from ..library import lists, mappings, numbers, primitives, sets
from ..translation.builder import Builder
from ..translation.code import Word, truth
from ..translation.kinds import (
    BITS,
    BOOL,
    FLOAT,
    INT,
    LONG,
    METHOD,
    PLAIN,
    RANGE,
    Atoms,
    Frozen,
    Kind,
    Member,
    Record,
    Ref,
    Tuple,
    View,
)
from ..translation.sources import Generator, Pairs
from ..translation.values import Value

SCALARS: dict[Kind, type] = {BOOL: bool, INT: int, LONG: int, FLOAT: float, BITS: Bits}
TUPLES = {PLAIN: tuple, METHOD: MethodType, RANGE: range}
OF_NAMED_TUPLES = {"_replace": primitives.replaced, "_asdict": primitives.as_dict}
# The first that fits has the methods.
STAND_INS: list[tuple[Any, type]] = [
    (Row, mappings.Dict),
    (OrderedDict, mappings.Ordered),
    (Counter, mappings.Tally),
    (defaultdict, mappings.DefaultDict),
    (dict, mappings.Dict),
    (set, sets.Set),
    (frozenset, sets.FrozenSet),
    (deque, lists.Deque),
    (list | np.ndarray, lists.List),
    (tuple, lists.Sequence),
    (range, lists.Range),
    (Bits, numbers.BitSet),
    (int, numbers.Integer),
    (float, numbers.Float),
]


def class_of(b: Builder, kind: Kind) -> type:
    """Atoms must be of one class."""
    atoms = b.program.inventory.atoms
    match kind:
        case Atoms(found):
            return type(atoms[min(found)])
        case Member(holder):
            return atoms[holder]
        case Tuple(_, holder):
            return TUPLES.get(holder) or atoms[holder]
        case Frozen(_, is_list):
            return list if is_list else tuple
        case Ref():
            return vars(kind.node.holder).get("python", kind.node.holder)
        case View(field):
            is_list = field.lists[-len(field.shape)] if field.lists else not field.frozen
            return list if is_list else tuple
        case Record(layout):
            return layout.holder
        case Pairs():
            return mappings.Dispatch
    return SCALARS.get(kind) or (GeneratorType if isinstance(kind, Generator) else FunctionType)


def is_frozen(holder: type) -> bool:
    options = getattr(holder, "__dataclass_params__", None)
    return holder is frozenset or bool(options and options.frozen)


def is_instance(b: Builder, value: Value, holders: Any) -> Word:
    return truth(issubclass(class_of(b, value.kind), holders))


def method_of(b: Builder, kind: Kind, name: str, after: type | None = None) -> Any:
    """What a class has under a name, as it stands in the class, or None.

    With `after`, only the classes that follow that one count.
    """
    holder = kind.node.holder if isinstance(kind, Ref) else class_of(b, kind)
    if hasattr(holder, "_fields") and name in OF_NAMED_TUPLES:
        return OF_NAMED_TUPLES[name]
    bases = holder.__mro__[holder.__mro__.index(after) + 1 if after else 0 : -1]
    for base in bases:
        stand_in = next((ours for theirs, ours in STAND_INS if _is_just(base, theirs)), None)
        for each in stand_in.__mro__[:-1] if stand_in else [base]:
            if name in vars(each):
                return vars(each)[name]
        if stand_in:
            return None
    return None


def _is_just(holder: type, theirs: Any) -> bool:
    return holder is theirs or holder in getattr(theirs, "__args__", ())


def noun(b: Builder, kind: Kind) -> str:
    name = class_of(b, kind).__name__
    return "None" if name == "NoneType" else f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"
