"""Put a program's functions together as one module of LLVM's code."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from .builder import Site
from .code import METADATA
from .kinds import I1, words_of
from .program import Function, Program
from .runtime import DEEPEST_CALLS, DEPTH, GAME, RUNTIME, TABLES

# Sizes are in instructions, with all that a function has inlined. Inlining makes a game a few
# percent faster and takes time to compile, so a large game gets less of it.
INLINING_LIMITS, LARGEST_INLINED_ONCE = (2000, 600, 150), 5000
INLINING_BUDGET = 25_000  # For the whole module.


def result_type(function: Function) -> str:
    """Whether it failed, and then its words."""
    return f"{{{','.join([I1, *words_of(function.result.type)])}}}"


def module_text(program: Program, entries: list[str]) -> str:
    """`entries` are the definitions that call into it."""
    functions = program.reached()
    recursive = {each for each in functions if each in program.reached([*each.callees])}
    inlined = _inlined(functions, recursive)
    parts = [_definition(program, x, x in recursive, x in inlined) for x in functions]
    text = "\n".join([*parts, *entries])
    for words, name in program.constants.tables.items():
        if f"@{name}," in text or f"@{name}\n" in text or f"@{name})" in text:
            text += "\n" + _table(name, words)
    metadata = [*METADATA, '!{!"playspace"}']
    for place in range(len(program.roles)):
        metadata.append(f'!{{!"role {place}", !{len(METADATA)}, i64 0}}')
        metadata.append(f"!{{!{len(metadata) - 1}, !{len(metadata) - 1}, i64 0}}")
    notes = (f"!{number} = {each}" for number, each in enumerate(metadata))
    return "\n".join([text, *program.declarations, *notes, ""])


def _table(name: str, words: Sequence[int]) -> str:
    """It ends with a spare 0.

    LLVM 22 for x86 takes a table of just 0, 1, 3, 7 and so on for masks. It turns `table[i] & x`
    into a shift, which is wrong where `i` is 0.
    """
    items = ", ".join(f"i64 {word}" for word in [*words, 0])
    return f"@{name} = private unnamed_addr constant [{len(words) + 1} x i64] [{items}]"


def _inlined(functions: list[Function], recursive: set[Function]) -> set[Function]:
    """As many as the budget allows. LLVM itself decides about the others."""
    for limit in INLINING_LIMITS:
        inlined, module_size = _inlined_up_to(limit, functions, recursive)
        if module_size <= INLINING_BUDGET:
            break
    return inlined


def _inlined_up_to(
    limit: int, functions: list[Function], recursive: set[Function]
) -> tuple[set[Function], int]:
    calls: Counter[Function] = Counter()
    for function in functions:
        calls.update(function.callees)

    @cache
    def size(function: Function) -> int:
        inside = (n * size(each) for each, n in function.callees.items() if is_inlined(each))
        return function.size + sum(inside)

    def is_inlined(function: Function) -> bool:
        most = limit if calls[function] > 1 else LARGEST_INLINED_ONCE
        return function not in recursive and size(function) <= most

    inlined = set(filter(is_inlined, functions))
    return inlined, sum(size(x) for x in functions if x not in inlined or not calls[x])


def _definition(program: Program, function: Function, recurs: bool, is_inlined: bool) -> str:
    kinds = [word for cell in function.arguments for word in words_of(cell.type)]
    taken = [GAME, TABLES, DEPTH, *(f"{kind} %p{place}" for place, kind in enumerate(kinds))]
    result, attributes = (
        result_type(function),
        "alwaysinline nounwind" if is_inlined else "nounwind",
    )
    head = f"define internal {result} @{function.name}({', '.join(taken)}) {attributes} {{"
    body = function.body
    if recurs:
        site = Site(RecursionError, "maximum recursion depth exceeded")
        number = program.sites.setdefault(site, len(program.sites) + 1)
        guard = [
            f"%deep = icmp sgt {DEPTH}, {DEEPEST_CALLS}",
            "br i1 %deep, label %too_deep, label %b0",
            "too_deep:",
            f"%at = getelementptr i64, {GAME}, i64 {[*RUNTIME].index('_failure')}",
            f"store i64 {number}, ptr %at",
            "br label %b1",
        ]
        body = body.replace("br label %b0", "\n".join(guard), 1)
    return "\n".join([head, body, "}"])
