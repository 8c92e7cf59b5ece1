"""A set of moves that plain Python decides, such as those of one kind, for compiled agents."""

from collections.abc import Callable
from functools import lru_cache

from .moves import Move, is_plain


class MoveSet:
    """Returned from an agent's `prepare`. Each answer is remembered, so it must not change."""

    def __init__(self, test: Callable[[Move], bool]) -> None:
        self._test, self._remembered = test, lru_cache(maxsize=1 << 16)(test)

    def has(self, move: Move) -> bool:
        return self._remembered(move) if is_plain(move) else self._test(move)
