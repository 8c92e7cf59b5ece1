"""Translate statements. One that is refused is noted, and the rest are still gone through."""

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from .....errors import InputError
from ....play.watchdog import Stall
from ...operations import attributes, iteration, operators, subscripts
from ...operations.sequences import append
from ..builder import Builder
from ..cells import Refusal
from ..code import FALSE, TRUE, UNLIKELY, Unreachable, Word, integer
from ..frames import Known, Loop, assigned_in, merged
from ..kinds import I64
from ..origins import is_authors, is_library
from ..runtime import ALARM_SYMBOL, THREAD_SYMBOL
from ..values import NONE, Value
from .expressions import bounds, closure, condition, evaluate, store
from .patterns import expect, match
from .variables import Poisoned, assign, note_views

WAYS_OUT: dict[type, str] = {
    ast.Try: "try does not compile; test with if, as in `if card in hand`",
    ast.With: "with does not compile; open files in prepare",
    ast.Import: "import does not compile inside a rule; move it to the top of the file",
    ast.ImportFrom: "import does not compile inside a rule; move it to the top of the file",
    ast.ClassDef: "a class does not compile inside a rule; move it to the top of the file",
    ast.FunctionDef: "a decorator does not compile inside a rule; move the function to the top",
    ast.Global: "global does not compile; keep what changes in State",
}


def run_frame(b: Builder) -> None:
    """It ends by returning, and so raises Unreachable."""
    tree = b.frame.tree
    if isinstance(tree, ast.Lambda):
        run_block(b, [ast.copy_location(ast.Return(tree.body), tree.body)])
    else:
        run_block(b, tree.body)
    _return(b, NONE)


def run_block(b: Builder, statements: Sequence[ast.stmt]) -> None:
    frame = b.frame
    for statement in statements:
        frame.node = statement
        try:
            _run(b, statement)
        except Refusal as refusal:
            if not is_authors(frame.function) or _is_postponed(b):
                raise
            _note(b, statement, refusal)
        except (AssertionError, AttributeError, LookupError, TypeError, ValueError) as error:
            if not is_authors(frame.function) or isinstance(error, InputError):
                raise
            cause = f"the compiler fails on this line, with {error!r:.80}"
            _note(b, statement, Refusal(f"{cause}; write it in plainer steps"))


def _is_postponed(b: Builder) -> bool:
    """A function that gives a generator is to be translated where it is called."""
    return b.frame.tree in b.program.inlined and not b.frame.caller


def _note(b: Builder, statement: ast.stmt, refusal: Refusal) -> None:
    frame = b.frame
    place = frame.function.__code__.co_filename, frame.node.lineno
    if not isinstance(refusal, Poisoned):
        b.function.refusals.setdefault(place, str(refusal))
    inner = [x for x in ast.iter_child_nodes(statement) if isinstance(x, ast.stmt | ast.match_case)]
    heads = [x for x in ast.iter_child_nodes(statement) if x not in inner]
    frame.poisoned.update(
        assigned_in([*heads, *(getattr(x, "pattern", ast.Pass()) for x in inner)])
    )
    frame.loops.append(Loop(b.code.block(), b.code.block(), []))
    for each in inner if not isinstance(statement, ast.FunctionDef | ast.ClassDef) else ():
        b.code.label = b.code.block()
        with suppress(Unreachable):
            run_block(b, each.body if isinstance(each, ast.match_case) else [each])
    frame.loops.pop()
    b.code.label = b.code.block()


