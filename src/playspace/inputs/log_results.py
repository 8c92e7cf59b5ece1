"""Read who won from a log's `result` or `winner` column."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError, unknown

WIN, DRAW, LOSS, OPEN = "win", "draw", "loss", "unfinished"
SPELLINGS = {
    WIN: "win wins won winner w victory yes y true 1 1.0 1,0",
    DRAW: "draw drawn drew tie tied d t 0.5 0,5 1/2 ½",
    LOSS: "loss lose loses lost loser l defeat no n false 0 0.0 0,0 -1",
    OPEN: "unfinished abandoned unknown none null na n/a nan - ?",
}
SEPARATOR = re.compile(" ?[,;&+/] ?| and ")
WORDS = {word: result for result, words in SPELLINGS.items() for word in words.split()}


class Said(NamedTuple):
    place: str
    player: str  # Whose row it is in. With none it is about all.
    text: str


def names_winners(column: str, games: Iterable[tuple[Sequence[str], Sequence[Said]]]) -> bool:
    """A cell such as `1` may be a player or a result. The column's name settles a tie."""
    names = words = 0
    for players, said in games:
        texts = {each.text.casefold() for each in said}
        names += len(texts & {player.casefold() for player in players})
        words += sum(WORDS.get(text) in (WIN, LOSS) for text in texts)
    return names >= words if column == "winner" else names > words


def rewards_of(players: Sequence[str], said: Sequence[Said], named: bool) -> list[float] | None:
    """A result that the others imply may be left out."""
    results: dict[str, str] = {}
    for each in said:
        for player, result in _meaning(each, players, named).items():
            if results.setdefault(player, result) != result:
                raise InputError(
                    f"{each.place}: {each.text} is a {result} for {player}, "
                    f"who has a {results[player]} earlier in this game"
                )
    given = [*results.values()]
    if WIN in given and DRAW in given:
        raise InputError(f"{said[-1].place}: this game has both a win and a draw")
    if WIN in given:
        rest = LOSS
    elif DRAW in given:
        rest = DRAW
    else:
        rest = WIN
    if not given or (rest == WIN and len(players) - len(given) > 1):
        return None
    whole = [results.get(player, rest) for player in players]
    return [{WIN: 1.0, DRAW: 1 / max(whole.count(DRAW), 2), LOSS: 0.0}[each] for each in whole]


def _meaning(said: Said, players: Sequence[str], named: bool) -> Mapping[str, str]:
    text, known = said.text.casefold(), {player.casefold(): player for player in players}
    listed = [text] if text in known else SEPARATOR.split(" ".join(text.split()))
    if named and all(name in known for name in listed):
        return {player: WIN if name in listed else LOSS for name, player in known.items()}
    result = WORDS.get(text)
    if result is None or (named and result in (WIN, LOSS)):
        choices = [*players, DRAW] if named else [WIN, LOSS, DRAW, *players]
        raise InputError(f"{said.place}: {unknown('result or player', said.text, choices)}")
    return (
        {} if result == OPEN else dict.fromkeys([said.player] if said.player else players, result)
    )
