"""Every built-in metric, defined once. Commands, studies, goals and pages take them from here."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import pandas as pd

from ..statistics.estimates import Unit, joined
from ..statistics.tallies import Estimator, Tally
from . import duels, lengths, move_costs, outcomes, payoffs, roles, solvability, worths
from .bunches import Bunch, Reader
from .outcomes import Values, column, count, courses, ending, games, mean, median, seats, share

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
    sentence = "The times that the rules `note` it in a game, for all players"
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
        from . import actions

        return getattr(actions, function)(bunch)

    return estimates


# fmt: off
PUZZLES = [
    *_family(solvability.of_attempts, "attempts",
        ("solvable", "rate", "",
         "The share of challenges that the default solver solves. It may leave some unknown"),
        ("solved", "rate", "solver", "The share that a solver solves"),
        ("gap", "rate", "solver",
         "The share that are solvable but that this solver misses, of those that both attempted"),
        ("nodes", "number", "solver", "The mean effort")),
    *_family(solvability.of_challenges, "challenges",
        ("grade", "number", "grade", "The mean of one of the generator's grades")),
]
SUMMARIES = [
    _by_game("turns", "number", column(games, "turns"), count, "The mean length"),
    _by_game("median_turns", "number", column(games, "turns"), median, "The median length"),
    _by_game("moves_per_turn", "number", outcomes.moves_per_turn, outcomes.pace,
             "The moves in a turn"),
    _by_game("draw_rate", "rate", ending("draw"), share, "The share of games that are drawn"),
    _by_game("unfinished_rate", "rate", outcomes.unfinished, share,
             "The share of games that reach the move limit"),
    _by_game("seat_win_rate", "rate", column(seats, "won"), share,
             "The share of games that a seat wins. A shared win counts as its reward, and a draw "
             "as nothing", "match seat"),
    _by_game("agent_win_rate", "rate", column(seats, "won"), share,
             "The same for an agent. `entrant` is its place in the line-up", ENTRANT),
    _by_game("agent_seat_win_rate", "rate", column(seats, "won"), share,
             "The same for each agent in each seat", "match agent seat"),
    _by_game("agent_score", "number", column(seats, "score"), mean,
             "An agent's mean score", ENTRANT),
]
OUTCOMES = [
    _by_game("moves", "number", column(games, "moves"), count, "The mean length in moves"),
    _by_game("first_seat_win_rate", "rate", column(games, "won"), share,
             "The `seat_win_rate` of the first seat"),
    _by_game("last_seat_win_rate", "rate", column(outcomes.last_seats, "won"), share,
             "That of the last seat"),
    _by_game("no_winner_rate", "rate", ending("loss"), share,
             "The share of games that everyone loses"),
    _by_game("early_exit_rate", "rate", outcomes.early_exits, share,
             "The share of games with someone `out` by halfway"),
    _by_game("seat_share", "rate", outcomes.reward_shares, share,
             "A seat's share of the rewards, so that a draw is shared", "match player_count seat"),
    _by_game("side_share", "rate", payoffs.side_shares, share,
             "The same for each side, where some seats always win together. `side` has its seats, "
             "as in `1+2`", "match player_count side"),
]
LENGTHS = _family(lengths.lengths, "games",
    ("turns_percentile", "number", "match percent", "The 5th, 50th and 95th percentile of length"),
    ("long_rate", "rate", MATCH, "The share of games that last over twice the median"),
    ("length_share", "share", "match length", "The share of games of each length"))
DUELS = [
    *_family(duels.duel_shares, "games",
        ("duel_share", "rate", "agent against",
         "The first agent's share of the rewards at a table of another. Without rivals, how often "
         "its game ends better than the other's")),
    *_family(duels.agent_ratings, "games",
        ("rating", "number", "agent", "Elo points above random play, from those duels")),
]
COURSES = [
    _by_course("branching", "number", "The legal moves in a position"),
    _by_course("forced_rate", "share", "The share of moves with no alternative"),
    *_family(lengths.last_moves, "games moves",
        ("last_move", "rate", "match kind", "The share of games that end with such a move")),
]
LEADS = [
    _by_course("lead_changes", "number", "How often the lead changes in a game"),
    _by_course("comeback_rate", "rate", "The share of games whose winner was behind halfway"),
    _by_course("decided_at", "share", "The share of a game after which the winner always leads"),
    *_family(lengths.leaders, "games moves",
        ("leader_wins", "rate", "match percent", "How often the leader at that point wins")),
]
OPTIONS = _family(_actions("of_options"), "moves",
    ("options", "number", "agent turn", "The mean number of legal moves"),
    ("median_options", "number", "agent turn", "The median number of legal moves"))
ATOMS = _family(_actions("of_atoms"), "games choices",
    ("available", "number", ACTION, "The turns of a game in which a player could take it"),
    ("taken", "number", ACTION, "The times a player takes it in a game, zeros included"),
    ("move_share", "share", ACTION, "Its share of all the player's moves"),
    ("take_rate", "share", ACTION, "The share of the turns that offer it in which they take it"),
    ("dead", "share", ACTION,
     "Times taken, over times that random play would take it, where that is surely under 10%"),
    ("win_edge", "share", ACTION,
     "The reward of players who took it, less that of those who could have and did not, within a "
     "match and seat. It is association, not cause"),
    ("favour", "share", "agent over kind subject",
     "An agent's `take_rate` less that of the first agent that the study names, which is `over`"),
    ("favourites", "number", "agent over kind",
     "How many subjects of a kind the agent surely favours. More games find more"))
CHAINS = _family(_actions("of_chains"), "choices",
    ("combos", "number", "agent", "How many combos were discovered"),
    ("combo_lift", "number", "agent chain", "Times seen, over times expected"),
    ("combo_support", "share", "agent chain", "The share of the agent's turns that have it"),
    ("counters", "number", "agent", "How many counters were discovered"),
    ("counter_lift", "number", "agent chain", "Times seen, over times expected"),
    ("counter_support", "share", "agent chain", "The share of the agent's turns that have it"))
SPACES = _family(_actions("of_spaces"), "choices",
    ("kind_options", "number", "agent kind turn",
     "The mean number of legal moves of each kind, if there are 2 to 20"),
    ("actions_used", "number", "agent turn games",
     "The distinct actions to expect on that turn in so many games, which are the same for all"))
PREFERENCES = _family(_actions("of_preferences"), "games choices",
    ("chosen", "share", ACTION,
     "How often an agent that plays itself takes an action that is on offer beside others, in the "
     "first two thirds of a game, or in all of it if it comes only later"),
    ("preference", "number", ACTION, "That over how often random play would"),
    ("offered", "share", ACTION, "The share of those decisions that offer it"))
ROLES = _family(roles.role_rates, "games events",
    ("role_win_rate", "rate", "match role",
     "The mean reward of players with that role, less the effect of their seats"),
    ("role_edge", "share", "match role", "That less what would be even"),
    ("role_gap", "share", MATCH, "The largest edge of any role, up or down"),
    ("matchup_win_rate", "rate", "match role rival",
     "The mean reward of one role, with the other at the table"))
WORTHS = _family(worths.worths, "denials",
    ("worth", "share", ACTION,
     "The share of the wins that a player who is offered it loses by being denied it"),
    ("wanted", "share", ACTION, "The share of those players who reach for it"),
    ("uses", "number", ACTION, "The times that such a player takes it in a game"),
    ("first_use", "number", ACTION, "The moves of a game before they first do"))
RUNGS = _family(move_costs.move_costs, "move_costs",
    ("move_cost", "share", "agent",
     "The chance of winning that people give away in a move, against the expert's in its place"),
    ("rung_cost", "share", "agent rung", "The same for an agent of the ladder, in their positions"),
    ("rung_gap", "share", "agent rung", "The people's cost less that agent's"))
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
