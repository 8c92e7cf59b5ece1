"""Damage text or bytes, and hold a reader to its promise: a result or a clear error."""

import csv
import io
import re
import warnings

from hypothesis import settings
from hypothesis import strategies as st

from playspace.errors import Advice, InputError

ODD_NAMES = ["<script>", "=1+1", "$(id)", "$x$", "a b/ç", 'it\'s "{0}" %s \\', "${oc.env:HOME}"]
NUMBERS = ["0", "-1", "1.5", "1e999", "nan", "inf", "٣", "²", "9" * 30, "9" * 5000]
SCRAPS = [*"\n\r\t\0\x0c\x85\xa0\ufeff ,;:|/\\\"'`#.-+*?=&!<>()[]{}~é😀ßİ", "\n\n", "", "x" * 300]
WORD = re.compile(r"\w+")
CRASH = re.compile(r"\w+Error\b|\.py, line \d")  # How a fault in a game's own code is reported.
fewer = settings(max_examples=settings().max_examples // 5)  # For readers that take longer.


@st.composite
def mangled(draw, *texts, scraps=()):
    """One of `texts`, with up to three words replaced, lines repeated or pieces cut."""
    text = draw(st.sampled_from(texts))
    patches = st.sampled_from([*scraps, *NUMBERS, *SCRAPS, *ODD_NAMES, *WORD.findall(text)])
    rng = draw(st.randoms(use_true_random=True))  # Hypothesis would favour the start of the text.
    for _ in range(draw(st.integers(1, 3))):
        start = rng.randint(0, len(text))
        words = [word.span() for word in WORD.finditer(text)] or [(0, 0)]
        line = text.rfind("\n", 0, start) + 1, text.find("\n", start) + 1 or len(text)
        spans = [*[rng.choice(words)] * 4, line, (start, start), (start, start + 2)]
        start, stop = rng.choice([*spans, (start, len(text))])
        patch = rng.choice([draw(patches)] * 4 + ["", text[start:stop] * 2])
        text = text[:start] + patch + text[stop:]
    return text


@st.composite
def damaged(draw, data):
    """Bytes with a few overwritten, or cut short."""
    rng, data = draw(st.randoms(use_true_random=True)), bytearray(data)
    for _ in range(rng.randint(1, 4)):
        data[rng.randrange(len(data))] = rng.choice([0, 255, rng.randrange(256)])
    return bytes(data[: rng.randrange(len(data))] if rng.random() < 0.1 else data)


def as_text(rows, delimiter=",", encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def read_or_refuse(read, *given, place=""):
    """What `read` gives, or None if it refuses with a sentence that names `place`."""
    try:
        with warnings.catch_warnings(action="ignore", category=Advice):
            return read(*given)
    except InputError as error:
        assert str(error) and str(place) in str(error) and not CRASH.search(str(error))
        return None
