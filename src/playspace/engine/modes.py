"""Do the compiled rules and the Python ones play alike?"""

from dataclasses import replace

from ..errors import InputError
from .agent import Agent
from .design import Design
from .match import Match
from .state import BaseState

QUICK_GAMES = 5


def require_modes_to_agree(design: Design, agent: Agent, seed: int) -> None:
    """The quick check before compiled play, with a cheap agent in every seat."""
    if faults := check_modes(Match(design, [agent] * design.players, seed), QUICK_GAMES):
        advice = "docs/games.md lists what can differ, and --interpret runs the rules as Python"
        raise InputError(f"compiled and run as Python, {faults[0]}; {advice}")


def check_modes(match: Match, games: int = 30) -> list[str]:
    """A sentence for each game that ends differently."""
    # Python goes first, since its errors name the author's line.
    plain = replace(match, interpret=True).finals(range(games))
    pairs = enumerate(map(differences, plain, match.finals(range(games))))
    return [f"game {number} ends with a different {wrong}" for number, wrong in pairs if wrong]


def differences(plain: BaseState, compiled: BaseState) -> str:
    return ", ".join(k for k, value in vars(compiled).items() if value != getattr(plain, k))
