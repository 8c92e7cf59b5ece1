"""Translate one function from start to end, and write the entries that call machine code."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from .builder import ONE_GENERATOR, Builder
from .cells import Refusal
from .code import FALSE, TRUE, Unreachable
from .frames import Frame, scope_of
from .kinds import I64, POINTER, is_static, words_of
from .linking import result_type
from .program import Function, Program
from .runtime import FAILED, RUNTIME
from .sources import Closure, Source, Written
from .syntax.callees import call, call_constant
from .syntax.calls import call_source
from .syntax.statements import run_frame
from .syntax.variables import BOX, open_frame
from .values import NONE, Value, of


class Translator:
    call_constant, call_source = staticmethod(call_constant), staticmethod(call_source)
    call, run = staticmethod(call), staticmethod(run_frame)

    def translate(self, program: Program, function: Function) -> None:
        source, places = function.source, count()
        types = [cell.read() for cell in function.arguments]
        given = [Value(x, tuple(f"{kind} %p{next(places)}" for kind in words_of(x))) for x in types]
        frame = Frame(getattr(source, "function", _return), getattr(source, "tree", None), ())
        b, before = Builder(program, function, frame), _verdict(function)
        frame.node, frame.on_return = frame.tree, lambda value: _return(b, value)
        function.refusal, function.refusals = None, {}
        try:
            with suppress(Unreachable):
                if isinstance(source, Written):
                    _return(b, source.write(b, *given) or NONE)
                else:
                    _open(b, source, given)
                    run_frame(b)
        except Refusal as refusal:
            function.refusal = refusal.with_traceback(None)
        function.result.watch()
        _write_exit(b)
        function.body, function.size = b.code.text(), b.code.size
        if _verdict(function) != before:
            function.verdict.announce()


def _verdict(function: Function) -> tuple[bool, bool]:
    return function.refusal is None, not function.refusals


def _open(b: Builder, source: Source, given: list[Value]) -> None:
    frame = b.frame
    if source.has_sink:
        frame.sink = given.pop()
    values = dict(zip(source.names, given, strict=True))
    if source.siblings:  # An inner function, with a stand-in for the one that it was written in.
        seen = {k: values.pop(k) for k in [*values] if k not in scope_of(source.tree).assigned}
        outer = frame.parent = Frame(source.function, None, ("outer",))
        named = (each for each in source.siblings if hasattr(each, "name"))
        outer.boxes = {k.removeprefix(BOX): seen.pop(k) for k in [*seen] if k.startswith(BOX)}
        outer.known = {
            **seen,
            **dict.fromkeys(outer.boxes),
            **{each.name: of(Closure(each, outer, {})) for each in named},
        }
    open_frame(b, frame, values)


def _return(b: Builder, value: Value) -> None:
    if is_static(value.type):
        b.program.inlined.add(b.frame.tree)
        raise Refusal(ONE_GENERATOR)
    words = b.fitted(value, b.function.result).words
    b.returns.append((b.code.label, (FALSE, *words)))
    b.code.jump(b.exit)


def _write_exit(b: Builder) -> None:
    """With only one, LLVM can join each failure of an inlined function to its caller's."""
    code, result = b.code, result_type(b.function)
    failed = TRUE, *(f"{kind} poison" for kind in words_of(b.function.result.type))
    code.label = b.failed
    code.jump(b.exit)
    code.label = b.exit
    # One of another length is from before the result's type grew, and will be translated again.
    ends = [(b.failed, failed), *(end for end in b.returns if len(end[1]) == len(failed))]
    merged = [code.phi([(label, words[at]) for label, words in ends]) for at in range(len(failed))]
    answer = f"{result} poison"
    for place, word in enumerate(merged):
        answer = code.emit(result, f"insertvalue {answer}, {word}, {place}")
    code.end(f"ret {answer}")


def entry_text(name: str, function: Function, game: int, tables: tuple[int, int]) -> str:
    """It is called as numba calls a kernel, and gives an integer.

    Its argument number `game` is the design. `tables` is the argument, and the offset in it, where
    the address of its constants lies.
    """
    kinds: Sequence[Any] = [word for cell in function.arguments for word in words_of(cell.type)]
    taken = [f"{kind} %p{place}" for place, kind in enumerate(kinds)]
    result, top = result_type(function), f"{POINTER} %p{game}"
    passed = ", ".join([top, "ptr %tables", "i64 0", *taken])
    lines = [
        f"define i32 @{name}({', '.join(['ptr %result', 'ptr %raised', *taken])}) nounwind {{",
        f"%at = getelementptr i8, ptr %p{tables[0]}, i64 {tables[1]}",
        "%tables = load ptr, ptr %at",
        f"%mark = load ptr, {top}",
        f"%answer = call {result} @{function.name}({passed})",
        f"store ptr %mark, {top}",
        f"%failed = extractvalue {result} %answer, 0",
        "br i1 %failed, label %failure, label %success, !prof !1",
        "failure:",
        f"%whose = getelementptr i64, {top}, i64 {[*RUNTIME].index('_failed_in')}",
        "store ptr %tables, ptr %whose",
        f"%lingerer = getelementptr i64, {top}, i64 {[*RUNTIME].index('_lingerer')}",
        "store ptr null, ptr %lingerer",
        f"ret i32 {FAILED}",
        "success:",
    ]
    if function.result.type:
        lines += [f"%value = extractvalue {result} %answer, 1", f"store {I64} %value, ptr %result"]
    return "\n".join([*lines, "ret i32 0", "}"])
