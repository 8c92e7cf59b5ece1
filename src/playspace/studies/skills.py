"""Which agents `weak`, `moderate` and `strong` stand for."""

from collections.abc import Iterable, Mapping
from statistics import median_high

from ..agents import SKILLS, agent_names
from ..agents.pilot import pilot
from ..engine.design import Design
from ..errors import InputError
from ..limits import MOST_ROLLOUTS
from ..places import group_files
from .definition.study_files import read_study

# With fewer choices than this the rungs would be a handful of rollouts, and all play at random.
LEAST_BRANCHING = 30


def skills_of(
    name: str, design: Design, specs: Iterable[str], chosen: Mapping[str, str | None]
) -> dict[str, str]:
    """The agent for each skill among `specs`: as `chosen`, or from the game's own ladder.

    `name` is the game as the user gave it, so a file of theirs never gets a built-in's ladder.
    """
    named = set(specs) - set(agent_names(design.game))
    used = [skill for skill in SKILLS if skill in named]
    files = group_files("agent")
    ladder = {skill: spec for skill, spec in chosen.items() if spec}
    if name in files and not all(map(ladder.get, used)):
        ladder = {skill: spec for skill, spec in read_study(files[name]).items() if spec} | ladder
    if not all(map(ladder.get, used)):
        ladder = derived_ladder(design) | ladder
    skills = {skill: ladder[skill] for skill in used}
    if len(set(skills.values())) < len(skills):
        raise InputError(f"two skills are the same agent: {', '.join(skills.values())}")
    return skills


def derived_ladder(design: Design) -> dict[str, str]:
    """Rollouts to try every move, to try half of all replies too, and halfway between."""
    branching = max(median_branching(design), LEAST_BRANCHING)
    weak, strong = branching, min(branching**2 // 2, MOST_ROLLOUTS)
    rollouts = (weak, (weak + strong) // 2, strong)
    return {skill: f"mcts:{count}" for skill, count in zip(SKILLS, rollouts, strict=True)}


def median_branching(design: Design) -> int:
    return median_high(pilot(design, "moves", "options") or [1])
