"""Write one function of LLVM's code as text. A word is its type and its name, as in `i64 %7`."""

import operator
import re
import struct
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager, suppress

from .kinds import DOUBLE, I1, I64, POINTER
from .spilling import spilled

Word = str
TRUE, FALSE, NULL = "i1 true", "i1 false", "ptr null"
ZEROS = {I1: FALSE, I64: "i64 0", DOUBLE: "double 0.0", POINTER: NULL}
WORD_BYTES = 8
SIGNED = {"eq": operator.eq, "ne": operator.ne, "slt": operator.lt, "sle": operator.le}
SIGNED |= {"sgt": operator.gt, "sge": operator.ge}
LIKELY, UNLIKELY, INVARIANT = ", !prof !0", ", !prof !1", ", !invariant.load !2"
# On the branch that closes a loop. Games' loops are too short to gain from being unrolled in part.
SHORT_LOOP = ", !llvm.loop !3"
SIZE = ", !range !5"  # On a load of a length, which is neither negative nor huge.
METADATA = [
    '!{!"branch_weights", i32 2000, i32 1}',
    '!{!"branch_weights", i32 1, i32 2000}',
    "!{}",
    "distinct !{!3, !4}",
    '!{!"llvm.loop.unroll.runtime.disable"}',
    f"!{{i64 0, i64 {2**41}}}",
]


class Unreachable(Exception):
    """Nothing gets past the code that was last written."""


def integer(number: int) -> Word:
    return f"i64 {(number + 2**63) % 2**64 - 2**63}"


def real(number: float) -> Word:
    return f"double 0x{struct.pack('>d', number).hex()}"


def truth(value: bool) -> Word:
    return TRUE if value else FALSE


def type_of(word: Word) -> str:
    return word[: word.index(" ")]


def name_of(word: Word) -> str:
    return word[word.index(" ") + 1 :]


def literal_of(word: Word) -> bool | int | float | None:
    kind, name = word.split(" ", 1)
    if name[0] in "%@" or kind == POINTER or name == "poison":
        return None
    if kind == DOUBLE:
        return struct.unpack(">d", bytes.fromhex(name[2:]))[0] if name[1] == "x" else float(name)
    return name == "true" if kind == I1 else int(name)


