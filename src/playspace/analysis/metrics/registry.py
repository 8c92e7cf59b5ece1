"""Every built-in metric, defined once. Commands, studies, goals and pages take them from here."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pandas as pd

from ..statistics.estimates import Unit, joined
from ..statistics.tallies import Estimator, Tally
from . import move_costs, solvability, worths
from .bunches import Bunch, Reader
from .matches import duels, lengths, outcomes, payoffs, roles
from .matches.outcomes import (
    Values,
    column,
    count,
    courses,
    ending,
    games,
    mean,
    median,
    seats,
    share,
)

EVENT = "events."
MATCH, ENTRANT, ACTION = "match", "match entrant agent", "agent kind subject"


@dataclass(frozen=True)
class Metric:
    name: str
    unit: Unit
    keys: tuple[str, ...]
    tables: tuple[str, ...]  # The largest last.
    sentence: str
    estimates: Callable[[Bunch], pd.DataFrame]  # It may give those of kindred metrics too.
    # If each game or seat has a value: those values, and what makes an estimate of them.
    values: Any = None
    estimator: Any = None


def _by_game(
    name: str,
    unit: Unit,
    values: Values,
    estimator: Estimator,
    sentence: str,
    keys: str = MATCH,
    tables: str = "games",
) -> Metric:
    def applying(bunch: Bunch) -> pd.DataFrame:
        """An unfinished game might have had a value, if any game of its match has one."""
        rows = values(bunch)
        if (has_value := rows.value.notna()).all():
            return rows
        applies = has_value.groupby([rows.design, rows["match"]]).transform("any")
        return rows[has_value | (rows.open & applies)]

    def estimates(bunch: Bunch) -> pd.DataFrame:
        return Tally.of(applying(bunch), keys.split(), estimator).estimates(name, unit)

    words = tuple(keys.split()), tuple(tables.split())
    return Metric(name, unit, *words, sentence, estimates, applying, estimator)


def _by_course(name: str, unit: Unit, sentence: str) -> Metric:
    estimator = share if unit == "rate" else count
    return _by_game(name, unit, column(courses, name), estimator, sentence, MATCH, "games moves")


def _event(name: str) -> Metric:
    sentence = "How often in a game the rules `note` the event, summed over the players"
    values = outcomes.event_counts(name)
    return _by_game(EVENT + name, "number", values, count, sentence, MATCH, "games events")


def _family(
    estimates: Callable[[Bunch], pd.DataFrame], tables: str, *members: tuple[str, Unit, str, str]
) -> list[Metric]:
    """Metrics that are worked out together. Each is a name, a unit, its keys and a sentence."""
    return [
        Metric(name, unit, tuple(keys.split()), tuple(tables.split()), sentence, estimates)
        for name, unit, keys, sentence in members
    ]


def _actions(function: str) -> Callable[[Bunch], pd.DataFrame]:
    """They need scipy's sparse matrices, which `play` should not wait for."""

    def estimates(bunch: Bunch) -> pd.DataFrame:
        from .actions import families

        return getattr(families, function)(bunch)

    return estimates


