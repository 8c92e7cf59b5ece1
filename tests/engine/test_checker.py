"""Plant a fault in a small game, and see the checker name it."""

import json
import shlex
import sys
import time
from collections import defaultdict
from functools import partial

import pytest
from matches import OneMove, match, played, sample
from running import PIG, playspace

from playspace import array, per_player, pile, private, secret
from playspace.agents import find_agent
from playspace.engine.checker import hunt as hunting
from playspace.engine.checker.hunt import Hunt
from playspace.engine.checker.inspection import Inspector
from playspace.engine.design import Design
from playspace.engine.play.modes import check_modes
from playspace.errors import InputError
from playspace.games import built_in


def hunt_in(game, **values):
    design = Design(sample(game), values)
    return Hunt(design, partial(find_agent, design.game), seed=1, patience=0.2)


def faults(game, compiled=False, games=200, **values):
    hunt = hunt_in(game, **values)
    found = [*hunt.closely(range(1 if compiled else games))]
    return found + ([*hunt.compare_modes(), *hunt.widely(games)] if compiled else [])


class Race:
    """Save coins, or spend one to step forward. Random play never saves many."""

    move_limit = 200
    flaw = 0

    class State:
        coins = 0
        steps = 0
        marks = array(20)
        log = pile(20)

    def legal(self, s):
        if s.coins < 20 or (s.coins < 25 and self.flaw != 1):
            yield 0
        if s.coins > 0 and (s.coins < 20 or self.flaw != 1):
            yield 1

    def play(self, s, move, rng):
        if move == 0:
            s.coins += 1
        else:
            s.coins = 0
            s.steps += self.flaw != 2 or s.turn < 20
        if s.coins >= 20:
            self.hoard(s)
        s.next_player()
        if s.steps == 3 or (self.flaw == 2 and s.turn < 20 and s.steps):
            s.win(0)

    def hoard(self, s):
        while self.flaw == 3:
            s.marks[0] = half(s.marks[0])
        if self.flaw == 4:
            s.marks[s.coins] = 1
        if self.flaw == 5:
            s.steps //= s.coins - 20
        if self.flaw == 6:
            s.marks[0] = -1
        if self.flaw == 7:
            s.marks[0] = 2**20
        if self.flaw == 8:
            s.log.extend(range(s.coins))
        if self.flaw == 9:
            s.steps = descend(s.coins)

    def invariant(self, s):
        assert min(s.marks) >= 0, "a mark is negative"

    def name(self, move):
        return ["save", "spend"][move]


def half(x):
    return x // 2


def descend(x):
    return 0 if x == 0 else 1 + descend(x + 1)


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize(
    ("flaw", "kind", "words"),
    [
        (1, "no_legal_move", "no legal move"),
        (2, "endless_game", "not over after 2,000 moves"),
        (3, "endless_move", "the loop in hoard never ends"),
        (4, "index_out_of_range", "test_checker.py, line"),
        (5, "crash", "ZeroDivisionError"),
        (6, "broken_invariant", "a mark is negative"),
        (8, "index_out_of_range", "log holds 41 items, but is a pile(20)"),
        (9, "crash", "RecursionError"),
    ],
)
def test_faults_that_need_a_hoarder(flaw, kind, words, compiled):
    (fault,) = faults(Race, compiled, flaw=flaw)
    assert fault.kind == kind and words in fault.message
    assert {"favour:save", "shun:spend"} & {*fault.agents}


@pytest.mark.parametrize("compiled", [False, True])
def test_an_endless_move_is_caught_without_a_clock_for_each_thread(monkeypatch, compiled):
    for name in ("pthread_getcpuclockid", "clock_gettime"):
        monkeypatch.delattr(time, name, raising=False)
    (fault,) = faults(Race, compiled, flaw=3)
    assert fault.kind == "endless_move"


def test_a_sound_game_has_no_fault_and_random_play_finds_none_of_those():
    assert faults(Race, compiled=True) == []
    assert set(played(match(Race, flaw=4), 200).ending) == {"win"}


def test_an_endless_game_is_confirmed_by_compiled_play():
    hunt, positions = hunt_in(Race, flaw=2), []
    (expected,) = hunt_in(Race, flaw=2).faults(range(20), (), None)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Race, "invariant", lambda self, s: positions.append(s.turn))
        assert [*hunt.faults(range(20), (), 0)] == [expected]
    assert expected.kind == "endless_game" and {turn for turn in positions if turn > 200} == {2000}


