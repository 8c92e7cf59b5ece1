"""Read who won from a log's column of results."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ...errors import InputError, unknown
from ...limits import MOST_PLAYERS
from ..sheets import in_all, plain
from .notations import (
    DRAW,
    LOSS,
    OPEN,
    ORDINAL,
    PLACES,
    SCORELINE,
    SCORELINES,
    SPELLINGS,
    WIN,
    WINS,
    WORDS,
    are_payoffs,
    by_colour,
    folded,
    is_neutral,
    is_no_win,
    number_in,
    winners_in,
)


class Said(NamedTuple):
    row: int
    player: str  # Whose row it is in. With none it is about all.
    text: str


class Game(NamedTuple):
    players: Sequence[str]  # In the order that they first move.
    said: Sequence[Said]


class Results:
    """A cell's meaning depends on the rest of its column: `1` may be a player, a win or a place."""

    def __init__(
        self,
        heading: str,
        games: Sequence[Game],
        meanings: Mapping[str, str],
        place: Callable[[int], str],
    ) -> None:
        self.heading, self.place, self.meanings = heading, place, {*meanings.values()}
        meant = {folded(text): meaning for text, meaning in meanings.items()}
        self.games = [
            Game(players, [x._replace(text=meant.get(folded(x.text), x.text)) for x in said])
            for players, said in games
        ]
        numbers = [{number_in(each.text) or 0 for each in game.said} - {0} for game in self.games]
        has_negatives = any(number < 0 for each in numbers for number in each)
        self.is_signed = has_negatives and all(map(are_payoffs, numbers))
        self.is_placed = plain(heading) in PLACES
        self.is_named = not self.is_placed and self._names_winners()

    def rewards(self) -> tuple[list[list[float] | None], list[str]]:
        """Of each game, and any warning."""
        found = [self._outcomes(game) for game in self.games]
        is_contest = any(each and WIN in each and LOSS in each for each in found)
        unwon = [
            number
            for number, (game, outcomes) in enumerate(zip(self.games, found, strict=True))
            if is_contest and outcomes and len(outcomes) > 1 and {*outcomes} == {LOSS}
            if all(is_no_win(each.text) for each in game.said)
        ]
        for number in unwon:
            found[number] = [DRAW] * len(self.games[number].players)
        warnings = [
            f"{self.place(self.games[number].said[-1].row)}: nobody wins this game, so it is read "
            f"as a draw{in_all(len(unwon))}; write loss or unfinished there if that is meant"
            for number in unwon[:1]
        ]
        warnings += self._doubts(found)
        return [_rewards(outcomes) if outcomes else None for outcomes in found], warnings

    def _doubts(self, found: list[list[str] | None]) -> list[str]:
        """Signs that a result is about the game, and not about the player in whose row it is."""
        said = [each for game in self.games for each in game.said]
        if self.is_named or not all(each.player for each in said):
            return []
        ends = [{*each} for each in found if each and len(each) > 1]
        is_shared = {WIN} in ends and all(len(end) == 1 for end in ends)
        may_be_seats = (
            plain(self.heading) == "winner"
            and all(len({each.text for each in game.said}) < 2 for game in self.games)
            and any(number_in(each.text) == 0 for each in said)
        )
        if not (is_shared or may_be_seats):
            return []
        doubt = f"{self.heading} is read as the result of each row's own player"
        if is_shared:
            doubt += ", so the players of each game all win or all lose together"
        if self.is_signed or may_be_seats:
            first, second = ("1", "-1") if self.is_signed else ("0", "1")
            doubt += f"; if it says who won, give --result={first}=1-0 --result={second}=0-1"
        return [f"{self.place(said[0].row)}: {doubt}"]

    def _names_winners(self) -> bool:
        """The column's name settles a tie. Beside winners' seats, -1 is neither."""
        names, words, is_winner = 0, 0, plain(self.heading) == "winner"
        for players, said in self.games:
            texts = {folded(each.text) for each in said}
            if is_winner and texts == {"-1"}:
                continue
            known = {*map(folded, players)}
            names += sum(bool(winners_in(text, known)) for text in texts)
            words += sum(self._word(text) is not None and not is_neutral(text) for text in texts)
        return names >= words if is_winner else names > words

    def _outcomes(self, game: Game) -> list[str] | None:
        """Of each player. One that the others imply may be left out."""
        results: dict[str, str] = {}
        zeros: dict[str, str] = {}  # Logs of rewards have a 0 for each move before the last.
        for each in game.said:
            for player, result in self._meaning(each, game.players).items():
                if not self.is_named and is_no_win(each.text):
                    zeros[player] = result
                elif results.setdefault(player, result) != result:
                    raise InputError(
                        f"{self.place(each.row)}: in {self.heading}, {each.text} is a {result} "
                        f"for {player}, who has a {results[player]} elsewhere in this game"
                    )
        if {WIN, DRAW} <= {*results.values()}:
            raise InputError(
                f"{self.place(game.said[-1].row)}: this game has both a win and a draw"
            )
        if WIN in results.values():  # Between 1 and -1, a 0 is a draw only if nobody wins.
            zeros = dict.fromkeys(zeros, LOSS)
        results = zeros | results
        given = {*results.values()}
        rest = LOSS if WIN in given else DRAW if DRAW in given else WIN
        if not given or (rest == WIN and len(game.players) - len(results) > 1):
            return None
        outcomes = [results.get(player, rest) for player in game.players]
        is_all_first = len(outcomes) > 1 and {*outcomes} == {WIN} and self._place(game.said[0].text)
        return [DRAW] * len(outcomes) if is_all_first else outcomes

    def _meaning(self, said: Said, players: Sequence[str]) -> Mapping[str, str]:
        text, known = folded(said.text), {folded(player): player for player in players}
        is_about_names = self.is_named or WINS.search(text)
        if is_about_names and (winners := winners_in(text, {*known})):
            return {player: WIN if name in winners else LOSS for name, player in known.items()}
        if (scoreline := SCORELINE.match(text)) and len(players) <= 2:
            return by_colour(*SCORELINES[scoreline[0]], known)
        result = self._word(text)
        if result is None and said.text in self.meanings:
            raise InputError(f"--result: {unknown('result', said.text, [*SPELLINGS, *players])}")
        if result is None or (self.is_named and not is_neutral(text)):
            choices = [*players, DRAW] if self.is_named else [WIN, LOSS, DRAW, *players]
            raise InputError(
                f"{self.place(said.row)}: in {self.heading}, "
                f"{unknown('result or player', said.text, choices)}; "
                f'say what it means with --result="{said.text:.60}=MEANING", '
                "or do without the column with --column result="
            )
        whose = [said.player] if said.player else players
        return {} if result == OPEN else dict.fromkeys(whose, result)

    def _word(self, text: str) -> str | None:
        if place := self._place(text):
            return WIN if place == 1 else LOSS
        if (number := number_in(text)) is None:
            return WORDS.get(plain(text))
        if self.is_placed:
            return None
        if self.is_signed:
            return WIN if number > 0 else LOSS if number < 0 else DRAW
        if number in (0, 1, -1):
            return WIN if number == 1 else LOSS
        is_share = any(abs(number - 1 / count) < 0.01 for count in range(2, MOST_PLAYERS + 1))
        return DRAW if is_share else None

    def _place(self, text: str) -> int:
        if ordinal := ORDINAL.fullmatch(folded(text)):
            return int(ordinal[1])
        number = number_in(text) if self.is_placed else None
        return int(number) if number and number >= 1 and number % 1 == 0 else 0


def _rewards(outcomes: list[str]) -> list[float]:
    worth = {WIN: 1.0, DRAW: 1 / max(outcomes.count(DRAW), 2), LOSS: 0.0}
    return [worth[outcome] for outcome in outcomes]