# fmt: off
PUZZLES = [
    *_family(solvability.of_attempts, "attempts",
        ("solvable", "rate", "",
         "The share of challenges that the default solver solves. Those that it gives up on "
         "are unknown"),
        ("solved", "rate", "solver", "The share of challenges that this solver solves"),
        ("gap", "rate", "solver",
         "The share of challenges that are solvable but that this solver fails to solve"),
        ("nodes", "number", "solver",
         "The mean number of nodes that this solver spends on a challenge")),
    *_family(solvability.of_challenges, "challenges",
        ("grade", "number", "grade", "The mean of one of the generator's grades")),
]
SUMMARIES = [
    _by_game("turns", "number", column(games, "turns"), count,
             "The mean number of turns in a game"),
    _by_game("median_turns", "number", column(games, "turns"), median,
             "The median number of turns in a game"),
    _by_game("moves_per_turn", "number", outcomes.moves_per_turn, outcomes.pace,
             "The mean number of moves in a turn"),
    _by_game("draw_rate", "rate", ending("draw"), share, "The share of games that are drawn"),
    _by_game("unfinished_rate", "rate", outcomes.unfinished, share,
             "The share of games that reach the move limit"),
    _by_game("seat_win_rate", "rate", column(seats, "won"), share,
             "The share of games that a seat wins", "match seat"),
    _by_game("agent_win_rate", "rate", column(seats, "won"), share,
             "The share of games that an agent wins", ENTRANT),
    _by_game("agent_seat_win_rate", "rate", column(seats, "won"), share,
             "The share of games that an agent wins from one seat", "match agent seat"),
    _by_game("agent_score", "number", column(seats, "score"), mean,
             "An agent's mean score", ENTRANT),
]
OUTCOMES = [
    _by_game("moves", "number", column(games, "moves"), count,
             "The mean number of moves in a game"),
    _by_game("first_seat_win_rate", "rate", column(games, "won"), share,
             "The `seat_win_rate` of the first seat"),
    _by_game("last_seat_win_rate", "rate", column(outcomes.last_seats, "won"), share,
             "The `seat_win_rate` of the last seat"),
    _by_game("no_winner_rate", "rate", ending("loss"), share,
             "The share of games that everyone loses"),
    _by_game("early_exit_rate", "rate", outcomes.early_exits, share,
             "The share of games in which a player is `out` by halfway"),
    _by_game("seat_share", "rate", outcomes.reward_shares, share,
             "A seat's share of all the rewards, so that a draw is shared",
             "match player_count seat"),
    _by_game("side_share", "rate", payoffs.side_shares, share,
             "A side's share of all the rewards", "match player_count side"),
]
LENGTHS = _family(lengths.lengths, "games",
    ("turns_percentile", "number", "match percent",
     "The 5th, 50th and 95th percentile of the number of turns"),
    ("long_rate", "rate", MATCH,
     "The share of games that last over twice the median number of turns"),
    ("length_share", "share", "match length", "The share of games of each length"))
DUELS = [
    *_family(duels.duel_shares, "games",
        ("duel_share", "rate", "agent against",
         "An agent's share of the rewards when another agent fills all the other seats")),
    *_family(duels.agent_ratings, "games",
        ("rating", "number", "agent", "An agent's Elo points above random play")),
]
COURSES = [
    _by_course("branching", "number", "The mean number of legal moves in a position"),
    _by_course("forced_rate", "share", "The share of moves that were the only legal one"),
    *_family(lengths.last_moves, "games moves",
        ("last_move", "rate", "match kind",
         "The share of games that end with a move of this kind")),
]
LEADS = [
    _by_course("lead_changes", "number",
               "The mean number of times that the lead changes in a game"),
    _by_course("comeback_rate", "rate", "The share of games whose winner was behind at halfway"),
    _by_course("decided_at", "share", "How far through a game the winner takes the lead for good"),
    *_family(lengths.leaders, "games moves",
        ("leader_wins", "rate", "match percent",
         "The share of games won by whoever leads that far through")),
]
OPTIONS = _family(_actions("of_options"), "moves",
    ("options", "number", "agent turn", "The mean number of legal moves on that turn"),
    ("median_options", "number", "agent turn", "The median number of legal moves on that turn"))
ATOMS = _family(_actions("of_atoms"), "games choices",
    ("available", "number", ACTION,
     "The number of turns in a game in which a player could take the action"),
    ("taken", "number", ACTION,
     "The number of times in a game that a player takes it, zeros included"),
    ("move_share", "share", ACTION, "Its share of all the player's moves"),
    ("take_rate", "share", ACTION,
     "Of the turns that offer it, the share in which the player takes it"),
    ("dead", "share", ACTION,
     "Its uses divided by random play's, listed only if that is significantly under 10%"),
    ("win_edge", "share", ACTION,
     "The mean reward of players who took it, minus that of players who could have and did not"),
    ("favour", "share", "agent over kind subject",
     "An agent's `take_rate` minus that of the agent `over`"),
    ("favourites", "number", "agent over kind",
     "The number of subjects of one kind that an agent significantly favours"))
CHAINS = _family(_actions("of_chains"), "choices",
    ("combos", "number", "agent", "The number of combos discovered"),
    ("combo_lift", "number", "agent chain",
     "The times that a combo is seen, divided by the times expected"),
    ("combo_support", "share", "agent chain", "The share of the agent's turns that have the combo"),
    ("counters", "number", "agent", "The number of counters discovered"),
    ("counter_lift", "number", "agent chain",
     "The times that a counter is seen, divided by the times expected"),
    ("counter_support", "share", "agent chain",
     "The share of the agent's turns that complete the counter"))
SPACES = _family(_actions("of_spaces"), "choices",
    ("kind_options", "number", "agent kind turn",
     "The mean number of legal moves of one kind, if the game has 2 to 20 kinds"),
    ("actions_used", "number", "agent turn games",
     "The expected number of different actions taken on that turn, in that many games"))
