"""Hanabi against OpenSpiel's recorded games, and what its players can know."""

import json
from collections import Counter
from pathlib import Path

import pytest
from matches import match, played, sample

from playspace import Chance, step
from playspace.engine.design import Design
from playspace.engine.language.state import copy_of

GAMES = [*map(json.loads, Path(__file__).with_name("open_spiel.jsonl").read_text().splitlines())]
OUR_NAMES = {
    "colors": "colours",
    "max_information_tokens": "hint_tokens",
    "max_life_tokens": "fuse_tokens",
}


def letters(card):
    return f"{card.colour[0].upper()}{card.rank}"


class Stacked(Chance):
    """Its shuffle puts these cards on top."""

    def __init__(self, dealt):
        self.dealt = dealt.split()

    def shuffle(self, deck):
        top = [deck.pop([*map(letters, deck)].index(each)) for each in self.dealt]
        deck += reversed(top)


def start(dealt, **values):
    design = Design(sample("hanabi"), values)
    design.rules.start(s := design.blank(), Stacked(dealt))
    return design.rules, s


def short(rules, s, move):
    if len(move) == 2:
        return f"{move[0][0]}{move[1]}"
    return f"h{(move[2] - s.player) % rules.players}{str(move[1])[0].upper()}"


@pytest.mark.parametrize("game", GAMES)
def test_it_agrees_with_open_spiel(game):
    rules, s = start(game["dealt"], **{OUR_NAMES.get(k, k): v for k, v in game["settings"].items()})
    for legal, move, hints, fuses, fireworks in game["turns"]:
        assert not s.over
        moves = {short(rules, s, each): each for each in rules.legal(s)}
        assert sorted(moves) == legal.split()
        step(rules, s, moves[move], Chance(0))
        assert (s.hints, s.fuses) == (hints, fuses)
        assert "".join(map(str, s.fireworks.values())) == fireworks
    assert s.over and rules.invariant(s)
    assert rules.score(s, 0) == game["score"]
    assert set(s.reward) == {game["score"] / (rules.colours * rules.ranks)}


def test_the_recorded_games_end_in_every_way():
    scores = {game["score"] for game in GAMES if len(game["settings"]) == 1}
    assert {0, 25} < scores


def redealt(rules, s, me, seed):
    rules.redeal(guess := copy_of(s), me, Chance(seed))
    return guess


def test_a_redeal_keeps_to_the_hints_and_to_what_is_seen():
    rules, s = start("R1 R1 G2 B3 W4  R1 Y5 R2 Y1 B5  G1 G1 G3 W1 W2", players=3)
    step(rules, s, ("hint colour", "red", 1), Chance(0))
    step(rules, s, ("hint rank", 1, 2), Chance(0))
    step(rules, s, ("hint rank", 1, 1), Chance(0))
    for seed in range(20):
        guess = redealt(rules, s, 1, seed)
        hand = rules.hand(guess, 1)
        assert [card.colour == "red" for card in hand] == [True, False, True, False, False]
        assert [card.rank == 1 for card in hand] == [True, False, False, True, False]
        assert guess.sees[1] == s.sees[1] and guess.sees[0][1] == guess.sees[2][1]
        assert rules.invariant(guess)


def test_a_redeal_weighs_hands_by_their_cards():
    """Seat 1 holds two reds, and the reds that it cannot see are 1, 2, 2 and 3."""
    rules, s = start("R1 R1 R3 R2", colours=2, ranks=3, hand_size=2)
    step(rules, s, ("hint colour", "red", 1), Chance(0))
    hands = [rules.hand(redealt(rules, s, 1, seed), 1) for seed in range(600)]
    ranks = Counter(tuple(sorted(card.rank for card in hand)) for hand in hands)
    expected = {(1, 2): 200, (1, 3): 100, (2, 2): 100, (2, 3): 200}  # Of six pairs.
    assert ranks == pytest.approx(expected, abs=35)


def test_a_redeal_does_not_depend_on_the_hand():
    one, other = (start(f"{hand} R1 R2", hand_size=2) for hand in ("G1 B5", "W3 W3"))
    assert vars(redealt(*one, 0, 1)) == vars(redealt(*other, 0, 1))


def test_the_bot_builds_half_of_the_fireworks():
    assert played(match("hanabi", "bot", "bot", interpret=True), 5).score.mean() > 12