class Code:
    """`role` gives the tag that tells LLVM which loads and stores cannot be of the same memory."""

    def __init__(self, role: Callable[[str], str], declare: Callable[[str], None]) -> None:
        self.role, self.declare = role, declare
        self.variables: list[str] = []
        self.blocks: dict[str, list[str]] = {}
        self.ended: set[str] = set()
        self.label = self.block()
        self.size = 0
        self.kinds: dict[str, str] = {}
        self.spills = False

    def text(self) -> str:
        kept, blocks = spilled(self.blocks, self.kinds) if self.spills else ([], self.blocks)
        lines = ["entry:", *self.variables, *kept, f"br label %{next(iter(blocks))}"]
        for label, block in blocks.items():
            lines += [f"{label}:", *block, *([] if label in self.ended else ["unreachable"])]
        return "\n".join(lines)

    def do(self, text: str) -> None:
        if self.label in self.ended:
            raise Unreachable
        self.blocks[self.label].append(text)
        self.size += 1

    def emit(self, kind: str, text: str) -> Word:
        name = f"%v{self.size}"
        self.do(f"{name} = {text}")
        self.kinds[name] = kind
        return f"{kind} {name}"

    def block(self) -> str:
        label = f"b{len(self.blocks)}"
        self.blocks[label] = []
        return label

    def end(self, text: str) -> None:
        self.do(text)
        self.ended.add(self.label)

    def can_leave(self, first: int, allowed: Container[str]) -> bool:
        """Can the blocks from number `first` on lead anywhere but to the present one?"""
        inside = [*self.blocks][first:]
        for label in (each for each in inside if each != self.label and each not in allowed):
            if label not in self.ended:  # It waits to be joined to others.
                return True
            last = self.blocks[label][-1]
            targets = re.findall(r"label %(b\d+)", last)
            if not targets or any(x not in inside and x not in allowed for x in targets):
                return True
        return False

    def jump(self, label: str) -> None:
        self.end(f"br label %{label}")

    def branch(self, test: Word, yes: str, no: str, hint: str = "") -> None:
        self.end(f"br {test}, label %{yes}, label %{no}{hint}")

    @contextmanager
    def only_if(self, test: Word, hint: str = "") -> Iterator[None]:
        yes, after = self.block(), self.block()
        self.branch(test, yes, after, hint)
        self.label = yes
        with suppress(Unreachable):
            yield
            self.jump(after)
        self.label = after

    def count(self, start: Word, stop: Callable[[], Word], body: Callable[[Word], object]) -> None:
        """A loop that goes up by one. `stop` is asked before each round."""
        index, head, inside, after = self.variable(I64), self.block(), self.block(), self.block()
        self.store(start, index)
        self.jump(head)
        self.label = head
        at = self.load(I64, index)
        self.branch(self.compare("slt", at, stop()), inside, after)
        self.label = inside
        with suppress(Unreachable):
            body(at)
            self.store(self.op("add nsw", at, integer(1)), index)
            self.end(f"br label %{head}{SHORT_LOOP}")
        self.label = after

    def op(self, name: str, left: Word, right: Word) -> Word:
        return self.emit(type_of(left), f"{name} {left}, {name_of(right)}")

    def both(self, left: Word, right: Word) -> Word:
        if FALSE in (left, right):
            return FALSE
        return right if left == TRUE else left if right == TRUE else self.op("and", left, right)

    def either(self, left: Word, right: Word) -> Word:
        if TRUE in (left, right):
            return TRUE
        return right if left == FALSE else left if right == FALSE else self.op("or", left, right)

    def negation(self, test: Word) -> Word:
        return truth(test == FALSE) if test in (TRUE, FALSE) else self.op("xor", test, TRUE)

    def compare(self, how: str, left: Word, right: Word) -> Word:
        if type_of(left) == I64 and name_of(left)[0] != "%" != name_of(right)[0] and how in SIGNED:
            return truth(SIGNED[how](int(name_of(left)), int(name_of(right))))
        name = "fcmp" if type_of(left) == DOUBLE else "icmp"
        return self.emit(I1, f"{name} {how} {left}, {name_of(right)}")

    def select(self, test: Word, yes: Word, no: Word) -> Word:
        if yes == no or test in (TRUE, FALSE):
            return no if test == FALSE else yes
        return self.emit(type_of(yes), f"select {test}, {yes}, {no}")

    def phi(self, arrivals: Sequence[tuple[str, Word]]) -> Word:
        """The word that comes with the block that led here."""
        kind = type_of(arrivals[0][1])
        sources = ", ".join(f"[{name_of(word)}, %{label}]" for label, word in arrivals)
        return self.emit(kind, f"phi {kind} {sources}")

    def cast(self, how: str, word: Word, kind: str) -> Word:
        return word if type_of(word) == kind else self.emit(kind, f"{how} {word} to {kind}")

    def intrinsic(self, name: str, result: str, *words: Word) -> Word:
        self.declare(f"declare {result} @{name}({', '.join(map(type_of, words))})")
        call = f"call {result} @{name}({', '.join(words)})"
        if result == "void":
            self.do(call)
            return ""
        return self.emit(result, call)

    def extract(self, aggregate: Word, place: int, kind: str) -> Word:
        return self.emit(kind, f"extractvalue {aggregate}, {place}")

    def variable(self, kind: str) -> Word:
        self.variables.append(f"%a{len(self.variables)} = alloca {kind}")
        return f"ptr %a{len(self.variables) - 1}"

    def at(self, pointer: Word, offset: int | Word, stride: int = 1) -> Word:
        """`offset` times `stride` bytes further on."""
        if offset == 0:
            return pointer
        index = integer(offset) if isinstance(offset, int) else offset
        return self.emit(POINTER, f"getelementptr inbounds [{stride} x i8], {pointer}, {index}")

    def load(self, kind: str, pointer: Word, role: str = "", suffix: str = "") -> Word:
        return self.emit(kind, f"load {kind}, {pointer}{role and self.role(role)}{suffix}")

    def store(self, word: Word, pointer: Word, role: str = "") -> None:
        self.do(f"store {word}, {pointer}{role and self.role(role)}")

    def load_words(
        self, kinds: Sequence[str], pointer: Word, role: str, suffix: str = ""
    ) -> tuple[Word, ...]:
        """In memory every word has eight bytes."""
        words = []
        for place, kind in enumerate(kinds):
            at = self.at(pointer, place, WORD_BYTES)
            word = self.load(I64 if kind == I1 else kind, at, role, suffix)
            words.append(self.cast("trunc", word, kind))
        return tuple(words)

    def store_words(self, words: Sequence[Word], pointer: Word, role: str) -> None:
        for place, word in enumerate(words):
            wide = self.cast("zext", word, I64) if type_of(word) == I1 else word
            self.store(wide, self.at(pointer, place, WORD_BYTES), role)

    def copy_bytes(self, target: Word, source: Word, size: Word, role: str = "") -> None:
        self.declare("declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)")
        call = f"call void @llvm.memcpy.p0.p0.i64({target}, {source}, {size}, {FALSE})"
        self.do(f"{call}{role and self.role(role)}")
