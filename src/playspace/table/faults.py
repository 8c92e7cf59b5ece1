"""Faults in an author's code, while people play."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ..engine.design import Design
from ..engine.loading.blame import blaming
from ..engine.play.watchdog import watching
from ..errors import Advice

PATIENCE = 10.0  # CPU seconds for one move as Python, while somebody waits.
PLACE = re.compile(r".*?, line \d+(: \w+Error|: the loop in \w+ never ends)?")


@contextmanager
def guarded(design: Design, *more_rules: Any) -> Iterator[None]:
    """A fault in the rules, or a loop that never ends, becomes an InputError with its line."""
    rules = design.rules, *more_rules
    with blaming(), watching(lambda: sum(x._pulse for x in rules), PATIENCE, compiled=False):
        design.rules._pulse += 1
        yield


def reported(fault: str, design: Design) -> str:
    """Show a fault to the host, and give what a seat may see. A message may name a hidden card."""
    warnings.warn(fault, Advice, 1)
    if not design.game.hides:
        return fault
    place = PLACE.match(fault)
    return f"{place[0]}. The host's terminal has the rest" if place else "see the host's terminal"
