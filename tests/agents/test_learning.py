"""Training: what it can learn, what it may see, and how its weights are made and kept."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import numpy as np
import pytest
from matches import BENCHMARKED, OneMove, match, played, reward, sample

import playspace
from playspace import Bits, Chance, array, per_player, pile, private, secret
from playspace.agents.learning.learner import Learner
from playspace.agents.learning.model import Model
from playspace.agents.training.store import SUFFIX, read_training
from playspace.agents.training.trainer import Trainer
from playspace.engine.design import Design
from playspace.engine.play.interpreter import Interpreter
from playspace.engine.play.modes import check_modes
from playspace.engine.play.turns import begin, imagine, running, step
from playspace.errors import DamagedFile, InputError
from playspace.files import cache_folder

QUICK = "learned:0.01"


def test_the_weights_do_not_depend_on_the_cores():
    survey, found = Trainer(Design(sample("fuse"))).survey, []
    for threads in (1, 2, 5):
        model = Model.new(survey, 0)
        Learner(survey, model, 2e8, 0).train(threads, lambda share: None)
        found.append(model.net.weights.tobytes())
    assert len({*found}) == 1 and found[0] != Model.new(survey, 0).net.weights.tobytes()


class Signs(OneMove):
    """One digit is shown in one of many ways, and all of a side must repeat it."""

    how = 0

    class State:
        number = 0
        fraction = 0.0
        mask = 0
        bits = per_player(Bits())
        board = array(40, -1, np.int8)
        row = pile(30)
        hand = private(per_player(pile(1)), pool="cards")
        deck = secret(pile(4), pool="cards")
        answer = secret(pile(1), pool="answer")
        right = per_player(False)

    def start(self, s, rng):
        digit = rng.below(4)
        s.answer.append(digit)
        if self.how == 0:
            s.number = 1000 * digit - 1500
        elif self.how == 1:
            s.fraction = digit / 100
        elif self.how == 2:
            s.mask |= rng.below(64) << 4 | 1 << digit
        elif self.how == 3:
            s.board[10 * digit + rng.below(10)] = 1
        elif self.how == 4:
            s.row = [rng.below(4) for _ in range(20)] + [digit]
        for player in range(self.players):
            s.bits[player] = Bits(1) << 60 + digit if self.how == 5 else Bits()
            s.hand[player].append(digit if self.how == 6 else 0)

    def redeal(self, s, me, rng):
        s.answer[0] = rng.below(4)
        for player in range(self.players):
            if player != me:
                s.hand[player][0] = 0

    def legal(self, s):
        yield from range(4)

    def play(self, s, move, rng):
        s.right[s.player] = move == s.answer[0]
        s.next_player()
        if s.player == 0:
            s.over = True
            for player in range(self.players):
                s.reward[player] = s.right[player] and s.right[(player + 2) % self.players]


@pytest.mark.parametrize(("how", "players"), [*((how, 1) for how in range(6)), (6, 4), (0, 8)])
def test_it_reads_every_kind_of_field(how, players):
    assert reward(match(Signs, *[QUICK] * players, how=how, players=players), 400) > 0.95


def test_it_learns_among_a_thousand_moves():
    class Wide:
        class State:
            points = per_player(0)

        def legal(self, s):
            for move in range(1000):
                yield move % 10, move // 10

        def play(self, s, move, rng):
            s.points[s.player] += move[0] + rng.below(3)
            if s.turn == 11:
                s.highest_wins(s.points)
            s.next_player()

    assert reward(match(Wide, "learned:0.05", rotate=True), 100) > 0.95


def test_partners_learn_from_the_score_of_games_that_random_play_never_finishes():
    class Climb:
        move_limit = 100

        class State:
            height = 0

        def legal(self, s):
            yield from range(4)

        def play(self, s, move, rng):
            s.height = s.height + 1 if move == s.height % 4 else max(0, s.height - 1)
            for player in range(2 if s.height == 40 else 0):
                s.win(player)
            s.next_player()

        def score(self, s, player):
            return s.height

    assert reward(match(Climb, "learned:0.02", "learned:0.02"), 20) == 1


def test_it_learns_nothing_of_what_is_hidden():
    assert reward(match(Signs, QUICK, how=7, players=1), 4000) == pytest.approx(0.25, abs=0.03)


def test_it_uses_a_peek():
    class Peek(OneMove):
        """The answer is shown one time in four."""

        players = 1

        class State:
            answer = secret(0)
            is_shown = False

        def start(self, s, rng):
            s.answer, s.is_shown = rng.below(4), rng.below(4) == 0

        def redeal(self, s, me, rng):
            s.answer = s.answer if s.is_shown else rng.below(4)

        def legal(self, s):
            yield from range(4)

        def play(self, s, move, rng):
            s.over, s.reward[0] = True, move == s.answer

    assert reward(match(Peek, QUICK), 4000) == pytest.approx(1 / 4 + 3 / 16, abs=0.03)


@pytest.mark.parametrize(
    ("game", "agent"), [("rps", "learned:0.03"), ("rps", "search:0.03"), ("kuhn", "learned:0.03")]
)
def test_it_keeps_a_mixed_strategy(game, agent):
    """Against the best pure strategies an exploiter gets 60% and 52%."""
    most = {"rps": 0.525, "kuhn": 0.51}[game]
    assert reward(match(game, f"exploiter:0.03:{agent}", agent, rotate=True), 20_000) < most


@pytest.mark.parametrize("agent", [QUICK, "search:0.01", "search:0.01:random", "search:0.01:bot"])
@pytest.mark.parametrize("game", ["orchard", "bids"])
def test_no_choice_changes_when_only_what_is_hidden_does(game, agent):
    seated = match(game, agent)
    design, mind = seated.design, Interpreter(seated.design, seated.agents[:1]).minds[0]
    rules, s, twin, guess = design.rules, design.blank(), design.blank(), design.blank()
    begin(rules, s, dice := Chance(1))
    differences = 0
    while running(rules, s):
        imagine(rules, twin, s, dice)
        differences += vars(twin) != vars(s)
        choices = []
        for real in (s, twin):
            imagine(rules, guess, real, rng := Chance(s.turn))
            choices.append((mind.choose(rules, guess, [*rules.legal(real)], rng), rng.splitmix))
        assert choices[0] == choices[1]
        step(rules, s, choices[0][0], dice)
    assert differences > 5


def test_what_perfect_remembers_does_not_change_with_what_is_hidden():
    seated = match("leduc", "perfect")
    design, rules, remembered = seated.design, seated.design.rules, set()
    for rivals, deck in ((0, [2, 1, 0, 2]), (2, [0, 0, 1, 2])):
        mind, s = Interpreter(design, seated.agents[:1]).minds[0], design.blank()
        s.hand, s.deck = [[1], [rivals]], deck
        for move in (2, 1, 1):
            mind.observe(0, s, Chance(0))
            step(rules, s, move, Chance(0))
        remembered.add(int(mind.seat.mind.records["history"][0]))
    assert len(remembered) == 1


@pytest.mark.parametrize("agent", [QUICK, "search:0.01"])
def test_both_modes_play_alike(agent):
    assert check_modes(match("orchard", agent, "bot"), 2) == []


def stored(effort, **values):
    """The file that training a game of Nim adds to the cache, if any."""
    before = {*cache_folder().glob(f"*{SUFFIX}")}
    training = (trainer := Trainer(Design(sample("nim"), values))).training(trainer.find(effort))
    return training, {*cache_folder().glob(f"*{SUFFIX}")} - before


def test_weights_are_kept_by_design_and_made_again_if_damaged(tmp_path, monkeypatch):
    match("nim", "learned:0.001")
    for entry in cache_folder().glob("*code"):
        (tmp_path / entry.name).symlink_to(entry)
    monkeypatch.setenv("PLAYSPACE_CACHE", str(tmp_path))
    first, (path,) = stored("learned:0.001")
    assert not stored("learned:0.0010:0")[1]
    assert stored("learned:0.001:1")[1] and stored("learned:0.001", heap=9)[1]
    whole = path.read_bytes()
    middle = len(whole) // 2
    for damaged in (
        b"",
        whole[:middle],
        whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :],
    ):
        path.write_bytes(damaged)
        with pytest.raises(DamagedFile):
            read_training(path)
        stored("learned:0.001")
        assert np.array_equal(read_training(path).arrays["weights"], first.arrays["weights"])


FAULTY = """
from playspace import game, array

