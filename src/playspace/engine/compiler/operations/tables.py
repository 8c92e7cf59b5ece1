"""Look up what a constant holds, or what a function gives for it, in a table that Python fills."""

from collections.abc import Callable, Sequence
from itertools import product
from math import prod
from typing import Any

import numpy as np

from ...loading.inventory import is_atom, members_of
from ..translation.builder import Builder, stride_of
from ..translation.cells import Refusal
from ..translation.code import FALSE, INVARIANT, TRUE, WORD_BYTES, Word, integer
from ..translation.constants import WAYS, Recipe
from ..translation.kinds import (
    BOOL,
    FLOAT,
    INT,
    POINTER,
    Atoms,
    Frozen,
    Member,
    Tuple,
    Type,
    is_whole,
    join_all,
)
from ..translation.runtime import TABLES
from ..translation.values import Value, items_of, of
from .classes import class_of, noun
from .numbers import low_bits

FEW = 4  # Atoms that are quicker to compare with than to look up.
LARGEST_TABLE = 40_000
SMALL_NUMBERS = [range(-20, 201), range(-1, 64), range(16)]  # The first that fits is tabulated.
UNNAMED_FLAGS = "these flags have no name; test them with &"
SPAN: Type = (Tuple(((INT,), (INT,))),)


def numbers_of(value: Value) -> tuple[int, ...]:
    kind = value.kind
    assert isinstance(kind, Atoms)
    return tuple(sorted(kind.numbers))


def atoms_of(b: Builder, value: Value) -> list[Any]:
    return [b.program.inventory.atoms[each] for each in numbers_of(value)]


def varies(b: Builder, value: Value) -> bool:
    return not b.program.inventory.varying.isdisjoint(numbers_of(value))


def address(b: Builder, recipe: Recipe, is_varying: bool) -> Word:
    constants = b.program.constants
    if not is_varying:
        if recipe not in constants.known:
            constants.known[recipe] = constants.table(constants.array(recipe).ravel().tolist())
        return constants.known[recipe]
    place = constants.recipes.setdefault(recipe, len(constants.recipes))
    return b.code.load(POINTER, b.code.at(TABLES, place, WORD_BYTES), "", INVARIANT)


def _row(b: Builder, table: Word, index: Word, whole: Type) -> Value:
    return b.load(whole, b.code.at(table, index, stride_of(whole)), "", INVARIANT)


def _index(b: Builder, value: Value, lowest: int) -> Word:
    return integer(0) if value.atom is not None else b.code.op("sub", value.word, integer(lowest))


def by_atom(b: Builder, value: Value, words: Sequence[int]) -> Word:
    """The one of `words` that has the atom's place among those that it may be."""
    numbers = numbers_of(value)
    if len({*words}) == 1:
        return integer(words[0])
    table = np.zeros(numbers[-1] - numbers[0] + 1, np.int64)
    table[np.array(numbers) - numbers[0]] = words
    where = b.program.constants.table(table.tolist())
    return _row(b, where, _index(b, value, numbers[0]), (INT,)).word


def is_among(b: Builder, value: Value, wanted: set[int] | frozenset[int]) -> Word:
    numbers = numbers_of(value)
    inside = [each for each in numbers if each in wanted]
    if len(inside) in (0, len(numbers)):
        return TRUE if inside else FALSE
    if len(inside) > FEW:
        return b.code.compare("ne", by_atom(b, value, [n in wanted for n in numbers]), integer(0))
    found = FALSE
    for each in inside:
        found = b.code.either(found, b.code.compare("eq", value.word, integer(each)))
    return found


def column(b: Builder, value: Value, way: str, argument: Any, error: type) -> Value:
    """An attribute or an item of each atom. Those that lack it raise `error`."""
    program, found = b.program, {}
    for each in numbers_of(value):
        try:
            (found[each],) = WAYS[way](program.inventory, Recipe(way, (each,), argument))
        except (LookupError, AttributeError):
            continue
    b.require(is_among(b, value, {*found}), error, f"there is no {argument!r}")
    is_varying = varies(b, value) and not all(map(is_atom, found.values()))
    if len(found) == 1 and not is_varying:
        return b.constant(*found.values())
    recipe = Recipe(way, tuple(found), argument, program.constants.type_of([*found.values()]))
    index = b.code.op("sub", value.word, integer(recipe.numbers[0]))
    return _row(b, address(b, recipe, is_varying), index, recipe.type)


def member(b: Builder, owner: int, name: str, choices: Sequence[Any]) -> Value:
    """A parameter, or what `prepare` gives, that is more than numbers."""
    value = b.program.inventory.members[owner, name]
    if is_atom(value) and not choices:
        return b.constant(value)
    whole = b.program.constants.type_of([value, *choices])
    return _row(b, address(b, Recipe("member", (), (owner, name), whole), True), integer(0), whole)


def thawed(b: Builder, value: Value, part: str = "items") -> Value:
    """The items of constants of one class, or the values of dicts, as a sequence."""
    constants, numbers, is_varying = b.program.constants, numbers_of(value), varies(b, value)
    if (numbers, part) not in constants.known:
        items = WAYS["items"](b.program.inventory, Recipe("items", numbers, part))
        is_dict = issubclass(class_of(b, value.kind), dict)
        constants.known[numbers, part] = constants.type_of(items, is_varying and not is_dict)
    item = constants.known[numbers, part]
    if len(numbers) == 1 and not is_varying:
        start, length = integer(0), integer(len(b.atom_of(value)))
    else:
        spans = address(b, Recipe("spans", numbers, part, SPAN), is_varying)
        start, length = _row(b, spans, _index(b, value, numbers[0]), SPAN).words
    table = address(b, Recipe("items", numbers, part, item), is_varying)
    is_list = not issubclass(class_of(b, value.kind), tuple | str)
    return of(Frozen(item, is_list), b.code.at(table, start, stride_of(item)), length)


