"""Cut numba's account of what it cannot compile down to the author's line and one sentence."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from numba.core.errors import NumbaError, NumbaWarning, UnsupportedBytecodeError

from ...errors import NotCompiled
from ..loading.blame import is_authored

COLOUR = re.compile(r"\x1b\[[0-9;]*m")
PLACE = re.compile(r'(?:File "|During: .* at )([^"\n]+?)(?:", line | \()(\d+)')
PREAMBLE = ("Failed in", "- Resolution failure", "No implementation of")
TYPE_NAME = re.compile(r"(_[0-9a-f]{16,32})+")
warnings.filterwarnings("ignore", category=NumbaWarning)  # They speak of numba's own types.


@contextmanager
def compiling(advice: str) -> Iterator[None]:
    try:
        yield
    except (NumbaError, UnsupportedBytecodeError) as error:
        raise NotCompiled([_summary(str(error))], advice) from error


def _summary(message: str) -> str:
    text = TYPE_NAME.sub("", COLOUR.sub("", message))
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    reasons = [line.partition("TypingError: ")[2] for line in lines if "TypingError: " in line]
    reasons += lines
    reason = next((r for r in reasons if not r.startswith(PREAMBLE)), lines[0])
    reason = re.sub(r"^>>> (.*)", r"there is no \1", reason).rstrip(".")
    reason = re.sub(r"^(Cannot cast \S+ to \S+):.*", r"\1", reason)  # The rest is LLVM code.
    places = [f"{file}, line {line}: " for file, line in PLACE.findall(text) if is_authored(file)]
    return f"{places[0] if places else ''}this cannot be compiled ({reason})"
