"""The same rules, run as Python and compiled."""

import functools
import inspect

import numpy as np
import pytest
from matches import OneMove, finals, match, played, sample
from running import GAMES, playspace

from playspace import Bits, array, grid, per_player, pile, scratch
from playspace.agents import FILES, agent_names
from playspace.engine.checker.inspection import Inspector
from playspace.engine.play.modes import check_modes
from playspace.errors import InputError

BUILT_IN = ["cardonomicon", "connect_four", "pig"]
TESTED_ELSEWHERE = set(FILES) - {"bot", "random"}
SMALL = {"words": {"vocabulary": 2000, "move_limit": 8}}


@pytest.mark.parametrize("name", [*sorted(path.stem for path in GAMES.glob("*.py")), *BUILT_IN])
def test_both_modes_agree_and_redeal_is_sound(name):
    values, games = SMALL.get(name, {}), 2 if name in SMALL else 12
    random = match(name, **values)
    inspector = Inspector(random.design)
    assert not any(inspector.inspect(random, number, 60)[1] for number in range(games))
    assert not list(inspector.redeals.leaks())
    for agent in set(agent_names(sample(name))) - TESTED_ELSEWHERE:
        compiled = match(name, agent, rotate=True, **values)
        plain = match(name, agent, rotate=True, interpret=True, **values)
        assert check_modes(compiled, games) == []
        assert next(compiled.play(range(games))) == next(plain.play(range(games)))


def test_words_lists_exactly_the_opening_moves():
    opening = match("words", vocabulary=3000, move_limit=0)
    rules, (s,) = opening.design.rules, finals(opening, 1)
    spelt = {tuple(x for x in word if x >= 0) for word in rules.letters}
    possible = [w for w in spelt if all(w.count(x) <= s.rack[0].count(x) for x in w)]
    assert len(set(rules.legal(s))) == 1 + 2 * sum(map(len, possible))


class Medley(OneMove):
    """Every operation on lists and Bits, at random, folded into `total`."""

    move_limit = 200
    weights = (0.5, 1.5)

    class State:
        xs = pile(40, np.int8)
        ys = pile(40)
        boards = per_player(grid(3, 4, -1))
        bits = Bits(1)
        total = 0
        weight = 0.0

    def legal(self, s):
        yield from self.some(2)
        yield from (5, 6, 7)

    def some(self, first):
        yield 0
        yield from range(1, first + 3)

    def play(self, s, move, rng):
        x: int = rng.randint(-9, 9)
        board = s.boards[s.player]
        if move < 2 and len(s.xs) < 30:
            s.xs.insert(x, x)
        elif move == 2 and s.xs:
            s.total += s.xs.pop(rng.below(len(s.xs)) - len(s.xs))
        elif move == 3:
            s.ys = s.xs[1:]
            s.ys.sort()
        elif move == 4:
            s.xs, s.ys = list(s.ys), list(s.xs)
        elif move == 5 and x in s.xs:
            s.xs.remove(x)
        elif move == 6:
            board[x % 3][-1 - x % 4] = x
            board[0] = sorted(board[1])
        elif move == 7 and s.bits > 1:
            s.ys = []
            s.ys += [x, 1]
        s.bits = (s.bits * 0xD1342543DE82EF95 ^ ~s.bits >> 60 + x) - x | 1 << 63
        s.total += s.bits.bit_count() + int(s.bits >> 40) + s.xs.count(x) + max(board[2])
        s.total += s.bits.lowest() + (s.bits >> 60 + x).lowest() + (3 - s.bits).bit_length()
        s.total += s.bits.nth(7 * x) + s.bits.nth(x + 9) + sum(at * x for at in s.bits | Bits())
        s.total += sum(sum(row) for row in board) + all(y > x for y in s.ys) + any(s.xs)
        s.weight += self.weights[x > 0]
        s.next_player()


def test_operations_match_python():
    assert check_modes(match(Medley), 20) == []


class Faulty(OneMove):
    fault = 0

    class State:
        xs = pile(1)
        board = grid(2, 2, kind=np.int8)

    def legal(self, s):
        if self.fault != 5:
            yield 0, -(self.fault == 6)

    def play(self, s, move, rng):
        if self.fault == 0:
            s.xs.append(1)
        elif self.fault == 1:
            s.xs.pop()
        elif self.fault == 2:
            s.board[0][2] = 1
        elif self.fault == 3:
            s.board[1][1] += 100
        elif self.fault == 4:
            s.player = 2

    def bot(self, s):
        return 0, self.fault == 7


