"""Translate expressions, and assign to the targets of loops and assignments."""

import ast
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from types import CodeType, FunctionType
from typing import Any

from ....loading.source import tree_of
from ...library import lists, mappings
from ...operations import attributes, comparisons, iteration, operators, subscripts, text
from ...operations.construction import fresh_list
from ...operations.sequences import append, unpack
from ..builder import Builder
from ..cells import Refusal
from ..code import FALSE, TRUE, Unreachable, Word
from ..frames import Frame, scope_of
from ..kinds import BOOL, PLAIN, Tuple, is_static
from ..origins import is_library
from ..sources import Body, Closure, Generator, Pairs, Super, is_generator
from ..values import NONE, Value, items_of, of, tuple_of
from .callees import call
from .calls import Rest
from .effects import Effects
from .variables import assign, open_frame, read

WAYS_OUT = {
    ast.Await: "rules cannot await",
    ast.Yield: "yield has no value here; make it a statement by itself",
    ast.YieldFrom: "yield from has no value here; make it a statement by itself",
}


def evaluate(b: Builder, node: ast.expr) -> Value:
    frame, outer = b.frame, b.frame.node
    frame.node = node
    if not (value := _evaluate(b, node)).type:
        raise Unreachable
    frame.node = outer  # After a refusal it stays, and gives the line.
    return value


def _evaluate(b: Builder, node: ast.expr) -> Value:
    match node:
        case ast.Constant(value):
            return b.constant(value)
        case ast.Name(name):
            return read(b, name)
        case ast.Attribute(owner, name):
            return attributes.get_attribute(b, evaluate(b, owner), name)
        case ast.Subscript(owner, ast.Slice() as part):
            return subscripts.get_slice(b, evaluate(b, owner), bounds(b, part))
        case ast.Subscript(owner, index):
            return subscripts.get_item(b, evaluate(b, owner), evaluate(b, index))
        case ast.Call():
            return _call(b, node)
        case ast.BinOp(left, operator, right):
            return operators.binary(b, operator, evaluate(b, left), evaluate(b, right))
        case ast.UnaryOp(ast.Not()):
            return of(BOOL, condition(b, node))
        case ast.UnaryOp(operator, operand):
            return operators.unary(b, operator, evaluate(b, operand))
        case ast.Compare(left, relations, others):
            return of(BOOL, _chain(b, evaluate(b, left), relations, others))
        case ast.BoolOp(operator, values):
            return _first_deciding(b, isinstance(operator, ast.Or), values)
        case ast.IfExp(test, yes, no):
            return b.when(condition(b, test), partial(evaluate, b, yes), partial(evaluate, b, no))
        case ast.NamedExpr(ast.Name(name), value):
            assign(b, name, found := evaluate(b, value))
            return found
        case ast.JoinedStr(parts):
            return text.joined(b, [*map(partial(_formatted, b), parts)])
        case ast.Lambda():
            return closure(b, node)
        case ast.GeneratorExp():
            return _generator(b, node, partial(evaluate, b, node.elt))
    return _display(b, node)


def _display(b: Builder, node: ast.expr) -> Value:
    match node:
        case ast.Tuple(items):
            parts = _spread(b, items)
            if not any(isinstance(part, Rest) for part in parts):
                return tuple_of([*map(b.settled, parts)])
            return b.call(tuple, _listed(b, parts))
        case ast.List(items):
            parts = _spread(b, items)
            return tuple_of(parts) if _hold_lambdas(parts) else _listed(b, parts)
        case ast.Set(items):
            return b.call(set, _listed(b, _spread(b, items)))
        case ast.Dict(keys, values):
            return _dict(b, keys, values)
        case ast.ListComp(item):
            return b.call(lists.new_list, _generator(b, node, partial(evaluate, b, item)))
        case ast.SetComp(item):
            return b.call(set, _generator(b, node, partial(evaluate, b, item)))
        case ast.DictComp(key, value):
            pair = ast.copy_location(ast.Tuple([key, value], ast.Load()), node)
            return b.call(mappings.new_dict, _generator(b, node, partial(_display, b, pair)))
    raise Refusal(WAYS_OUT.get(type(node), f"{ast.unparse(node)} does not compile"))


def _dict(b: Builder, keys: list[ast.expr | None], values: list[ast.expr]) -> Value:
    names = {ast.unparse(key) for key in keys if isinstance(key, ast.Constant | ast.Attribute)}
    if len(names) == len(keys):
        pairs = [
            tuple_of([evaluate(b, x) for x in pair if x]) for pair in zip(keys, values, strict=True)
        ]
        if _hold_lambdas(pairs):
            return of(Pairs(tuple_of(pairs)))
        made = b.call(mappings.new_dict)
        for pair in pairs:
            b.call(mappings.Dict.__setitem__, made, *items_of(pair))
        return made
    made = b.call(mappings.new_dict)
    for key, value in zip(keys, values, strict=True):
        if key is None:
            b.call(mappings.Dict.update, made, evaluate(b, value))
        else:
            b.call(mappings.Dict.__setitem__, made, evaluate(b, key), evaluate(b, value))
    return made


