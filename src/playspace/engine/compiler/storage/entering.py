"""Call a game's method from outside its rules: from an agent, or from the match loop.

Afterwards the state's boxes are packed and the arena is emptied, unless the caller had the state
open itself. An agent that makes no list and reads no box can let one state *linger* open from call
to call, which spares a rollout all packing.
"""

from typing import Any

from ...language.fields import MOVE
from ...language.hooks import Defaults, in_turns, never, while_together
from ..library import rules
from ..operations import records
from ..translation.builder import Builder
from ..translation.code import FALSE, NULL, UNLIKELY, Word, integer
from ..translation.kinds import CODE, I64, POINTER, Frozen, Record, Ref, View, inner_kinds
from ..translation.runtime import at_runtime
from ..translation.values import NONE, Value, of

# They look at no packed field, and into no move.
PASSING = (Defaults._own_, Defaults._hash_, never, in_turns, while_together)
GIVING_MOVES = ("random_move", "bot", "_habit")
GIVING_NOTHING = ("start", "play", "_resolve_", "redeal")
LONGEST_LINGER = 1 << 15  # Bytes of the arena, which so stays in the nearest cache.


def enter_rules(
    b: Builder, function: Any, game: Value, given: list[Value], named: dict[str, Value]
) -> Value:
    if function in PASSING:
        return b.call(function, game, *given, **named)
    code, storage = b.code, b.program.storage
    states = [each for each in given if storage.boxed and _is_state(each)]
    if storage.lingers and states:
        return _lingering(b, states[0], lambda: _call(b, function, game, given, named))
    is_held, changed = FALSE, at_runtime(code, "_changed")
    for s in states:
        is_held = code.either(is_held, storage.is_open(b, s))
        code.store(integer(0), changed, "_changed")
    mark = _top(b)
    result = _call(b, function, game, given, named)
    if not _has_addresses([result, *given, *named.values()]):
        with code.only_if(code.negation(is_held)):
            for s in states:
                with code.only_if(
                    code.compare("ne", code.load(I64, changed, "_changed"), integer(0))
                ):
                    storage.save(b, s)
                storage.forget(b, s)
            _release(b, mark)
    return result


def _call(
    b: Builder, function: Any, game: Value, given: list[Value], named: dict[str, Value]
) -> Value:
    holder, storage = records.layout_of(game).holder, b.program.storage

    def is_among(*hooks: str) -> bool:
        return any(function is getattr(holder, hook, None) for hook in hooks)

    arguments = (_as_rules_see(b, each, is_among("_resolve_")) for each in given)
    result = b.call(function, game, *arguments, **named)
    if is_among(*GIVING_MOVES) and storage.schema.moves.parts is None:
        return of(CODE, storage.encode(b, result))
    return NONE if is_among(*GIVING_NOTHING) else result


def _lingering(b: Builder, s: Value, call: Any) -> Value:
    code = b.code
    with code.only_if(code.compare("ne", _lingerer(b), s.word)):
        b.outlined("settle", settle, s)
        code.store(s.word, at_runtime(code, "_lingerer"), "_lingerer")
    result = call()
    start = code.load(POINTER, at_runtime(code, "_start"), "_start")
    with code.only_if(code.compare("ugt", _top(b), code.at(start, LONGEST_LINGER)), UNLIKELY):
        b.outlined("settle", settle, s)
    return result


def settle(b: Builder, like: Value) -> None:
    """Close the state that lingers, if there is one."""
    code, s = b.code, of(like.kind, _lingerer(b))
    with code.only_if(code.compare("ne", s.word, NULL)):
        b.program.storage.close(b, s)
        code.store(NULL, at_runtime(code, "_lingerer"), "_lingerer")
        _release(b, code.load(POINTER, at_runtime(code, "_start"), "_start"))


def _lingerer(b: Builder) -> Word:
    return b.code.load(POINTER, at_runtime(b.code, "_lingerer"), "_lingerer")


def _top(b: Builder) -> Word:
    return b.code.load(POINTER, at_runtime(b.code, "_top"), "_top")


def _is_state(value: Value) -> bool:
    return isinstance(kind := value.type[0], Record) and kind.layout.family == "State"


def _has_addresses(values: list[Value]) -> bool:
    return any(isinstance(kind, Ref | Frozen) for each in values for kind in inner_kinds(each.type))


def _as_rules_see(b: Builder, value: Value, is_round: bool) -> Value:
    if CODE in value.type:
        return b.split(value, lambda variant: variant)
    kind = value.type[0]
    if is_round and isinstance(kind, View) and kind.field.kind == MOVE:
        return b.call(rules.moves_in, value)
    return value


def _release(b: Builder, mark: Word) -> None:
    """What comes next may put other types there, so LLVM must move nothing across this."""
    code = b.code
    with code.only_if(code.compare("ne", _top(b), mark)):
        code.do('fence syncscope("singlethread") seq_cst')
        code.store(mark, at_runtime(code, "_top"), "_top")