MESSAGES = [
    r"test_modes.py, line \d+: this pile is full",
    r"test_modes.py, line \d+: IndexError: pop from empty list",
    r"test_modes.py, line \d+: IndexError: list assignment index out of range",
    r"test_modes.py, line \d+: this number does not fit in int8",
    "not a player",
    "no legal move",
    "illegal move",
    "illegal move",
]


@pytest.mark.parametrize(("fault", "message"), list(enumerate(MESSAGES)))
def test_faults_name_the_game_and_where_python_can_the_line(fault, message):
    with pytest.raises(InputError, match=f"^game 3: .*({message})"):
        played(match(Faulty, "bot", "bot", fault=fault), range(3, 5))


def test_declared_piles_can_be_swapped():
    class Swap(Medley):
        move_limit = 3

        def play(self, s, move, rng):
            s.xs.append(s.turn)
            s.xs, s.ys = s.ys, s.xs

    (s,) = finals(match(Swap), 1)
    assert (s.xs, s.ys) == ([2], [1, 3])


def test_tables_are_read_only():
    class Vandal(OneMove):
        def prepare(self):
            return {"table": np.arange(3)}

        def play(self, s, move, rng):
            self.table[0] = 1

    with pytest.raises(
        InputError, match=r"test_modes.py, line \d+: .*rules cannot change.*--interpret"
    ):
        played(match(Vandal), 1)


class Careless:
    class State:
        x = 0

    def prepare(self):
        return {"memo": scratch(array(1))}

    def legal(self, s):
        self.memo[0] = 7
        yield 0

    def play(self, s, move, rng):
        s.x, s.over = self.memo[0], True


def test_scratch_carried_from_legal_to_play_is_found():
    assert check_modes(match(Careless), 1) == ["game 0 ends with a different x"]


ROOMS = """
from playspace import game

class Room:
    pass

@game
class Rooms:
    players = 1
    class State:
        here = None
    def parse(self, s, text):
        s.here = room = Room()
        room.north = room.south = room.east = room.west = room
    def legal(self, s): yield 1
    def play(self, s, move, rng): s.win(0)

def generate(game, rng): return "room"
"""


def doubled(function):
    @functools.wraps(function)
    def wrapper(x):
        return 2 * function(x)

    return wrapper


def plus(step):
    def add(x):
        return x + step

    return add


step, plus_ten = 1, plus(10)


@doubled
def same(x):
    return x


def test_decorators_and_closures_take_effect():
    class Wrapped(OneMove):
        class State:
            x = 0

        def play(self, s, move, rng):
            s.x, s.over = plus_ten(same(5)), True

    assert finals(match(Wrapped), 1)[0].x == 20


def test_helpers_do_not_collide_with_the_engines_own():
    class Helped(OneMove):
        class State:
            x = 0

        def _resolve(self, s):
            s.x += self._own(s) + self._hash(s) + self._in_round(s) + self._reacts(s)

        def _own(self, s):
            return 1

        _hash = _in_round = _reacts = _own

        def play(self, s, move, rng):
            self._resolve(s)
            s.over = True

    assert finals(match(Helped), 1)[0].x == 4


def test_a_puzzle_whose_state_holds_itself_is_refused_at_once(tmp_path):
    (tmp_path / "rooms.py").write_text(ROOMS)
    assert "holds itself" in playspace("play", "rooms.py", cwd=tmp_path).stderr


def test_a_helper_may_have_the_name_of_a_python_method():
    class Drawing(OneMove):
        class State:
            x = 0

        def draw(self, s):
            s.x += 1

        def play(self, s, move, rng):
            self.draw(s)
            s.over = True

    assert finals(match(Drawing), 1)[0].x == 1


def test_play_refuses_rules_whose_modes_differ(tmp_path):
    imports = "from playspace import array, game, scratch\n\n@game\n"
    (tmp_path / "careless.py").write_text(imports + inspect.getsource(Careless))
    done = playspace("play", tmp_path / "careless.py")
    assert done.returncode == 2 and "compiled and run as Python, game 0 ends" in done.stderr
