"""Turn the games that were saved at the table into records, with their legal moves."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from ...analysis.statistics.estimates import matches
from ...engine.language.moves import Action
from ...errors import InputError, unknown
from ...inputs.recorded import OFFERED, PEOPLE, Recorded
from ...inputs.records import Made, Record
from ...inputs.saved_games import UNNAMED, SavedGame, read_saved_game
from ...tables.labels import label, settings_of

GROUPINGS = ("player", "rules")


def saved_games(
    paths: Sequence[Path], settings: Mapping[str, str]
) -> tuple[list[SavedGame], list[SavedGame], list[tuple[Path, str]]]:
    """Those of one design that can be measured, the others, and the files that cannot be read."""
    games, skipped = [], []
    for path in paths:
        try:
            games.append(read_saved_game(path))
        except InputError as error:
            skipped.append((path, str(error)))
    if len(names := sorted({saved.opening.game for saved in games})) > 1:
        raise InputError(f"those are games of both {names[0]} and {names[1]}; give one's")
    _name_in_hindsight(games)
    kept = [*filter(_is_in_earnest, games)]
    if kept:
        design = design_among([*dict.fromkeys(saved.opening.design for saved in kept)], settings)
        kept = [saved for saved in kept if saved.opening.design == design]
    measured = {saved.path for saved in kept}
    return kept, [saved for saved in games if saved.path not in measured], skipped


def _name_in_hindsight(games: Sequence[SavedGame]) -> None:
    """Whoever gives their name after some games was the same person in those."""
    names: dict[tuple[str, int], str] = {}
    for saved in sorted(games, key=lambda saved: -saved.opening.number):
        for player in saved.players:
            chair = saved.opening.table, player.entrant
            if re.fullmatch(rf"{UNNAMED} \d+", player.name):
                player.name = names.get(chair, player.name)
            names[chair] = player.name


def _is_in_earnest(saved: SavedGame) -> bool:
    """A game that was dealt and left is none, but one that an agent won at once is."""
    has_move = any(not saved.players[move.seat].is_agent for move in saved.moves)
    return not saved.is_practice and (has_move or saved.ending is not None)


def design_among(designs: Sequence[str], settings: Mapping[str, str]) -> str:
    """The design that has the settings, and no others if that leaves a choice."""
    varied = {key for design in designs for key in settings_of(design)}
    wanted = {key: value for key, value in settings.items() if key in varied}
    fits = [design for design in designs if matches(settings_of(design), wanted)]
    fits = [design for design in fits if len(settings_of(design)) == len(wanted)] or fits
    if not fits:
        raise unknown("design", label(settings), designs)
    if len(fits) > 1:
        raise InputError(f"{len(fits)} designs were played; choose one, as with {fits[0]}")
    return fits[0]


def rules_names(games: Sequence[SavedGame]) -> dict[str, str]:
    """For each edition's key: `rules 1`, `rules 2` and so on, as they were first played."""
    in_order = sorted(games, key=lambda saved: saved.opening.started)
    keys = dict.fromkeys(saved.opening.rules for saved in in_order)
    return {key: f"rules {number}" for number, key in enumerate(keys, 1)}


def recorded_of(saved: SavedGame, by: Sequence[str], rules: str) -> Recorded:
    for name in by:
        if name.lower() not in GROUPINGS:
            raise InputError(f"{saved.path} has no column {name}; group it by player or by rules")
    moves = [
        Made(x.seat, x.turn, *x.words, x.score, options=sum(count for *_, count in x.offered))
        for x in saved.moves
    ]
    record = Record(
        [player.name for player in saved.players],
        moves,
        saved.ending.rewards if saved.ending else None,
        saved.ending.scores if saved.ending else _last_scores(saved),
        groups=[_group(saved, seat, by, rules) for seat in range(len(saved.players))],
        facts={"rules": rules, "hints": sum(x.is_hinted for x in saved.moves)}
        | {"comments": comments_of(saved)},
        agents=[seat for seat, player in enumerate(saved.players) if player.is_agent],
        is_seated=True,
    )
    offered = [
        (row, kind, subject, count, (kind, subject) == move.words[:2])
        for row, move in enumerate(saved.moves)
        for kind, subject, count in move.offered
    ]
    frame = pd.DataFrame(offered, columns=[*OFFERED]).astype(OFFERED)
    return Recorded.of(record, frame)


def comments_of(saved: SavedGame) -> list[dict[str, Any]]:
    return [
        {"player": saved.players[each.seat].name, "move": each.number, "text": each.text}
        | {"about": _move_in_words(saved, each.move.seat, each.move.words) if each.move else ""}
        for each in saved.remarks
    ]


def _move_in_words(saved: SavedGame, seat: int, words: Sequence[str]) -> str:
    return f"{saved.players[seat].name}: {Action(*words)}"


def _last_scores(saved: SavedGame) -> list[float | None]:
    scores = {move.seat: move.score for move in saved.moves}
    return [*map(scores.get, range(len(saved.players)))]


def _group(saved: SavedGame, seat: int, by: Sequence[str], rules: str) -> str:
    wanted = [name.lower() for name in by]
    name = saved.credited(seat) if saved.players[seat].is_agent or "player" in wanted else PEOPLE
    return f"{name}, {rules}" if "rules" in wanted else name


def accounts_of(kept: Sequence[SavedGame], set_aside: Sequence[SavedGame]) -> list[str]:
    """What a reader should know of how the games were chosen."""
    said = []
    if practice := sum(saved.is_practice for saved in set_aside):
        said.append(f"Practice games, in which a move was undone, are left out: {practice:,}.")
    if others := [saved.opening.design for saved in set_aside if _is_in_earnest(saved)]:
        example = others[-1] or "the default parameters"
        said.append(f"Games of other designs, such as {example}, are left out: {len(others):,}.")
    if hinted := sum(move.is_hinted for saved in kept for move in saved.moves):
        said.append(f"Moves that were made after a hint are counted: {hinted:,}.")
    if (editions := len(rules_names(kept))) > 1:
        said.append(
            f"The rules or cards were edited between games, so {editions} editions are pooled. "
            "`--by rules` tells them apart."
        )
    return said
