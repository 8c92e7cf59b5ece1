"""The ways in which people and programs write one result."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..columns import number_of
from ..sheets import plain

WIN, DRAW, LOSS, OPEN = "win", "draw", "loss", "unfinished"
SPELLINGS = {
    WIN: "win wins won winner w victory yes y true wingame",
    DRAW: "draw drawn drew tie tied d t stalemate 1/2 ½ 1/2-1/2 ½-½ 0.5-0.5 drawgame",
    LOSS: "loss lose loses lost loser l defeat no n false losegame disqualify",
    OPEN: "unfinished abandoned unknown none null na n/a nan - ? * timeout ongoing gameongoing",
}
WORDS = {plain(word): result for result, words in SPELLINGS.items() for word in words.split()}
NO_WIN = ("no", "n", "false")  # Like 0, these say less than `loss` does.
PLACES = ("place", "placing", "placement", "rank", "ranking", "position", "finish", "standing")
ORDINAL = re.compile(r"([1-9])(st|nd|rd|th)")
SEPARATOR = re.compile(" ?[,;&+/] ?| and ")
WINS = re.compile(r" (wins?|won)$")
# Chess and Go: whether the first mover won, and the colours in the order that they move.
CHESS, GO = ("white", "black"), ("black", "white")
SCORELINES = {"1-0": (True, CHESS), "0-1": (False, CHESS), "b+": (True, GO), "w+": (False, GO)}
SCORELINE = re.compile(r"1-0$|0-1$|[bw]\+(?=[\d.]*$|r|t|f)")


@lru_cache(maxsize=1 << 12)
def folded(text: str) -> str:
    return " ".join(text.casefold().replace("–", "-").split())


@lru_cache(maxsize=1 << 12)
def number_in(text: str) -> float | None:
    return number_of(text.replace(",", "."), ".")


def are_payoffs(numbers: set[float]) -> bool:
    """In one game. Scores such as 12 and 30 are not, since their signs do not say who won."""
    return len(numbers) < 2 or sum(number > 0 for number in numbers) == 1


def is_no_win(text: str) -> bool:
    return number_in(text) == 0 or folded(text) in NO_WIN


def is_neutral(text: str) -> bool:
    """It means the same in a column of winners as in one of each player's result."""
    return WORDS.get(plain(text)) in (DRAW, OPEN) or number_in(text) == 0.5


def winners_in(text: str, players: set[str]) -> list[str]:
    """Those that a cell lists, if it lists nothing else."""
    text = text if text in players else WINS.sub("", text)
    if players == {*CHESS}:
        text = {"w": "white", "b": "black"}.get(text, text)
    names = [text] if text in players else SEPARATOR.split(text)
    return names if players.issuperset(names) else []


def by_colour(first_wins: bool, colours: Sequence[str], known: Mapping[str, str]) -> dict[str, str]:
    """Players who are not called by their colours have them in the order that they move."""
    order = [*known]
    if order[0] in (colours[1], colours[1][0]):
        first_wins = not first_wins
    return {known[x]: WIN if (x == order[0]) == first_wins else LOSS for x in order}
