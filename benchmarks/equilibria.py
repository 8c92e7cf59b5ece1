"""`perfect` in games of hidden information, by OpenSpiel's measure and against its MCCFR in C++."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyspiel

from playspace.agents.exact import cfr
from playspace.agents.exact.lookup import Lookup
from playspace.agents.exact.sights import Eye, sight
from playspace.agents.exact.solving import HiddenGame, laid_out
from playspace.agents.training.state_keys import mix
from playspace.agents.training.trainer import Trainer
from playspace.engine.compiler.kernels import kernel
from playspace.engine.design import Design
from playspace.engine.language.chance import Chance
from playspace.engine.language.state import copy_of
from playspace.engine.play.turns import begin, step
from playspace.games import find_game

GOAL = 0.05  # Exploitability, in OpenSpiel's units.
SEEDS = 3
FIRST_CHECK = 10_000  # Iterations of the peer. Its measure takes seconds.


def deal_kuhn(s: Any, cards: list[int]) -> None:
    s.hand, s.deck = [[card] for card in cards], [*{0, 1, 2} - {*cards}]


def deal_leduc(s: Any, cards: list[int]) -> None:
    s.hand = [[card // 2] for card in cards[:2]]
    s.deck = [card // 2 for card in [*{*range(6)} - {*cards}, *cards[2:]]]


def deal_dice(s: Any, dice: list[int]) -> None:
    s.die = dice


class Pairing(NamedTuple):
    file: str
    theirs: str
    span: float  # Of their payoffs, where ours run from 0 to 1.
    deal: Callable[[Any, list[int]], None]  # Lay out our state as their chance has fallen.


PAIRINGS = [
    Pairing("kuhn.py", "kuhn_poker", 4, deal_kuhn),
    Pairing("leduc.py", "leduc_poker", 26, deal_leduc),
    Pairing("liars.py", "liars_dice", 2, deal_dice),
]


@kernel
def see(history: int, eye: Any, s: Any, seat: int) -> int:
    return mix(history, sight(eye, s, seat))


@kernel
def label(history: int, move: int) -> int:
    return mix(history, move)


def their_table(pairing: Pairing, trainer: Trainer, lookup: Lookup) -> dict[str, Any]:
    """Our policy by their information states. Both list their moves in the same order."""
    game, rules, table = trainer.survey.game, trainer.design.rules, {}
    eye = Eye.of(game, lookup.is_timed, lookup.sight_method)

    def walk(state: Any, chances: list[int], places: list[int]) -> None:
        if state.is_chance_node():
            for outcome, _ in state.chance_outcomes():
                walk(state.child(outcome), [*chances, outcome], places)
        elif not state.is_terminal():
            if (key := state.information_state_string()) not in table:
                table[key] = [*zip(state.legal_actions(), policy_at(chances, places), strict=True)]
            for place, action in enumerate(state.legal_actions()):
                walk(state.child(action), chances, [*places, place])

    def policy_at(chances: list[int], places: list[int]) -> list[float]:
        s, histories = trainer.design.blank(), [0, 0]
        begin(rules, s, Chance(0))
        pairing.deal(s, chances)
        for place in [*places, None]:
            position, moves = game.positions(1, [copy_of(s)]), [*rules.legal(s)]
            histories = [see(each, eye, position, seat) for seat, each in enumerate(histories)]
            labels = [label(histories[s.player], move) for move in moves]
            if place is not None:
                if len(moves) > 1:
                    histories[s.player] = labels[place]
                step(rules, s, moves[place], Chance(0))
        return cfr.normalised(
            lookup.policy_of(np.array(labels)), np.array([0, len(moves)])
        ).tolist()

    walk(pyspiel.load_game(pairing.theirs).new_initial_state(), [], [])
    return table


def ours(pairing: Pairing, goal: float) -> tuple[float, float, float]:
    """CPU seconds from the rules to a policy, and its exploitability by our measure and theirs."""
    design = Design(find_game(pairing.file, Path(__file__).parent / "games"))
    for _ in range(2):  # The first time compiles.
        start, trainer = time.process_time(), Trainer(design, 1)
        game = laid_out(trainer, False)
        assert isinstance(game, HiddenGame)
        policy = cfr.equilibrium(game.solver, lambda share: None, goal / pairing.span)
        lookup = Lookup.of(game.graph, game.labels, policy)
        seconds = time.process_time() - start
    table = their_table(pairing, trainer, lookup)
    theirs = pyspiel.exploitability(pyspiel.load_game(pairing.theirs), table)
    return seconds, pairing.span * game.solver.exploitability(policy), theirs


def peer(pairing: Pairing, seed: int) -> float:
    """CPU seconds of iterations alone, up to the last check that fell short of the goal."""
    game = pyspiel.load_game(pairing.theirs)
    solver, done, seconds = pyspiel.ExternalSamplingMCCFRSolver(game, seed), 0, 0.0
    while True:
        more, start = max(FIRST_CHECK, done // 4), time.process_time()
        for _ in range(more):
            solver.run_iteration()
        taken = time.process_time() - start
        if pyspiel.exploitability(game, solver.average_policy()) <= GOAL:
            return seconds
        done, seconds = done + more, seconds + taken


def main() -> None:
    print(f"{'Exploitability of perfect':28}{'ours':>10}{'OpenSpiel':>12}")
    for pairing in PAIRINGS:
        for name, goal in (("", cfr.CLOSE_ENOUGH * pairing.span), (", stopped early", GOAL)):
            _, own, theirs = ours(pairing, goal)
            print(f"{pairing.theirs + name:28}{own:10.6f}{theirs:12.6f}", flush=True)
            if abs(own - theirs) > 1e-5:
                sys.exit("the two measures disagree")
    print(f"{f'CPU seconds to reach {GOAL}':28}{'ours':>10}{'OpenSpiel':>12}{'ratio':>8}")
    for pairing in PAIRINGS[1:]:
        own = float(np.median([ours(pairing, GOAL)[0] for _ in range(SEEDS)]))
        theirs = float(np.median([peer(pairing, seed) for seed in range(SEEDS)]))
        print(f"{pairing.theirs:28}{own:10.3f}{theirs:12.3f}{theirs / own:8.1f}", flush=True)


if __name__ == "__main__":
    main()
