"""All that is ever sent to a seat. Whatever is hidden from it must be left out here."""

from dataclasses import asdict
from typing import Any

from ..inputs.saved_games import SavedGame, SavedMove
from ..sources import key_of
from .games import LiveGame
from .tables import Table

Message = dict[str, Any]


def message_for(table: Table, entrant: int) -> Message:
    """The table's lock must be held. `version` changes only when something else in it does."""
    game, seat = table.game, table.seat_of(entrant)
    saved, view = game.saved, game.view(seat)
    hint, review = table.hints.get(seat), table.reviews.get((game.stamp, seat))
    is_choosing, pick = seat in game.choosing, saved.picks.get(seat)
    message = {
        "stamp": game.stamp,
        "edition": game.edition.key,
        "number": saved.opening.number + 1,
        "seat": seat,
        "players": _players(table),
        "position": view["position"],
        "moves": view["moves"] if is_choosing else [],
        "picked": " ".join(filter(None, pick.words)) if pick else "",
        "log": _log(game, seat),
        "comments": _comments(saved, seat),
        "is_over": game.is_over,
        "ending": game.ending(),
        "reward": saved.ending.rewards[seat] if saved.ending and saved.ending.rewards else None,
        "is_practice": saved.is_practice,
        "is_alone": game.people == [seat],
        "can_undo": game.undo_point(seat) is not None,
        "hint": asdict(hint) if hint and hint.stamp == game.stamp and is_choosing else None,
        "review": asdict(review) if review else None,
        "preparing": table.progress.doing,
        "notices": [*filter(None, [table.notice]), *table.progress.faults],
        "fault": _fault(table),
    }
    return message | {"version": key_of(message)}


def _players(table: Table) -> list[Message]:
    game = table.game
    return [
        {"name": player.name, "is_agent": player.is_agent, "is_out": bool(game.course.s.out[seat])}
        | {"is_choosing": seat in game.choosing, "is_ready": seat in table.ready}
        for seat, player in enumerate(game.saved.players)
    ]


def _log(game: LiveGame, seat: int) -> list[Message]:
    steps = {*game.saved.steps}
    return [
        {"seat": move.seat, "turn": move.turn, "text": _as_told(move, seat)}
        | {"noted": move.noted if move.is_announced else []}
        | {"stand_in": move.stand_in, "is_hinted": move.is_hinted}
        | {"starts_step": number in steps}
        for number, move in enumerate(game.saved.moves)
    ]


def _as_told(move: SavedMove, seat: int) -> str:
    """A word that is withheld is marked even if it is empty, since that too would tell."""
    told = move.told[seat]
    withheld = "(unseen)" if told < len(move.words) else ""
    return " ".join(filter(None, [*move.words[:told], withheld]))


def _comments(saved: SavedGame, seat: int) -> list[Message]:
    """Only their writer sees them, since they may speak of a hand. A move that is undone is 0."""

    def stands(number: int, move: SavedMove | None) -> bool:
        return 0 < number <= len(saved.moves) and saved.moves[number - 1] is move

    return [
        {"move": each.number if stands(each.number, each.move) else 0, "text": each.text}
        for each in saved.remarks
        if each.seat == seat
    ]


def _fault(table: Table) -> Message | None:
    game = table.game
    command = table.house.command("replay", "--saved", game.saved.path)
    return {"text": game.fault, "command": command} if game.fault else None