def _hold_lambdas(parts: list[Value]) -> bool:
    """Those that use variables have no form in memory, so what holds them can only be read."""
    is_spelt_out = not any(isinstance(part, Rest) or is_generator(part) for part in parts)
    return is_spelt_out and any(is_static(part.type) for part in parts)


def _spread(b: Builder, nodes: list[ast.expr]) -> list[Value]:
    """A starred part whose length is not known is a `Rest`."""
    parts: list[Value] = []
    for node in nodes:
        if not isinstance(node, ast.Starred):
            parts.append(evaluate(b, node))
            continue
        value = evaluate(b, node.value)
        if len(value.type) == 1 and isinstance(value.kind, Tuple) and value.kind.holder >= PLAIN:
            parts += items_of(value)
        else:
            outer, b.frame.node = b.frame.node, node
            parts.append(Rest(*b.call(tuple, value)))
            b.frame.node = outer
    return parts


def _listed(b: Builder, parts: list[Value]) -> Value:
    made = fresh_list(b, len(parts))
    for part in parts:
        if isinstance(part, Rest):
            iteration.pour(b, made, Value(*part))
        else:
            append(b, made, part)
    return made


def bounds(b: Builder, part: ast.Slice) -> list[Value]:
    return [b.settled(evaluate(b, x)) if x else NONE for x in (part.lower, part.upper, part.step)]


def _formatted(b: Builder, part: Any) -> text.Piece:
    if isinstance(part, ast.Constant):
        return text.Piece(b.constant(part.value))
    form = b.atom_of(evaluate(b, part.format_spec)) if part.format_spec else ""
    conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
    return text.Piece(evaluate(b, part.value), f"{{{conversion}:{form}}}")


def _call(b: Builder, node: ast.Call) -> Value:
    callee = evaluate(b, node.func)
    if callee.atom is not None and b.atom_of(callee) is super and not node.args:
        first = b.frame.tree.args.args[0].arg
        return of(Super(b.atom_of(read(b, "__class__")), read(b, first)))
    if callee.atom is not None and b.atom_of(callee) is print:
        return _print(b, node)
    arguments = _spread(b, node.args)
    places = [place for place, each in enumerate(arguments) if isinstance(each, Rest)]
    if places and places[0] < len(arguments) - 1:
        rest = Rest(*b.call(tuple, _listed(b, arguments[places[0] :])))
        arguments = [*arguments[: places[0]], rest]
    named: dict[str, Value] = {}
    for keyword in node.keywords:
        value = evaluate(b, keyword.value)
        named |= {keyword.arg: value} if keyword.arg else _keywords(b, value)
    return call(b, callee, arguments, named)


def _keywords(b: Builder, table: Value) -> dict[str, Value]:
    """For `**table`, whose keys must be known."""
    if is_library(b.frame.function):
        return {b.atom_of(name): value for name, value in map(items_of, items_of(table))}
    if table.atom is None or not isinstance(names := b.atom_of(table), dict):
        raise Refusal("** compiles in a call only with a constant dict; name the arguments")
    return {name: subscripts.get_item(b, table, b.constant(name)) for name in names}


def _print(b: Builder, node: ast.Call) -> Value:
    """It prints nothing."""
    effects = Effects(b.program.inventory)
    for argument in (*node.args, *node.keywords):
        for part in effects.parts(argument, b.frame.tree):
            evaluate(b, part)
    return NONE


