"""The names that a game could give to a move, found by asking its `name` about moves not seen."""

import ast
import inspect
import linecache
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ..design import Design
from ..language.card_tables import Rows
from ..language.moves import Action, Move, action
from ..loading.blame import is_authored
from ..play.watchdog import Stall, watching
from .families import named_by_families

LEAST_RANGE, MOST_RANGE = 64, 1024  # Of the values that each part of a move is given.
MOST_KINDS, EXAMPLES = 20, 3  # Moves that are varied: so many of each of so many kinds.


def possible_actions(design: Design, seen: Mapping[Move, Action], patience: float) -> set[Action]:
    """Kinds and subjects that the game spells out. A subject that it computes is left empty."""
    if not all(isinstance(part, int) for move in seen for part in _parts(move)):
        return named_by_families(design, {*seen.values()})
    words = _spelt_out(design)
    found = _probed(design, seen, patience)
    subjects: dict[str, dict[Move, str]] = defaultdict(dict)  # By kind.
    for move, (kind, subject, _) in seen.items():
        subjects[kind][move] = subject
    # Where most are computed, as words or coordinates are, the rest match a literal by chance.
    computed = {k for k, each in subjects.items() if not _are_mostly_in(words, {*each.values()})}
    deciding = {kind: _deciding_parts(each) for kind, each in subjects.items()}
    kinds = words if _are_mostly_in(words, subjects) else set()
    return {
        Action(kind, subject if subject in words and kind not in computed else "")
        for move, (kind, subject, _) in found.items()
        if kind in subjects or kind in kinds
        if not _is_rewording(move, deciding.get(kind, {}))
    }


def _deciding_parts(subjects: Mapping[Move, str]) -> dict[int, set[int]]:
    """The parts of one kind's moves that each tell its subjects apart, and the values they had."""
    if len({*subjects.values()}) < 2:
        return {}
    found = {}
    for place, values in enumerate(zip(*map(_parts, subjects), strict=False)):
        if len({*zip(values, subjects.values(), strict=True)}) == len({*values}):
            found[place] = {*values}
    return found


def _is_rewording(move: Move, deciding: Mapping[int, set[int]]) -> bool:
    """Is it about a thing that was seen? Its other parts, say a count of 0, may alter the words."""
    return bool(deciding) and all(_parts(move)[place] in deciding[place] for place in deciding)


def _are_mostly_in(words: set[str], names: Iterable[str]) -> bool:
    known = [name in words for name in names if name]
    return 2 * sum(known) >= len(known)


def _probed(design: Design, seen: Mapping[Move, Action], patience: float) -> dict[Move, Action]:
    """The names of moves near those seen, and then of moves near those of any new kind."""
    rules, found = design.plain(), dict(seen)
    largest = max(part for move in seen for part in _parts(move))
    values = range(min(max(LEAST_RANGE, 4 * largest), MOST_RANGE))

    def ask_around(moves: Iterable[Move]) -> None:
        for move in (near for each in moves for near in _neighbours(each, values)):
            rules._pulse += 1
            try:
                found[move] = found.get(move) or action(rules, move)
            except Stall:
                raise
            except Exception:  # Most of these moves mean nothing.
                continue

    kinds = {name.kind for name in seen.values()}
    with suppress(Stall), watching(lambda: rules._pulse, patience, compiled=False):
        ask_around(_examples(seen))
        ask_around(_examples({k: name for k, name in found.items() if name.kind not in kinds}))
    return found


def _examples(named: Mapping[Move, Action]) -> list[Move]:
    """A few moves of each kind, spread from the lowest to the highest."""
    by_kind: dict[str, list[Move]] = defaultdict(list)
    for move in sorted(named):
        by_kind[named[move].kind].append(move)
    return [
        moves[(len(moves) - 1) * place // (EXAMPLES - 1)]
        for moves in [*by_kind.values()][:MOST_KINDS]
        for place in range(EXAMPLES)
    ]


def _parts(move: Move) -> tuple[int, ...]:
    return move if isinstance(move, tuple) else (move,)


def _neighbours(move: Move, values: range) -> Iterable[Move]:
    if not isinstance(move, tuple):
        return values
    return ((*move[:i], x, *move[i + 1 :]) for i in range(len(move)) for x in values)


def _spelt_out(design: Design) -> set[str]:
    """The rows of the game's tables, and the string literals in its files, but for numbers."""
    tables = (value for value in design.parameters.values() if isinstance(value, Rows))
    words = {row for table in tables for row in table}
    methods = inspect.getmembers(design.game.authored, inspect.isfunction)
    files = [*filter(is_authored, {method.__code__.co_filename for _, method in methods})]
    for file in files:  # It grows.
        with suppress(SyntaxError):  # A notebook's cell may not be plain Python.
            for node in ast.walk(ast.parse("".join(linecache.getlines(file)))):
                words.update(_literals(node))
                files += [each for each in _imported(Path(file), node) if each not in files]
    return {word for word in words if any(map(str.isalpha, word))}


def _literals(node: ast.AST) -> list[str]:
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "split"), []):
            return text.split()
    return []


def _imported(file: Path, node: ast.AST) -> Iterator[str]:
    """The files beside `file` that a statement imports."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        module = getattr(node, "module", None)
        for name in [module] if module else [alias.name for alias in node.names]:
            if (neighbour := file.parent / f"{name}.py").is_file():
                yield str(neighbour)
