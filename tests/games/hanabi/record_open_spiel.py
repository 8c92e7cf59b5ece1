"""Write open_spiel.jsonl: games that OpenSpiel's Hanabi played, and what it reported.

It needs `pip install open_spiel==2.0.2`, and nothing of playspace.
"""

import json
import random
import re
from pathlib import Path

import pyspiel

FIXTURE = Path(__file__).with_name("open_spiel.jsonl")
SETTINGS = [
    {"players": 2},
    {"players": 3},
    {"players": 4},
    {"players": 5},
    {"players": 2, "colors": 2, "hand_size": 2, "max_information_tokens": 3, "max_life_tokens": 1},
    {"players": 3, "colors": 3, "ranks": 3, "hand_size": 3, "max_information_tokens": 2},
    {"players": 2, "colors": 4, "ranks": 1, "hand_size": 2},
]
# The chances of a random move, and else of playing a card that fits. Between them, games end by
# the fuses, by the deck and with every firework complete.
STYLES = [(0.5, 1.0), (0.0, 0.3), (0.0, 1.0)]
SHORT = {"(Play ": "p", "(Discard ": "d", "(Reveal player +": "h", " color ": "", " rank ": ""}


def short(state, action):
    """`p0` plays, `d0` discards, and `h1R` or `h13` hints to the player one seat ahead."""
    text = state.action_to_string(action).removesuffix(")")
    for long, brief in SHORT.items():
        text = text.replace(long, brief)
    return text


def report(state):
    """Hint tokens, fuse tokens and the heights of the fireworks."""
    hints, fuses, fireworks = (
        re.search(rf"{label}: (.*)", str(state))[1]
        for label in ("Info tokens", "Life tokens", "Fireworks")
    )
    return [int(hints), int(fuses), "".join(re.findall(r"\d", fireworks))]


def choose(state, moves, style, rng):
    """The players cheat, so that games get far."""
    if rng.random() < style[0]:
        return rng.choice(moves)
    plays = [move for move in moves if short(state, move)[0] == "p"]
    safe = [move for move in plays if report(state.child(move))[1] == report(state)[1]]
    if safe and rng.random() < style[1]:
        return rng.choice(safe)
    return rng.choice([move for move in moves if move not in plays] or plays)


def record(settings, style, rng):
    state, dealt, turns = pyspiel.load_game("hanabi", settings).new_initial_state(), [], []
    while not state.is_terminal():
        if state.is_chance_node():
            (action,) = rng.choices(*zip(*state.chance_outcomes(), strict=True))
            dealt.append(state.action_to_string(action).removeprefix("(Deal ").removesuffix(")"))
            state.apply_action(action)
            continue
        moves = state.legal_actions()
        action = choose(state, moves, style, rng)
        turn = [" ".join(sorted(short(state, move) for move in moves)), short(state, action)]
        state.apply_action(action)
        turns.append(turn + report(state))
    score = state.returns()[0]
    return {"settings": settings, "dealt": " ".join(dealt), "turns": turns, "score": score}


if __name__ == "__main__":
    rng = random.Random(1)
    games = [record(settings, style, rng) for settings in SETTINGS for style in STYLES]
    FIXTURE.write_text("".join(json.dumps(game, separators=(",", ":")) + "\n" for game in games))