PREFERENCES = _family(_actions("of_preferences"), "games choices",
    ("chosen", "share", ACTION,
     "Of the decisions that offer it beside other actions, the share in which it is taken"),
    ("preference", "number", ACTION, "`chosen` divided by what it would be in random play"),
    ("offered", "share", ACTION, "The share of decisions that offer it beside other actions"))
ROLES = _family(roles.role_rates, "games events",
    ("role_win_rate", "rate", "match role",
     "The mean reward of players with that role, corrected for their seats"),
    ("role_edge", "share", "match role",
     "`role_win_rate` minus what it would be if the roles were even"),
    ("role_gap", "share", MATCH, "The largest `role_edge` of any role, up or down"),
    ("matchup_win_rate", "rate", "match role rival",
     "The mean reward of a role when the role `rival` is in the game"))
WORTHS = _family(worths.worths, "denials",
    ("worth", "share", ACTION,
     "How far a player's win rate falls if they are denied the action"),
    ("wanted", "share", ACTION, "The share of players who try to take it"),
    ("uses", "number", ACTION,
     "The number of times in a game that a player takes it, if they want it and may"),
    ("first_use", "number", ACTION,
     "The number of moves in a game before a player first tries to take it"))
RUNGS = _family(move_costs.move_costs, "move_costs",
    ("move_cost", "share", "agent",
     "The chance of winning that a person's move gives away, compared with the expert's move"),
    ("rung_cost", "share", "agent rung",
     "The same cost for one agent of the ladder, in the positions that the people faced"),
    ("rung_gap", "share", "agent rung", "`move_cost` minus `rung_cost`"))
# fmt: on

_GROUPS = [PUZZLES, SUMMARIES, OUTCOMES, LENGTHS, DUELS, [_event("NAME")], COURSES, LEADS]
_GROUPS += [OPTIONS, ATOMS, CHAINS, SPACES, PREFERENCES, ROLES, WORTHS, RUNGS]
METRICS = {metric.name: metric for group in _GROUPS for metric in group}
ACTION_LEVELS = {"atoms": ATOMS, "chains": CHAINS, "spaces": [*OPTIONS, *SPACES]}
COMPARED = [
    *("turns", "moves", "first_seat_win_rate", "last_seat_win_rate", "agent_win_rate"),
    *("agent_score", "draw_rate", "no_winner_rate", "unfinished_rate", "early_exit_rate"),
    *("branching", "forced_rate", "lead_changes", "comeback_rate", "decided_at"),
]


def names_of(*groups: Iterable[Metric]) -> list[str]:
    return [metric.name for group in groups for metric in group]


def find_metric(name: str) -> Metric:
    return _event(name.removeprefix(EVENT)) if name.startswith(EVENT) else METRICS[name]


def match_metrics(events: Iterable[str], is_scored: bool) -> list[str]:
    """All that the matches of a game can give."""
    lacking = {*names_of(PUZZLES, WORTHS, RUNGS, [] if is_scored else LEADS), f"{EVENT}NAME"}
    lacking.update([] if (events := [*events]) else names_of(ROLES))
    return [name for name in METRICS if name not in lacking] + [EVENT + x for x in events]


def compared_metrics(events: Iterable[str], is_scored: bool) -> list[str]:
    """Those that say how one design differs from another."""
    known = match_metrics(events, is_scored)
    return [k for k in COMPARED if k in known] + [k for k in known if k.startswith(EVENT)]


def measure(reader: Reader, names: Collection[str]) -> pd.DataFrame:
    """The estimates of the named metrics, as far as the tables give them."""
    wanted = [metric for name, metric in METRICS.items() if name in names]
    wanted += [find_metric(name) for name in dict.fromkeys(names) if name not in METRICS]
    wanted = [metric for metric in wanted if all(name in reader.tables for name in metric.tables)]
    return joined(found[found.metric.isin(names)] for found in _estimates(reader, wanted))


def measure_bunch(bunch: Bunch, metrics: Sequence[Metric]) -> pd.DataFrame:
    return joined(method(bunch) for method in dict.fromkeys(each.estimates for each in metrics))


def _estimates(reader: Reader, metrics: list[Metric]) -> Iterator[pd.DataFrame]:
    for table, group in groupby(metrics, lambda metric: metric.tables[-1]):
        methods = dict.fromkeys(metric.estimates for metric in group)
        for bunch in reader.bunches(table):
            yield from (method(bunch) for method in methods)
