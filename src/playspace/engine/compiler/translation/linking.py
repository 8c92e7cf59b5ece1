"""Put a program's functions together as one module of LLVM's code."""

from .builder import Site
from .code import METADATA
from .kinds import I1, words_of
from .program import Function, Program
from .runtime import DEEPEST_CALLS, DEPTH, GAME, RUNTIME, TABLES

# In instructions, with all that it has inlined. LLVM itself decides about the larger ones.
LARGEST_INLINED, LARGEST_INLINED_ONCE = 150, 5000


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
            items = ", ".join(f"i64 {word}" for word in words)
            text += f"\n@{name} = private unnamed_addr constant [{len(words)} x i64] [{items}]"
    metadata = [*METADATA, '!{!"playspace"}']
    for place in range(len(program.roles)):
        metadata.append(f'!{{!"role {place}", !{len(METADATA)}, i64 0}}')
        metadata.append(f"!{{!{len(metadata) - 1}, !{len(metadata) - 1}, i64 0}}")
    notes = (f"!{number} = {each}" for number, each in enumerate(metadata))
    return "\n".join([text, *program.declarations, *notes, ""])


def _inlined(functions: list[Function], recursive: set[Function]) -> set[Function]:
    calls = dict.fromkeys(functions, 0)
    for function in functions:
        for callee, times in function.callees.items():
            calls[callee] += times
    sizes: dict[Function, int] = {}

    def size(function: Function) -> int:
        """What a call of it adds to its caller."""
        if function in recursive:
            return 0
        if function not in sizes:
            total = function.size + sum(n * size(each) for each, n in function.callees.items())
            most = LARGEST_INLINED if calls[function] > 1 else LARGEST_INLINED_ONCE
            sizes[function] = total if total <= most else 0
        return sizes[function]

    return {function for function in functions if size(function)}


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