def condition(b: Builder, node: ast.expr) -> Word:
    """Whether it is true, with no need for its value."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return b.code.negation(condition(b, node.operand))
    if not isinstance(node, ast.BoolOp):
        return comparisons.truth_of(b, evaluate(b, node))
    found = condition(b, node.values[0])
    for other in node.values[1:]:
        found = _then(b, isinstance(node.op, ast.Or), found, partial(condition, b, other))
    return found


def _then(b: Builder, is_or: bool, first: Word, second: Callable[[], Word]) -> Word:
    if is_or:
        return b.when(first, lambda: of(BOOL, TRUE), lambda: of(BOOL, second())).word
    return b.when(first, lambda: of(BOOL, second()), lambda: of(BOOL, FALSE)).word


def _first_deciding(b: Builder, is_or: bool, nodes: list[ast.expr]) -> Value:
    first = evaluate(b, nodes[0])
    if len(nodes) == 1:
        return first
    is_true, rest = comparisons.truth_of(b, first), partial(_first_deciding, b, is_or, nodes[1:])
    if is_or:
        return b.when(is_true, lambda: first, rest)
    return b.when(is_true, rest, lambda: first)


def _chain(b: Builder, left: Value, relations: list[ast.cmpop], others: list[ast.expr]) -> Word:
    other = others[0]
    if isinstance(relations[0], ast.In | ast.NotIn) and isinstance(other, ast.List | ast.Set):
        other = _as_tuple(other)
    holds = comparisons.relate(b, relations[0], left, right := evaluate(b, other))
    if len(others) == 1:
        return holds
    return _then(b, False, holds, lambda: _chain(b, right, relations[1:], others[1:]))


@cache
def _as_tuple(display: ast.List | ast.Set) -> ast.expr:
    """What an expression makes is known by its node, so there is one for all translations."""
    return ast.copy_location(ast.Tuple(display.elts, ast.Load()), display)


def closure(b: Builder, tree: ast.Lambda | ast.FunctionDef) -> Value:
    """A lambda that sees no variable is a constant, so it can be kept in a list or a dict."""
    names = [each.arg for each in (*tree.args.posonlyargs, *tree.args.args)]
    pairs = [*zip(reversed(names), reversed(tree.args.defaults), strict=False)]
    named = zip(tree.args.kwonlyargs, tree.args.kw_defaults, strict=True)
    pairs += [(each.arg, default) for each, default in named if default]
    outer_names = scope_of(tree).reads.keys() - scope_of(tree).assigned.keys()
    if isinstance(tree, ast.Lambda) and not pairs and not any(map(b.frame.owner_of, outer_names)):
        known, function = b.program.constants.known, b.frame.function
        if tree not in known and (code := _code_of(tree, function.__code__)):
            known[tree] = FunctionType(code, function.__globals__)
        if tree in known:
            return b.constant(known[tree])
    return of(Closure(tree, b.frame, {name: evaluate(b, default) for name, default in pairs}))


def _code_of(tree: ast.Lambda, outer: CodeType) -> CodeType | None:
    for code in (each for each in outer.co_consts if isinstance(each, CodeType)):
        if tree_of(code) is tree and not code.co_freevars:
            return code
        if found := _code_of(tree, code):
            return found
    return None


def _generator(b: Builder, node: Any, item: Callable[[], Value]) -> Value:
    """As in Python, its first loop's items are found at once, and all else as it is used."""
    maker, first = b.frame, evaluate(b, node.generators[0].iter)

    def run(body: Body) -> None:
        frame = Frame(maker.function, node, (maker.path, id(node)), maker, b.frame, node)

        def loop(depth: int, values: Value) -> None:
            iteration.iterate(b, values, partial(each, depth))

        def each(depth: int, value: Value) -> None:
            clause, skip = node.generators[depth], b.code.block()
            store(b, clause.target, value)
            with suppress(Unreachable):
                for test in clause.ifs:
                    if (holds := condition(b, test)) == FALSE:
                        break
                    b.code.branch(holds, kept := b.code.block(), skip)
                    b.code.label = kept
                else:
                    if depth + 1 < len(node.generators):
                        loop(depth + 1, evaluate(b, node.generators[depth + 1].iter))
                    else:
                        body(item())
                b.code.jump(skip)
            b.code.label = skip

        with b.within(frame):
            open_frame(b, frame, {})
            loop(0, first)

    return of(Generator(run))


def store(b: Builder, target: ast.expr, value: Value, source: ast.expr | None = None) -> None:
    """`source` is the expression that gave the value, if there is one."""
    match target:
        case ast.Name(name):
            assign(b, name, value)
        case ast.Attribute(owner, name):
            attributes.set_attribute(b, evaluate(b, owner), name, value, source)
        case ast.Subscript(owner, ast.Slice() as part):
            subscripts.set_slice(b, evaluate(b, owner), bounds(b, part), value)
        case ast.Subscript(owner, index):
            subscripts.set_item(b, evaluate(b, owner), evaluate(b, index), value, source)
        case ast.Tuple(targets) | ast.List(targets):
            stars = [place for place, each in enumerate(targets) if isinstance(each, ast.Starred)]
            parts = unpack(b, value, len(targets), stars[0] if stars else None)
            sources = source.elts if isinstance(source, ast.Tuple) and not stars else []
            for place, (each, item) in enumerate(zip(targets, parts, strict=True)):
                own = sources[place] if len(sources) == len(targets) else None
                store(b, each.value if isinstance(each, ast.Starred) else each, item, own)