class Laborious(OneMove):
    move_limit = 40
    lines = 1000  # In each move.

    def play(self, s, move, rng):
        for _ in range(self.lines // 2):
            s.over = s.turn == self.move_limit


def test_python_games_end_by_their_lines_whatever_the_clock_says(monkeypatch):
    monkeypatch.setattr(hunting, "CLOSE_LINES", 1_000_000)
    monkeypatch.setattr(time, "process_time", partial(next, iter(range(0, 10**9, 60))))
    tracer = sys.gettrace()
    # A game has 40 moves, and the checker's own lines are few beside these.
    for lines, games in [(10_000, 3), (4000, 6)]:
        hunt = hunt_in(Laborious, lines=lines)
        assert [*hunt.closely(range(200))] == [] and hunt.close_games == games
    assert sys.gettrace() is tracer


class Slips(OneMove):
    move_limit = 10

    class State:
        log = pile(12)

    def play(self, s, move, rng):
        s.tie()


def overflow(self, s, move, rng):
    s.log.append(move)
    if s.turn == 20:
        s.tie()


def late_crash(self, s, move, rng):
    s.player = 0 // (s.turn - 15)


def unnamed(self, s, move, rng):
    s.win((0,)[move])


@pytest.mark.parametrize(
    ("methods", "kind", "words"),
    [
        ({"random_move": lambda self, s, rng: 2}, "illegal_move", "random_move returns 2"),
        ({"bot": lambda self, s: s.log[0]}, "index_out_of_range", "test_checker.py, line"),
        ({"play": overflow}, "endless_game", "not over after 13 moves"),
        ({"play": late_crash}, "crash", "ZeroDivisionError"),
        ({"play": unnamed, "name": lambda self, move: "a"[move]}, "index_out_of_range", "line"),
    ],
)
def test_faults_in_other_hooks_and_past_the_move_limit(methods, kind, words):
    fault = faults(type("G", (Slips,), methods), games=5)[0]
    assert fault.kind == kind and words in fault.message


def test_an_invariant_that_fails_itself_in_a_rare_ending():
    class Unsure(Race):
        def invariant(self, s):
            return s.marks[25 * (s.turn == self.move_limit)] == 0

    assert "index_out_of_range" in [fault.kind for fault in faults(Unsure, True, move_limit=30)]


def test_a_number_that_fits_only_in_python():
    (fault,) = faults(Race, compiled=True, flaw=7)
    assert fault.kind == "modes_differ" and "does not fit in int16" in fault.message


def test_a_move_that_never_ends_stops_ordinary_play_too():
    games = match(Race, "favour:save", "favour:save", flaw=3)
    games.patience = 0.2
    with pytest.raises(InputError, match=r"game 0: .*test_checker.py, line \d+: the loop in hoard"):
        played(games, 1)


class Cards(OneMove):
    class State:
        deck = secret(pile(8), pool="cards")
        hand = private(per_player(pile(2)), pool="cards")

    def start(self, s, rng):
        s.deck = list(range(8))
        rng.shuffle(s.deck)
        for hand in s.hand * 2:
            hand.append(s.deck.pop())

    def play(self, s, move, rng):
        s.next_player()
        if s.turn == 4:
            s.win(move)


def unsorted(self, s, me, rng):
    pool = s.deck + s.hand[1 - me]
    rng.shuffle(pool)
    s.deck, s.hand[1 - me] = pool[:-2], pool[-2:]


def lazy(self, s, me, rng):
    rng.shuffle(s.deck)


def skips_the_top(self, s, me, rng):
    top = s.deck.pop()
    unsorted(self, s, me, rng)
    s.deck.append(top)


def half_hearted(self, s, me, rng):
    if rng.below(3):
        unsorted(self, s, me, rng)


def own(self, s, me, rng):
    s.hand[me][0], s.deck[0] = s.deck[0], s.hand[me][0]


def greedy(self, s, me, rng):
    s.deck.append(s.hand[1 - me].pop())


def forger(self, s, me, rng):
    s.deck[0] = 9


def meddler(self, s, me, rng):
    s.turn += 1


@pytest.mark.parametrize(
    ("redeal", "kind", "words"),
    [
        (lazy, "redeal_leaks", "never varies hand["),
        (skips_the_top, "redeal_leaks", "never varies deck[-1]"),
        (half_hearted, "redeal_leaks", "more like the truth"),
        (own, "redeal_alters", "changes hand[0]"),
        (greedy, "redeal_alters", "changes len(deck)"),
        (forger, "redeal_alters", "which cards are in the pool"),
        (meddler, "redeal_alters", "changes turn"),
    ],
)
def test_bad_redeals(redeal, kind, words):
    fault = faults(type("G", (Cards,), {"redeal": redeal}))[0]
    assert fault.kind == kind and words in fault.message


class Dice(Cards):
    players = 3

    class State:
        dice = private(per_player(array(3)))

    def start(self, s, rng):
        s.dice = [[rng.below(6) for _ in cup] for cup in s.dice]


@pytest.mark.parametrize(
    ("again", "words"),
    [
        (lambda cup, new, is_next: cup if is_next else new, "never varies dice["),
        (lambda cup, new, is_next: cup[1:] + cup[:1], "never varies the values of dice["),
        (lambda cup, new, is_next: new[:2] + cup[2:], "][2]"),
        (lambda cup, new, is_next: new, None),
    ],
)
def test_redeals_of_arrays_among_three_players(again, words):
    def redeal(self, s, me, rng):
        for rival in ((me + 1) % 3, (me + 2) % 3):
            new = [rng.below(6) for _ in range(3)]
            s.dice[rival] = again(s.dice[rival], new, rival == (me + 1) % 3)

    found = faults(type("G", (Dice,), {"redeal": redeal}))
    assert words in found[0].message if words else found == []


def test_sound_redeals():
    assert faults(Cards) == faults(type("G", (Cards,), {"redeal": unsorted})) == []


# These take long as Python. Slow tests check them in full, the library in `test_library.py`.
PAPERS = {"boxoff": 12, "scrabble": 8, "ticket_to_ride": 4}
FEW_GAMES = PAPERS | {"cant_stop": 4, "dominion": 2, "hanabi": 8, "love_letter": 8, "sushi_go": 4}
IN_FULL = [pytest.param(name, 2000, marks=pytest.mark.slow) for name in PAPERS]


@pytest.mark.parametrize(
    ("name", "games"),
    [*((name, FEW_GAMES.get(name, 2000)) for name in built_in()), *IN_FULL],
)
def test_every_built_in_game_passes(name, games):
    done = playspace("check", name, "-n", games, "--json")
    assert (done.returncode, json.loads(done.stdout)["faults"]) == (0, [])
    assert json.loads(done.stdout)["games"]["compiled"] == games


def test_what_a_game_prints_stays_out_of_the_json(tmp_path):
    noisy = PIG.read_text().replace(
        "        s.next_player()", "        print(1)\n        s.next_player()"
    )
    (tmp_path / "noisy.py").write_text(noisy)
    done = playspace("check", tmp_path / "noisy.py", "-n", 2, "--json")
    assert json.loads(done.stdout)["faults"] == [] and done.stderr.startswith("1\n")


@pytest.mark.slow
def test_both_loopholes_of_the_rulebook_are_found_and_replayed():
    done = playspace("check", "ticket_to_ride", "loopholes=open", "--json", "--patience", 0.2)
    found = json.loads(done.stdout)["faults"]
    assert done.returncode == 1
    assert sorted(fault["kind"] for fault in found) == ["endless_move", "no_legal_move"]
    for fault in found:
        again = playspace(*shlex.split(fault["replay"])[1:])
        *_, last, verdict = again.stdout.split("\n\n")
        assert again.returncode == 1 and verdict.startswith(fault["kind"])
        assert "turn_up" in verdict or "Face up: none; deck 0, discards 0, tickets 0" in last


class Tallying(OneMove):
    class State:
        owned = defaultdict(int)

    def legal(self, s):
        return [good for good in ("wood", "clay") if s.owned[good] < 3]

    def play(self, s, move, rng):
        s.owned[move] += 1
        s.next_player()
        if s.turn == 4:
            s.tie()


def test_legal_may_read_a_defaultdict():
    table = match(Tallying)
    assert Inspector(table.design).inspect(table, 0, 5)[1] is None
    assert check_modes(table, 5) == []
