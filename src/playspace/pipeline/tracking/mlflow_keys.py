"""Name metrics and parameters as MLflow allows, whatever a game calls its moves and designs."""

import re
from collections import Counter
from collections.abc import Iterable

from ...sources import key_of

LONGEST_KEY = 250  # MLflow's limit.
HASH_DIGITS = 8
Parts = tuple[str, ...]


def mlflow_keys(names: Iterable[Parts]) -> dict[Parts, str]:
    """Names that would share a key, as `+1` and `=1` would, are kept apart by a hash."""
    keys = {parts: _cleaned(parts) for parts in names}
    times = Counter(keys.values())
    return {parts: key if times[key] == 1 else _hashed(key, parts) for parts, key in keys.items()}


def _cleaned(parts: Parts) -> str:
    """MLflow allows few characters, and nothing that reads as a relative path."""
    cleaned = (re.sub(r"[^\w. -]", "_", part).strip(".") or "_" for part in parts)
    return "/".join(cleaned)[:LONGEST_KEY].rstrip("/.")


def _hashed(key: str, parts: Parts) -> str:
    return f"{key[: LONGEST_KEY - HASH_DIGITS - 1]} {key_of(parts)[:HASH_DIGITS]}"