def _run(b: Builder, statement: ast.stmt) -> None:
    frame = b.frame
    match statement:
        case ast.Expr(ast.Constant()) | ast.Pass() | ast.Nonlocal() | ast.AnnAssign(value=None):
            pass
        case ast.Expr(ast.Yield(value)):
            _yield(b, evaluate(b, value) if value else NONE)
        case ast.Expr(ast.YieldFrom(value)):
            if frame.sink:
                iteration.pour(b, frame.sink, evaluate(b, value))
            else:
                iteration.iterate(b, evaluate(b, value), partial(_yield, b))
        case ast.Expr(value):
            evaluate(b, value)
        case ast.Assign(targets, value):
            found = evaluate(b, value)
            for target in targets:
                store(b, target, found, value if len(targets) == 1 else None)
        case ast.AnnAssign(target, _, ast.expr() as value):
            store(b, target, evaluate(b, value), value)
        case ast.AugAssign():
            _update(b, statement)
        case ast.Return(value):
            _return(b, evaluate(b, value) if value else NONE)
        case ast.If(test, body, other):
            _if(b, condition(b, test), body, other)
        case ast.For():
            _for(b, statement)
        case ast.While():
            _while(b, statement)
        case ast.Match():
            _match(b, statement)
        case ast.Break():
            _leave(b, frame.loops[-1])
            raise Unreachable
        case ast.Continue():
            b.code.jump(frame.loops[-1].again)
            raise Unreachable
        case ast.FunctionDef(name, decorator_list=[]):
            assign(b, name, closure(b, statement))
        case ast.Delete(targets):
            for target in targets:
                _delete(b, target)
        case ast.Assert(test):
            b.require(condition(b, test), AssertionError, ast.unparse(test))
        case ast.Raise(raised):
            raise _raise(b, raised)
        case _:
            raise Refusal(WAYS_OUT.get(type(statement), "this statement does not compile"))


def _yield(b: Builder, value: Value) -> None:
    if b.frame.sink:
        append(b, b.frame.sink, value)
    elif b.frame.on_yield:
        b.frame.on_yield(value)


def _return(b: Builder, value: Value) -> None:
    assert b.frame.on_return
    b.frame.on_return(NONE if b.frame.scope.yields else value)
    raise Unreachable


def _raise(b: Builder, raised: ast.expr | None) -> Unreachable:
    """Python plays the game again, and gives any message that is computed."""
    given = raised.args if isinstance(raised, ast.Call) else []
    holder = raised.func if isinstance(raised, ast.Call) else raised
    error = b.atom_of(evaluate(b, holder)) if holder else Exception
    message = ""
    if given and isinstance(given[0], ast.Constant | ast.Name):
        value = evaluate(b, given[0])
        message = "" if value.atom is None else str(b.atom_of(value))
    is_portable = (error.__module__ or "").partition(".")[0] in ("builtins", "playspace")
    return b.fail(error if is_portable else Exception, message)


def _update(b: Builder, statement: ast.AugAssign) -> None:
    """What holds the target is found once."""
    put: Callable[[Value], object]
    match statement.target:
        case ast.Attribute(holder, name):
            owner = evaluate(b, holder)
            old = attributes.get_attribute(b, owner, name)
            put = partial(attributes.set_attribute, b, owner, name)
        case ast.Subscript(holder, index) if not isinstance(index, ast.Slice):
            owner, key = evaluate(b, holder), evaluate(b, index)
            old, put = (
                subscripts.get_item(b, owner, key),
                partial(subscripts.set_item, b, owner, key),
            )
        case target:
            old, put = evaluate(b, target), partial(store, b, target)
    if (new := operators.in_place(b, statement.op, old, evaluate(b, statement.value))) is not old:
        put(new)


def _delete(b: Builder, target: ast.expr) -> None:
    match target:
        case ast.Subscript(owner, ast.Slice() as part):
            subscripts.delete_slice(b, evaluate(b, owner), bounds(b, part))
        case ast.Subscript(owner, index):
            subscripts.delete_item(b, evaluate(b, owner), evaluate(b, index))
        case _:
            raise Refusal("del compiles only for an item of a list or a dict; assign None")


class _Branches:
    """They start from what is known now, and meet again."""

    def __init__(self, b: Builder) -> None:
        self.b, self.start, self.after = b, dict(b.frame.known), b.code.block()
        self.ends: list[Known] = []

    @contextmanager
    def branch(self, label: str) -> Iterator[None]:
        self.b.code.label, self.b.frame.known = label, dict(self.start)
        with suppress(Unreachable):
            yield
            self.b.code.jump(self.after)
            self.ends.append(self.b.frame.known)

    def finish(self) -> None:
        _go_on(self.b, self.after, self.ends)


