"""Do the compiled rules and the Python ones play alike?"""

from dataclasses import replace

from ..language.ordering import are_alike
from ..language.state import BaseState
from .match import Match


def check_modes(match: Match, games: int = 30) -> list[str]:
    """A sentence for each game that ends differently."""
    # Python goes first, since its errors name the author's line.
    plain = replace(match, interpret=True).finals(range(games))
    pairs = enumerate(map(differences, plain, match.finals(range(games))))
    return [f"game {number} ends with a different {wrong}" for number, wrong in pairs if wrong]


def differences(plain: BaseState, compiled: BaseState) -> str:
    pairs = ((name, value, getattr(plain, name)) for name, value in vars(compiled).items())
    return ", ".join(name for name, one, other in pairs if not are_alike(one, other))
