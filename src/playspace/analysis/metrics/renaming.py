"""Name estimates by what a command's reader knows, which is not a match's line-up."""

import pandas as pd

from ...tables.labels import label, spell
from ..statistics.estimates import keys_of

FIXED = ("match", "entrant", "agent", "player_count", "over", "games")


def by_agent(estimates: pd.DataFrame) -> pd.DataFrame:
    """Where an agent plays itself, it takes the match's place. Other matches are left out."""
    renamed: list[str | None] = []
    for keys in map(keys_of, estimates["keys"]):
        agents = {*keys["match"].split(",")} if "match" in keys else {keys.get("agent")}
        others = {name: value for name, value in keys.items() if name not in ("match", "entrant")}
        is_kept = len(agents) == 1 and not keys.get("entrant") and None not in agents
        renamed.append(label({"agent": agents.pop()} | others) if is_kept else None)
    return estimates.assign(keys=renamed).dropna(subset="keys")


def flattened(estimates: pd.DataFrame, agent: str) -> pd.DataFrame:
    """For designs of one match each: those of its first agent, as in `seat_win_rate.1`."""
    names: list[str | None] = []
    for metric, keys in zip(estimates.metric, map(keys_of, estimates["keys"]), strict=True):
        words = [spell(value) for name, value in keys.items() if name not in FIXED]
        is_first = not keys.get("entrant") and keys.get("agent", agent) == agent
        names.append(".".join([metric, *filter(None, words)]) if is_first else None)
    return estimates.assign(metric=names, keys="").dropna(subset="metric")
