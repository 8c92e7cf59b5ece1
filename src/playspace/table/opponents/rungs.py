"""Judge people's moves, and those that each agent of a playtest's ladder makes in their place."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from contextlib import chdir
from pathlib import Path
from typing import Any

import pandas as pd

from ...agents import general_agent
from ...engine.design import Design
from ...engine.loading.blame import blaming
from ...inputs.saved_games import SavedGame
from ...limits import USUAL_MINUTES
from ...studies.people.files import Gathered
from ...studies.recipes.playtesting.ladder import ladder_of
from ...studies.recipes.playtesting.sizing import Budget
from ...studies.subjects import Show, Subject
from ...tables.schemas import SCHEMAS
from ..editions import copied_edition
from .bench import adviser_among
from .minds import Adviser, Mind, courses_of
from .reviews import Crossroads, crossroads_of

MOST_OF_A_GROUP, MOST_DECISIONS = 400, 1200  # That are judged.
EFFORT = 0.4  # Of each estimate. Their errors cancel in the mean.
Sample = list[tuple[int, str, Crossroads]]  # With the number of a record, and a group.


def judged_moves(found: Gathered, show: Show) -> pd.DataFrame:
    """The table `move_costs`. An expert is needed for each edition, so it takes the most played."""
    played = Counter[tuple[Path, str]]()
    for saved in found.saved.values():
        played[_edition_of(saved)] += len(saved.moves)
    ((folder, key), _), *_ = played.most_common()
    games = {k: v for k, v in found.saved.items() if _edition_of(v)[1] == key}
    edition = copied_edition(folder, key)
    sample = _sample(edition.design, games, found)
    with chdir(edition.origin.folder):
        rows = [*_rows(edition.design, games, sample, show)] if sample else []
    return pd.DataFrame([(found.label, *x) for x in rows], columns=SCHEMAS["move_costs"].names)


def _edition_of(saved: SavedGame) -> tuple[Path, str]:
    return saved.path.parent, saved.opening.rules


def _sample(design: Design, games: Mapping[int, SavedGame], found: Gathered) -> Sample:
    """Evenly spread over each group's own decisions. A move after a hint may be the expert's."""
    by_group: dict[str, Sample] = defaultdict(list)
    for number, saved in games.items():
        groups = found.recorded.records[number].groups or ()
        for each in crossroads_of(design, saved, saved.people):
            if not saved.moves[each.number - 1].is_hinted:
                group = groups[each.moment.seat]
                by_group[group].append((number, group, each))
    most = min(MOST_OF_A_GROUP, max(1, MOST_DECISIONS // max(1, len(by_group))))
    sample = []
    for own in by_group.values():
        size = min(most, len(own))
        sample += [own[place * len(own) // size] for place in range(size)]
    return sample


def _rows(
    design: Design, games: Mapping[int, SavedGame], sample: Sample, show: Show
) -> Iterator[tuple[Any, ...]]:
    subject = Subject(design.game, show=show)
    agents = [x.name for saved in games.values() for x in saved.players if x.is_agent]
    adviser = Adviser(subject.trainer(design), general_agent(design.game, adviser_among(agents)))
    ladder = subject.trained(design, ladder_of(subject, design, [], Budget(USUAL_MINUTES)))
    minds, course_at = {agent.name: Mind(design, agent) for agent in ladder}, courses_of(design)
    for done, (number, group, at) in enumerate(sample):
        show("Judging people's moves", done, len(sample))
        with blaming():
            course = course_at(at.moment)
            theirs = {name: mind.choose(course, at.moment) for name, mind in minds.items()}
            found = adviser.appraise(course, at.moment, [at.choice, *theirs.values()], EFFORT)
        for rung, choice in (theirs | {adviser.name: found.best}).items():
            yield number, at.number, group, found.cost(at.choice), rung, found.cost(choice)
