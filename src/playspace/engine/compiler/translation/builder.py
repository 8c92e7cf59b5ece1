"""Build one function: its branches, its failures, its memory, and values of several kinds."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from ....errors import Outgrown
from .accesses import Accesses, Place
from .cells import Cell, Node, Refusal
from .code import (
    FALSE,
    LIKELY,
    TRUE,
    WORD_BYTES,
    ZEROS,
    Code,
    Unreachable,
    Word,
    integer,
)
from .frames import Frame
from .kinds import (
    CODE,
    INT,
    LONG,
    POINTER,
    Atoms,
    Frozen,
    Kind,
    Ref,
    Tuple,
    Type,
    View,
    is_static,
    join_all,
    words_of,
)
from .origins import is_authors
from .runtime import at_runtime
from .sources import Choice, Written
from .values import NONE, Value, items_of, number, of, tuple_of, variants

if TYPE_CHECKING:
    from .program import Function, Program

Step = Callable[[], Value | None]
TOO_LONG = "this number needs more than 64 bits; use Bits for one that is meant to wrap"
ONE_GENERATOR = (
    "a generator, or a lambda that uses variables, cannot be kept for later; "
    "put list(...) around the one, or give the other its variables as arguments"
)


class Site(NamedTuple):
    """A way to fail. Its line is counted from the first of its function, which is that atom."""

    error: type
    message: str
    function: int = 0
    line: int = 0


class Builder:
    def __init__(self, program: "Program", function: "Function", frame: Frame) -> None:
        self.program, self.function, self.frame = program, function, frame
        self.code = Code(program.role, program.declare)
        self.failed, self.exit = self.code.block(), self.code.block()
        self.returns: list[tuple[str, tuple[Word, ...]]] = []  # By the block that gives them.
        self._sites: dict[tuple[int, str], str] = {}
        self.accesses = [function.accesses]  # Those of the stretches that are being written.

    @contextmanager
    def within(self, frame: Frame) -> Iterator[None]:
        outer, self.frame = self.frame, frame
        try:
            yield
        finally:
            self.frame = outer

    def call(self, function: Any, *arguments: Value, **named: Value) -> Value:
        """Call a function of Python's, as the code that is being translated would."""
        return self.program.translator.call_constant(self, function, [*arguments], named)

    def outlined(self, key: Hashable, write: Callable[..., Value | None], *given: Value) -> Value:
        """Call a function of the compiler's own, which `write(builder, *arguments)` writes."""
        return self.program.translator.call_source(self, Written(key, write), [*given])

    def constant(self, value: Any) -> Value:
        return self.program.constants.value(value)

    def atom_of(self, value: Value) -> Any:
        """The object that a known atom stands for."""
        if value.atom is None:
            raise Refusal("a class or a format cannot be computed here; spell it out")
        return self.program.inventory.atoms[value.atom]

    def cell(self, *key: Any) -> Cell:
        """It lasts from one translation of this function to the next."""
        cells = self.function.cells
        return cells.get(key) or cells.setdefault(key, Cell(self.program.tracker))

    @property
    def place(self) -> Hashable:
        """It tells the present expression from all others in the function."""
        return self.frame.path, id(self.frame.node), *self.frame.marks

    @contextmanager
    def apart(self, mark: Hashable) -> Iterator[None]:
        """For one of several things that an expression makes."""
        marks = self.frame.marks
        marks.append(mark)
        try:
            yield
        finally:
            marks.pop()

    def node(self, holder: type) -> Node:
        """For what the present expression makes."""
        key = self.place, holder
        if key not in self.function.nodes:
            self.function.nodes[key] = Node(self.program.tracker, holder)
        return self.function.nodes[key].root

    def touch(self, kind: Kind | tuple[str, str], is_change: bool = False) -> None:
        """Say that a list, an object or a field is read, or changed."""
        place: Place
        if isinstance(kind, Ref):
            place = kind.node
        elif isinstance(kind, View):
            place = kind.family, kind.name
        elif isinstance(kind, tuple):
            place = kind
        else:
            return
        for each in self.accesses:
            (each.changes if is_change else each.reads).add(place)

    @contextmanager
    def listing_accesses(self) -> Iterator[Accesses]:
        self.accesses.append(Accesses())
        try:
            yield self.accesses[-1]
        finally:
            self.accesses.pop()

    # Failures

    @property
    def failures(self) -> set[str]:
        """The labels of the blocks that fail."""
        return {self.failed, *self._sites.values()}

    @property
    def authors_frame(self) -> Frame | None:
        return next((each for each in self.frame.callers() if is_authors(each.function)), None)

    def site(self, error: type, message: str) -> int:
        site = Site(error, message)
        if frame := self.authors_frame:
            line = frame.node.lineno - frame.function.__code__.co_firstlineno
            site = Site(error, message, self.program.inventory.number(frame.function), line)
        return self.program.sites.setdefault(site, len(self.program.sites) + 1)

    def failure(self, error: type, message: str, word: str = "_failure") -> str:
        """The label of a block that fails."""
        code, site = self.code, self.site(error, message)
        if (site, word) not in self._sites:
            here, code.label = code.label, self._sites.setdefault((site, word), code.block())
            code.store(integer(site), at_runtime(code, word), word)
            code.jump(self.failed)
            code.label = here
        return self._sites[site, word]

    def fail(self, error: type, message: str) -> Unreachable:
        """Write a failure, and give the exception to raise."""
        self.code.jump(self.failure(error, message))
        return Unreachable()

    def require(self, test: Word, error: type, message: str) -> None:
        if test == FALSE:
            raise self.fail(error, message)
        if test != TRUE:
            after = self.code.block()
            self.code.branch(test, after, self.failure(error, message), LIKELY)
            self.code.label = after

    # Memory

    def allocate(self, size: Word) -> Word:
        """Bytes from the arena, which is emptied when the rule returns."""
        code, top_at = self.code, at_runtime(self.code, "_top")
        top = code.load(POINTER, top_at, "_top")
        after = code.emit(POINTER, f"getelementptr i8, {top}, {size}")
        end = code.load(POINTER, at_runtime(code, "_end"), "_end")
        self.require(code.compare("ule", after, end), Outgrown, "arena")
        code.store(after, top_at, "_top")
        return top

    def allocate_items(self, count: Word, item: Type) -> Word:
        is_sane = self.code.compare("ult", count, integer(2**40))
        self.require(is_sane, MemoryError, "this list is too long")
        return self.allocate(self.code.op("mul", count, integer(stride_of(item))))

    def load(self, whole: Type, pointer: Word, role: str, suffix: str = "") -> Value:
        if not whole:
            raise Unreachable
        return Value(whole, self.code.load_words(words_of(whole), pointer, role, suffix))

    def fitted(self, value: Value, cell: Cell) -> Value:
        """In the form that a cell gives it, once that has made room for it."""
        if is_static(value.type):
            raise Refusal(ONE_GENERATOR)
        cell.widen(value.type)
        return self.convert(value, cell.read())

    # Branches

    def when(self, test: Word, yes: Step, no: Step, hint: str = "") -> Value:
        if test in (TRUE, FALSE):
            return (yes if test == TRUE else no)() or NONE
        labels = self.code.block(), self.code.block()
        self.code.branch(test, *labels, hint)
        merge = Merge(self)
        for label, step in zip(labels, (yes, no), strict=True):
            self.code.label = label
            with suppress(Unreachable):
                merge.add(step() or NONE)
        return merge.finish()

    def switch(self, word: Word, cases: Sequence[tuple[Iterable[int], Step]]) -> Value:
        """A case that does not compile only fails when it comes up, unless none compiles.

        That is since types are wider than the values that really come.
        """
        if len(cases) == 1:
            return cases[0][1]() or NONE
        if not cases:
            raise Unreachable
        code, merge, refusals = self.code, Merge(self), []
        labels = [code.block() for _ in cases]
        pairs = zip(cases[1:], labels[1:], strict=True)
        table = " ".join(f"i64 {n}, label %{label}" for (ns, _), label in pairs for n in ns)
        code.end(f"switch {word}, label %{labels[0]} [{table}]")
        for (_, step), label in zip(cases, labels, strict=True):
            code.label = start = code.block()
            try:
                merge.add(step() or NONE)
            except Refusal as refusal:
                refusals.append(refusal)
                start = self.failure(Refusal, str(refusal))
            except Unreachable:
                pass
            code.label = label
            code.jump(start)
        if refusals and not merge.ends:
            raise refusals[0]
        return merge.finish()

    def choice(self, place: Word, options: list[Value]) -> Value:
        self.code.spills = True
        return of(Choice(place, options))

    def split(
        self, value: Value, step: Callable[[Value], Value | None], raw: bool = False
    ) -> Value:
        """Take each kind in turn. Unless they are `raw`, long ints and moves are resolved."""

        def case(variant: Value) -> Step:
            if isinstance(kind := variant.kind, Choice):
                steps = [partial(self.split, each, step, raw) for each in kind.options]
                return lambda: self.switch(kind.place, [((n,), x) for n, x in enumerate(steps)])
            if not raw and variant.kind == CODE:
                return lambda: self.split(self.program.storage.decode(self, variant.word), step)
            return lambda: step(variant if raw else self.settled(variant))

        if len(value.type) == 1:
            return case(value)() or NONE
        cases = [((tag,), case(each)) for tag, each in enumerate(variants(value))]
        return self.switch(value.word if value.words else "", cases)

    def by_class(self, value: Value, step: Callable[[Value], Value | None]) -> Value:
        """As `split`, and constants of different classes are taken apart too."""

        def case(word: Word, numbers: frozenset[int]) -> tuple[frozenset[int], Step]:
            known = integer(min(numbers)) if len(numbers) == 1 else word
            return numbers, lambda: step(of(Atoms(numbers), known))

        def grouped(variant: Value) -> Value | None:
            if not isinstance(variant.kind, Atoms):
                return step(variant)
            groups = self.program.constants.by_class(variant.kind.numbers)
            return self.switch(variant.word, [case(variant.word, each) for each in groups])

        return self.split(value, grouped)

    def settled(self, value: Value) -> Value:
        """With no long int in it."""
        if LONG not in value.type:
            return value
        if len(value.type) > 1:
            return self.split(value, self.settled, raw=True)
        if value.exact is not None:
            raise Refusal(TOO_LONG)
        self.require(self.code.negation(value.words[1]), OverflowError, TOO_LONG)
        return of(INT, value.word)

    def convert(self, value: Value, whole: Type) -> Value:
        """To a type that has all that its own has."""
        if value.type == whole:
            return Value(whole, value.words)
        given = {each.kind.slot: (tag, each) for tag, each in enumerate(variants(value))}
        words, new_tag = [], None
        for place, kind in enumerate(whole):
            if kind.slot not in given:
                words += [ZEROS[each] for each in kind.words]
                continue
            tag, variant = given[kind.slot]
            words += self._converted(variant, kind)
            if new_tag is None:
                new_tag = integer(place)
            else:
                is_it = self.code.compare("eq", value.word, integer(tag))
                new_tag = self.code.select(is_it, integer(place), new_tag)
        tags = [new_tag or integer(0)] if len(whole) > 1 else []
        return Value(whole, (*tags, *words))

    def _converted(self, value: Value, kind: Kind) -> Sequence[Word]:
        old = value.kind
        if old == INT and kind == LONG:
            return value.word, FALSE
        if isinstance(kind, Tuple):
            return tuple_of([*map(self.convert, items_of(value), kind.items)]).words
        if isinstance(old, Frozen) and isinstance(kind, Frozen) and not _lie_alike(old, kind):
            code, (source, length) = self.code, value.words
            target = self.allocate_items(length, kind.item)

            def move(index: Word) -> None:
                item = self.load(old.item, code.at(source, index, stride_of(old.item)), "item")
                where = code.at(target, index, stride_of(kind.item))
                code.store_words(self.convert(item, kind.item).words, where, "item")

            code.count(integer(0), lambda: length, move)
            return target, length
        return value.words


