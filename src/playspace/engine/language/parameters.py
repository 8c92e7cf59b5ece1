"""Give parameters the types of their defaults, so that no value causes a compile."""

import inspect
import json
import math
from collections.abc import Mapping
from enum import Enum
from typing import Any, Literal, get_args, get_origin

import numpy as np

from ...errors import InputError, located, unknown
from .acceptance import is_acceptance
from .card_tables import Rows
from .moves import COLLECTIONS, words
from .ordering import in_order

TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
NOUNS = {bool: "true or false", int: "a whole number", float: "a number"}


def defaults(holder: type) -> dict[str, Any]:
    """A class's public attributes, other than its methods, inner classes and accepted findings."""
    found: dict[str, Any] = {}
    for base in holder.__mro__:
        for name, value in vars(base).items():
            if name[0] != "_" and not callable(value) and not hasattr(value, "__get__"):
                found.setdefault(name, value)
    return {name: value for name, value in found.items() if not is_acceptance(name, value)}


def choices(holder: type, name: str) -> tuple[Any, ...]:
    """The values that a `Literal` annotation or an enum allows, or none if there is neither."""
    hint = _hint(holder, name)
    if isinstance(default := getattr(holder, name, None), Enum) and get_origin(hint) is not Literal:
        return tuple(type(default))
    return get_args(hint) if get_origin(hint) is Literal else ()


def parameters(holder: type, values: Mapping[str, Any]) -> dict[str, Any]:
    """All parameters of a class. A value may be given as text, as on a command line."""
    known = defaults(holder)
    cells = [name for name in values if isinstance(known.get(name.partition(".")[0]), Rows)]
    for name in values:
        if name not in known and name not in cells:
            raise unknown("parameter", name, known)
    result = {k: _like(k, v, values.get(k, v), _hint(holder, k)) for k, v in known.items()}
    for name in values:
        if name not in known:
            row, column = _cell(result, name)
            row[column] = _like(name, row[column], values[name], None)
        elif (allowed := choices(holder, name)) and result[name] not in allowed:
            what = name if isinstance(result[name], str) else f"design with {name} ="
            raise unknown(what, result[name], map(str, allowed))
    return result


def setting(parameters: Mapping[str, Any], name: str) -> Any:
    """A parameter or a cell as plain data, which would set it to the value that it has."""
    if name not in parameters:
        row, column = _cell(parameters, name)
        return row[column]
    value = parameters[name]
    return value.source if isinstance(value, Rows) else as_data(value)


def as_data(value: Any) -> Any:
    """As JSON can hold it. A card or a member of an enum goes by its name."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, dict):
        return {words(key): as_data(item) for key, item in value.items()}
    if isinstance(value, COLLECTIONS):
        return [*map(as_data, in_order(value))]
    is_plain = value is None or isinstance(value, int | float | str)
    return value if is_plain and not isinstance(value, Enum) else words(value)


def optional_number(hint: Any) -> Any:
    """`int` for `int | None`. `prepare` may fill in such a parameter, where it is not set."""
    return next((kind for kind in (int, float) if hint == kind | None), None)


def _cell(parameters: Mapping[str, Any], name: str) -> tuple[dict[str, Any], str]:
    table, _, path = name.partition(".")
    if not isinstance(parameters.get(table), Rows):
        raise unknown("parameter", name, parameters)
    with located(name):
        return parameters[table].cell(path)


def _hint(holder: type, name: str) -> Any:
    for base in holder.__mro__:
        if name in (hints := inspect.get_annotations(base)):
            try:
                return inspect.get_annotations(base, eval_str=True)[name]
            except NameError:
                return hints[name]
    return None


def _like(name: str, default: Any, value: Any, hint: Any) -> Any:
    if isinstance(default, Enum):
        return _member(name, type(default), value)
    if _allows_none(hint) and (value is None or str(value).lower() in ("none", "null")):
        return None
    if default is None and str in get_args(hint):
        return str(value)
    if isinstance(default, str):
        return str(value)
    if isinstance(default, Rows):
        return default.replaced(default.source if value is default else str(value))
    if default is None and (kind := optional_number(hint)):
        return None if _parsed(value) is None else _like(name, kind(), value, kind)
    if isinstance(default, int | float):
        kind = float if hint in (float, "float") else type(default)  # As in `x: float = 0`.
        if (number := _number(_parsed(value), kind)) is None:
            raise InputError(f"{name} must be {NOUNS.get(kind, 'a number')}, not {value!r}")
        return number
    if (model := table_of(default)) is None:
        return value if value is default else _collection(name, default, value)
    table = table_of(_parsed(value))
    if table is None or table.ndim != model.ndim or np.any(table.astype(model.dtype) != table):
        raise InputError(f"{name} must be like {model.tolist()}, not {value!r}")
    return table.astype(model.dtype)


def _collection(name: str, default: Any, value: Any) -> Any:
    """Words may be given as `a,b` or `[a,b]`. Anything else is JSON."""
    parsed = _parsed(value)
    if isinstance(default, COLLECTIONS):
        is_of_words = all(isinstance(item, str) for item in default)
        if is_of_words and isinstance(value, str) and not isinstance(parsed, list):
            parsed = [word.strip() for word in value.strip("[]").split(",") if word.strip()]
        if isinstance(parsed, COLLECTIONS):
            return parsed if hasattr(default, "_fields") else type(default)(parsed)
    elif not isinstance(default, dict) or isinstance(parsed, dict):
        return parsed
    raise InputError(f"{name} must be like {default!r:.60}, written as JSON, not {value!r}")


def _allows_none(hint: Any) -> bool:
    return not {None, type(None)}.isdisjoint(get_args(hint))


def _member(name: str, members: type[Enum], value: Any) -> Enum:
    """By its name, in any case, or by its value."""
    for member in members:
        if value is member or str(value).lower() in (member.name.lower(), str(member.value)):
            return member
    raise unknown(name, value, members.__members__)


def _parsed(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    for parse in (int, float, json.loads):
        try:
            return parse(value)
        except (ValueError, RecursionError):
            continue
    return TRUTHS.get(value.lower(), value)


def _number(value: Any, kind: type) -> Any:
    try:
        result = kind(value)
        fits = -(2**63) <= result < 2**63 if kind is int else math.isfinite(result)
    except (TypeError, ValueError, OverflowError):
        return None
    return result if fits and result == value else None


def table_of(value: Any) -> np.ndarray | None:
    if isinstance(value, list | tuple) and any(map(_is_named, value)):
        return None
    try:
        table = np.asarray(value)
    except ValueError:  # Rows of unequal length.
        return None
    return table if table.ndim and table.size and table.dtype.kind in "biuf" else None


def _is_named(value: Any) -> bool:
    """Would a table of numbers lose its name, or those of its parts?"""
    if isinstance(value, Enum) or hasattr(value, "_fields"):
        return True
    return isinstance(value, list | tuple) and any(map(_is_named, value[:1]))