def ranks(b: Builder, left: Value, right: Value) -> tuple[Word, Word]:
    """Their places in the one order of all values."""
    program, numbers = b.program, numbers_of(Value(join_all([left.type, right.type])))
    is_varying = any(varies(b, each) for each in (left, right))
    new = {n: program.inventory.atoms[n] for n in numbers if n >= program.listed and is_varying}
    if not all(type(each) is str for each in new.values()):
        raise Refusal("these constants cannot be put in order with a design's; sort by a key")
    table = address(b, Recipe("ranks", numbers, tuple(new.items()), (INT,)), is_varying)
    indexes = [b.code.op("sub", each.word, integer(numbers[0])) for each in (left, right)]
    return _row(b, table, indexes[0], (INT,)).word, _row(b, table, indexes[1], (INT,)).word


def tabulate(b: Builder, function: Callable[..., Any], *given: Value) -> Value:
    """Call a function now, for all that its arguments can be. It must depend on nothing else."""
    for place, value in enumerate(given):
        if len(value.type) > 1 or value.kind.slot == ("move",):
            before, after = given[:place], given[place + 1 :]
            return b.split(value, lambda x: tabulate(b, function, *before, x, *after))  # noqa: B023
        if isinstance(kind := value.kind, Tuple) and kind.holder >= 0:
            return _tabulate_parts(b, function, given, place)
    sizes = [len(_domain(b, each, range(0))) for each in given]
    unknown, known = sizes.count(0), prod(filter(None, sizes))
    fitting = (each for each in SMALL_NUMBERS if known * len(each) ** unknown <= LARGEST_TABLE)
    if (small := next(fitting, None)) is None:
        raise Refusal("this makes too many different words; keep their parts in a tuple")
    index, domains = integer(0), [_domain(b, each, small) for each in given]
    for value, domain in zip(given, domains, strict=True):
        if len(domain) > 1:
            index = b.code.op("mul", index, integer(len(domain)))
            index = b.code.op("add", index, _place(b, value, domain))
    return _looked_up(b, [_tried(function, each) for each in product(*domains)], index)


def _tabulate_parts(b: Builder, function: Any, given: Sequence[Value], place: int) -> Value:
    parts, holder = items_of(given[place]), class_of(b, given[place].kind)
    end = place + len(parts)

    def regrouped(*flat: Any) -> Any:
        whole = flat[place:end] if holder is tuple else holder(*flat[place:end])
        return function(*flat[:place], whole, *flat[end:])

    return tabulate(b, regrouped, *given[:place], *parts, *given[place + 1 :])


def _domain(b: Builder, value: Value, small: range) -> Sequence[Any]:
    kind = value.kind
    if value.literal is not None:
        return [value.literal]
    if isinstance(kind, Atoms):
        return atoms_of(b, value)
    if isinstance(kind, Member):
        return members_of(b.program.inventory.atoms[kind.holder])
    if kind in (INT, FLOAT):
        b.program.storage.tell_kinds_apart()
    if not is_whole(kind):
        way_out = "keep the parts in a tuple, or make the text in name or draw"
        raise Refusal(f"text cannot be made from {noun(b, kind)} in a rule; {way_out}")
    return [False, True] if kind == BOOL else small


def _place(b: Builder, value: Value, domain: Sequence[Any]) -> Word:
    if isinstance(value.kind, Atoms):
        return by_atom(b, value, range(len(domain)))
    word = low_bits(b, b.settled(value))
    if isinstance(domain, range):
        place = b.code.op("sub", word, integer(domain.start))
        message = f"a number in a word must be from {domain[0]} to {domain[-1]}; use a tuple"
        b.require(b.code.compare("ult", place, integer(len(domain))), Refusal, message)
        return place
    place = integer(-1)
    for at, each in enumerate(domain):
        place = b.code.select(b.code.compare("eq", word, integer(int(each))), integer(at), place)
    b.require(b.code.compare("sge", place, integer(0)), Refusal, UNNAMED_FLAGS)
    return place


def _tried(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    try:
        return function(*arguments)
    except Refusal:
        raise
    except Exception as error:
        return error


def _looked_up(b: Builder, results: list[Any], index: Word) -> Value:
    constants, errors = b.program.constants, [x for x in results if isinstance(x, Exception)]
    values = [each for each in results if not isinstance(each, Exception)]
    if errors:
        is_fine = FALSE
        if values:
            table = constants.table([not isinstance(each, Exception) for each in results])
            is_fine = _row(b, table, index, (BOOL,)).word
        is_known = type(errors[0]).__module__ == "builtins"
        b.require(is_fine, type(errors[0]) if is_known else ValueError, str(errors[0]))
    whole = constants.type_of(values)
    rows = [constants.words(values[0] if isinstance(x, Exception) else x, whole) for x in results]
    if all(row == rows[0] for row in rows):
        return b.constant(values[0])
    return _row(b, constants.table([word for row in rows for word in row]), index, whole)