def stride_of(item: Type) -> int:
    return WORD_BYTES * len(words_of(item))


def _form(whole: Type) -> list[Any]:
    inner = (
        each.items if isinstance(each, Tuple) else [getattr(each, "item", ())] for each in whole
    )
    return [(kind.slot, kind.words, [*map(_form, x)]) for kind, x in zip(whole, inner, strict=True)]


def _lie_alike(one: Frozen, other: Frozen) -> bool:
    return not one.item or _form(one.item) == _form(other.item)


class Merge:
    """Where branches meet, each with a value."""

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.ends: list[tuple[Value, str]] = []

    def add(self, value: Value) -> None:
        code = self.builder.code
        if not value.type or code.label in code.ended:
            raise Unreachable
        self.ends.append((value, code.label))

    def finish(self) -> Value:
        code = self.builder.code
        if not self.ends:
            raise Unreachable
        if len(self.ends) == 1:
            value, code.label = self.ends[0]
            return value
        if any(is_static(value.type) for value, _ in self.ends):
            options = [value for value, _ in self.ends]
            self.ends = [(number(place), label) for place, (_, label) in enumerate(self.ends)]
            return self.builder.choice(self.finish().word, options)
        whole, after, arrivals = join_all(value.type for value, _ in self.ends), code.block(), []
        for value, code.label in self.ends:
            arrivals.append((self.builder.convert(value, whole).words, code.label))
            code.jump(after)
        code.label, words = after, []
        for choices in zip(*(each for each, _ in arrivals), strict=True):
            if len({*choices}) == 1:
                words.append(choices[0])
                continue
            words.append(code.phi([(at, x) for x, (_, at) in zip(choices, arrivals, strict=True)]))
        return Value(whole, tuple(words))