def _go_on(b: Builder, label: str, ends: list[Known]) -> None:
    if not ends:
        raise Unreachable
    b.code.label, b.frame.known = label, merged(ends)


def _if(b: Builder, test: Word, body: list[ast.stmt], other: list[ast.stmt]) -> None:
    if test in (TRUE, FALSE):
        run_block(b, body if test == TRUE else other)
        return
    labels, branches = (b.code.block(), b.code.block()), _Branches(b)
    b.code.branch(test, *labels)
    for label, statements in zip(labels, (body, other), strict=True):
        with branches.branch(label):
            run_block(b, statements)
    branches.finish()


def _match(b: Builder, statement: ast.Match) -> None:
    subject = b.split(evaluate(b, statement.subject), lambda variant: variant)
    branches, label = _Branches(b), b.code.label
    for case in statement.cases:
        with branches.branch(label):
            label = b.code.block()
            b.frame.node = case.pattern
            match(b, case.pattern, subject, label)
            if case.guard:
                expect(b, condition(b, case.guard), label)
            run_block(b, case.body)
        for name in assigned_in([case.pattern]).keys() & branches.start.keys():
            branches.start[name] = None  # A pattern that fails may have set it.
        if isinstance(case.pattern, ast.MatchAs) and not case.pattern.pattern and not case.guard:
            break
    else:
        with branches.branch(label):
            pass
    branches.finish()


def _leave(b: Builder, loop: Loop) -> None:
    b.code.jump(loop.leave)
    loop.exits.append(dict(b.frame.known))


def _round(b: Builder, loop: Loop, body: list[ast.stmt]) -> None:
    b.frame.loops.append(loop)
    try:
        with suppress(Unreachable):
            run_block(b, body)
            b.code.jump(loop.again)
    finally:
        b.frame.loops.pop()


def _for(b: Builder, statement: ast.For) -> None:
    frame, values = b.frame, evaluate(b, statement.iter)
    if not is_library(frame.function):
        note_views(b, values.type)
    frame.enter_loop([statement])
    head, whole = dict(frame.known), Loop(b.code.block(), "", [])

    def each(item: Value) -> None:
        frame.known, frame.node, again = dict(head), statement, b.code.block()
        with suppress(Unreachable):
            store(b, statement.target, item)
            _round(b, whole._replace(again=again), statement.body)
        b.code.label, frame.known, frame.node = again, dict(head), statement

    with suppress(Unreachable):
        iteration.iterate(b, values, each)
        run_block(b, statement.orelse)
        _leave(b, whole)
    _go_on(b, whole.leave, whole.exits)


def _while(b: Builder, statement: ast.While) -> None:
    code, frame = b.code, b.frame
    frame.enter_loop([statement])
    head, loop = dict(frame.known), Loop(code.block(), code.block(), [])
    code.jump(loop.again)
    code.label = loop.again
    frame.loops.append(loop)
    try:
        test, inside, outside = condition(b, statement.test), code.block(), code.block()
    finally:
        frame.loops.pop()
    code.branch(test, inside, outside)
    if test != FALSE:
        code.label = inside
        if not is_library(frame.function):
            check_alarm(b)
        _round(b, loop, statement.body)
    if test != TRUE:
        code.label, frame.known = outside, head
        with suppress(Unreachable):
            run_block(b, statement.orelse)
            _leave(b, loop)
    _go_on(b, loop.leave, loop.exits)


def check_alarm(b: Builder) -> None:
    """The watchdog names a thread that is to stop."""
    code = b.code
    code.declare(f"@{ALARM_SYMBOL} = external global i64")
    # An atomic load, or a call that might write, would make every loop read all its data again.
    code.declare(f"declare i64 @{THREAD_SYMBOL}() nounwind willreturn memory(none)")
    thread = code.emit(I64, f"load volatile i64, ptr @{ALARM_SYMBOL}, align 8{code.role('alarm')}")
    with code.only_if(code.compare("ne", thread, integer(0)), UNLIKELY):
        own = code.emit(I64, f"call i64 @{THREAD_SYMBOL}()")
        b.require(code.compare("ne", thread, own), Stall, "")
