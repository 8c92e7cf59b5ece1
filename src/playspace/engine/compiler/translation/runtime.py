"""What every compiled function is given, and the words of a design that it keeps its books in."""

from ...language.fields import field
from .code import WORD_BYTES, Code, Word

GAME, TABLES, DEPTH = "ptr %game", "ptr %tables", "i64 %depth"
# They start a design's record.
RUNTIME = dict.fromkeys(
    [
        "_top",  # The arena is in use up to here,
        "_start",  # from here,
        "_end",  # and ends here.
        "_lingerer",  # The state that is left open between calls, if any.
        "_failed_in",  # The address of the constants of the module that failed.
        "_failure",  # The site that failed,
        "_place",  # that of the author's call if it has no line of its own,
        "_raised",  # or else the exception of a kernel that was called.
        "_changed",  # Whether the rule that is running may have changed what a box holds.
        "_saves",  # The states that have been saved, by which an object is known to be saved twice.
    ],
    field(0),
)
FAILED = 77  # The status of an entry that has failed. numba's own are lower.
DEEPEST_CALLS = 1000  # As in Python.
ALARM_SYMBOL, THREAD_SYMBOL = "playspace_alarm", "playspace_thread_id"


class RulesFailed(Exception):
    """Raised through a kernel. The design's record says what the failure was."""


def at_runtime(code: Code, name: str) -> Word:
    return code.at(GAME, [*RUNTIME].index(name), WORD_BYTES)