@game
class Climb:
    players: int = 1

    class State:
        height = 0
        steps = array(12)

    def legal(self, s):
        yield from range(4)

    def play(self, s, move, rng):
        s.height += move == 0
        s.steps[s.height] = 1
        if move:
            s.win(0)

    def score(self, s, player):
        return s.height
"""


@pytest.mark.parametrize("agent", [QUICK, "perfect"])
def test_a_fault_that_only_good_play_finds_names_its_line(tmp_path, agent):
    (tmp_path / "climb.py").write_text(FAULTY)
    with pytest.raises(InputError, match=f"{agent}: .*climb.py, line 17: IndexError"):
        playspace.play(tmp_path / "climb.py", agents=agent, games=1)


def test_training_shows_progress_and_ctrl_c_stops_it():
    match("nim", "learned:0.001")
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "playspace", "play", "nim.py", "--agents", "learned:1000"]
    env = os.environ | {"TERM": "xterm", "TTY_COMPATIBLE": "1"}
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    process = subprocess.Popen(command, cwd=BENCHMARKED, stderr=terminal, env=env, preexec_fn=heed)
    os.close(terminal)
    shown = b""
    try:
        while shown.count(b"Learning by self-play") < 10:
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
        assert process.wait(60) == 130 and b"Traceback" not in shown
    finally:
        process.kill()


def test_an_interrupted_training_leaves_no_thread_running():
    survey = Trainer(Design(sample("nim"))).survey
    learner = Learner(survey, Model.new(survey, 0), 1e15, 0)

    def interrupt(share):
        if share > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learner.train(2, interrupt)
    pulses = [each.lane.brain.game.pulse for each in learner.gradients]
    assert played(match("nim"), 100).size and pulses == [
        x.lane.brain.game.pulse for x in learner.gradients
    ]
