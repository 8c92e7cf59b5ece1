"""The experts that playtests, comparisons and tunings are played by."""

import warnings
from collections.abc import Sequence
from typing import Any

from ...agents import is_trainee
from ...engine.agent import Agent
from ...engine.design import Design
from ...engine.language.parameters import parameters
from ...errors import Advice, InputError, NotCompiled
from ...limits import LARGEST_SEED, USUAL_EFFORT
from ..line_ups import Agents, agents_of, games_of
from ..pieces import Values
from ..subjects import Subject
from .rounds import Recipe, Round

STAND_IN = "mcts:100"  # Where no expert can be trained.
FEWEST_TO_HALVE = 4  # Games.
LineUp = tuple[list[Agent], int]  # And its games.


def expert_name(effort: float = 1.0, seed: int = 0) -> str:
    if seed:
        return f"expert:{effort:g}:{seed}"
    return "expert" if effort == 1 else f"expert:{effort:g}"


def can_train(subject: Subject, design: Design) -> bool:
    """Only rules that are run as Python may fail to compile and still be played."""
    try:
        return not subject.interpret or bool(subject.trainer(design).survey)
    except NotCompiled:
        return False


def has_own_expert(subject: Subject, design: Design, effort: float) -> bool:
    """One that was trained from nothing."""
    return bool(_kept_expert(subject.trainer(design), effort))


def _kept_expert(trainer: Any, effort: float) -> Any:
    """Its training, or None. None is trained now."""
    expert = trainer.find(expert_name(effort))
    return trainer.training(expert) if trainer.cache_file(expert).exists() else None


def can_start_from(subject: Subject, design: Design, earlier: Values, effort: float) -> bool:
    """`earlier` has the settings in which another design differs. The rules may refuse it."""
    from ...agents.learning.continuing import suits
    from ...engine.compiler.matches.designs import compilation_of

    try:
        parent = subject.design({**design.values, **earlier})
        if compilation_of(parent).key != compilation_of(design).key:
            return False
        trainer = subject.trainer(design, parent)
        expert = _kept_expert(trainer.parent, effort)
        return bool(expert and suits(expert, trainer.survey))
    except InputError:
        return False


def given_or_expert(subject: Subject, design: Design, given: Agents | None) -> list[Agent]:
    """The expert is that of a default playtest, so they share their training."""
    if given is None and not can_train(subject, design):
        warnings.warn(f"the rules do not compile, so {STAND_IN} plays for the expert", Advice, 1)
        given = STAND_IN
    return agents_of(subject, design, expert_name(USUAL_EFFORT) if given is None else given)


def with_second_expert(
    subject: Subject, designs: Sequence[Design], agents: list[Agent], games: int, seed: int
) -> Recipe[list[LineUp]]:
    """Where one expert has every seat, and a design is not solved, a second shares its games."""
    if not is_one_expert(agents) or games < FEWEST_TO_HALVE:
        return [(agents, games)]
    name = agents[0].name
    later = [(games_of(design, agents, games), 1) for design in designs]
    results = yield Round([games_of(x, agents, 0) for x in designs], seed, later=later)
    trained = (subject.revived(x, name, results.trained[x.label][name]) for x in designs)
    if all(agent.training["plays_as"] == "perfect" for agent in trained):
        return [(agents, games)]
    own = parameters(agents[0].holder, agents[0].values)
    second = subject.agent(expert_name(own["effort"], other_seed(own["seed"] + seed)))
    return [(agents, games - games // 2), ([second], games // 2)]


def who_plays(line_ups: Sequence[LineUp]) -> str:
    return " and ".join(",".join(agent.name for agent in agents) for agents, _ in line_ups)


def other_seed(seed: int) -> int:
    """For a second expert. It is never 0, which the first has."""
    return seed % LARGEST_SEED + 1


def is_one_expert(agents: Sequence[Agent]) -> bool:
    names = {agent.name for agent in agents}
    return len(names) == 1 and is_trainee(agents[0]) and names.pop().partition(":")[0] == "expert"
