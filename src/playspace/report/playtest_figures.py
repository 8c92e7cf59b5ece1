"""The figures of a playtest. Those that need nothing worked out are listed in playtest.yaml."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from math import isnan
from typing import Any

import pandas as pd
from matplotlib.axes import Axes

from ..analysis.findings import roles, strategies, strength
from ..analysis.findings.evidence import Evidence
from ..analysis.findings.fairness import side_name
from ..analysis.findings.panel import habit_name, is_habit
from ..analysis.findings.published import EXPERTS
from ..analysis.findings.words import ORDINALS
from ..analysis.metrics.actions.uses import ANY
from ..analysis.statistics.estimates import Query, keys_of, select, settings
from ..tables.labels import label
from .charts import draw_cost_curve
from .layout import Exhibit
from .standard import standard_figures

MOST_RANKED = 40
METHOD = ("The ladder", "Duels")  # Titles.
EVEN = "The line is what would be even."


def cast_of(evidence: Evidence) -> dict[str, str]:
    """The name that the page has for each agent."""
    panel = evidence.panel
    cast = {panel.expert: "expert", panel.second: "second expert", panel.lesser: "lesser expert"}
    cast |= {panel.exploiter: "exploiter", **panel.skills, "random": "random play"}
    cast |= {name: habit_name(name) for name, _ in evidence.duels if is_habit(name)}
    cast |= {name: f"exploiter of {cast.get(k, k)}" for k, name in evidence.answers.items()}
    cast |= {name: name for name in evidence.ladder if name not in cast}
    return {agent: name for agent, name in cast.items() if agent}


def in_plain_words(estimates: pd.DataFrame, cast: Mapping[str, str]) -> pd.DataFrame:
    def reworded(text: str) -> str:
        keys = dict(keys_of(text))
        keys |= {k: cast.get(keys[k], keys[k]) for k in ("agent", "against") if k in keys}
        if "seat" in keys:
            keys["seat"] = f"{ORDINALS[keys['seat']]} player"
        if "side" in keys:
            keys["side"] = side_name(keys["side"]).removeprefix("the ")
        if keys.get("subject") == ANY:
            keys["subject"] = "(any)"
        if {*keys} == {"kind", "subject"}:
            keys = {"action": " ".join(keys.values()).strip()}
        return label(keys)

    return estimates.assign(keys=estimates["keys"].map(reworded))


def figures_of(
    evidence: Evidence, estimates: pd.DataFrame
) -> tuple[dict[str, list[Exhibit]], dict[str, Callable[..., object]]]:
    """By part of the page, and the drawings that some of them name."""
    standard = standard_figures("playtest", estimates)
    standard = [_with_even_line(each, evidence) for each in standard]
    cards = strength.appraisals(evidence.worths, evidence.cards, evidence.payoffs)
    priced = [card for card in cards if not isnan(card.cost)]
    first = [*_roles(evidence), *_worths(evidence, bool(priced)), *_ways(evidence)]
    parts = {
        "sections": [*first, *_places(estimates)],
        "resources": [*_resources(estimates)],
        "later": [each for each in standard if each.title not in METHOD],
        "trials": [each for each in standard if each.title in METHOD],
    }
    return parts, {"cost_curve": partial(_cost_curve, priced)}


def _with_even_line(figure: Exhibit, evidence: Evidence) -> Exhibit:
    is_of_wins = figure.series[0].metric in ("leader_wins", "duel_share")
    return figure.model_copy(update={"mark": evidence.even}) if is_of_wins else figure


def _exhibit(title: str, caption: str, **spec: Any) -> Exhibit:
    return Exhibit.model_validate({"title": title, "caption": caption, **spec})


def _roles(evidence: Evidence) -> Iterator[Exhibit]:
    if not (rates := roles.rates(evidence)):
        return
    is_dealt = any(agent.startswith("dealt") for agent in evidence.stand_ins)
    caption = "How often a player with each role wins, whatever their seat. "
    caption += "Roles were dealt at random, so that each was played. " if is_dealt else ""
    dots = {"metric": "role_win_rate", "label": "games won"}
    even, order = roles.even_rate(evidence), {"role": [*rates]}
    yield _exhibit(
        "Roles", caption + EVEN, dots=dots, rows=["role"], where=order, mark=even, zero=False
    )
    met = {rival for _, rival in roles.matchups(evidence)}
    if len(met) > 2:
        rivals = [name for name in rates if name in met]
        table = [{"metric": "matchup_win_rate", "where": {"rival": x}, "label": x} for x in rivals]
        caption = "How often the role of each row wins, with that of each column at the table."
        yield _exhibit("Matchups", caption, table=table, rows=["role"], where=order)


def _worths(evidence: Evidence, has_costs: bool) -> Iterator[Exhibit]:
    if evidence.worths.empty:
        return
    if has_costs:
        caption = "Each dot is a card, and its height is what one use of it is worth. The line is "
        caption += "the usual worth at each cost. A card far above it is too strong for its price."
        yield _exhibit("Worth against cost", caption, figure="cost_curve")
    caption = "What a player who is offered an action loses, if they must do without it. One near "
    caption += "nothing is weak, or has a good substitute."
    dots = {"metric": "worth", "label": "share of the wins lost"}
    ranked = [action.name for action in strength.worth_rows(evidence.worths)]
    spec = {"dots": dots, "rows": ["action"], "where": {"action": ranked[:MOST_RANKED]}}
    yield _exhibit("What each action is worth", caption, mark=0, **spec)
    if ranked[MOST_RANKED:]:
        yield _exhibit("Every action, ranked", "", table=dots, rows=["action"])


def _cost_curve(cards: list[strength.Appraisal], design: str, tables: Any, ax: Axes) -> None:
    rows = []
    for card in cards:
        worths = card.worth.value, card.worth.low, card.worth.high, card.par, card.limit
        rows.append((card.action.subject, card.cost, *(each / card.uses for each in worths)))
    columns = ["name", "cost", "value", "low", "high", "par", "limit"]
    draw_cost_curve(pd.DataFrame(rows, columns=columns), ax)


def _ways(evidence: Evidence) -> Iterator[Exhibit]:
    if len(evidence.ways) > 1:
        names = strategies.way_names(evidence)
        caption = f"{strategies.described(evidence)} Each row has its share against each column."
        table = [
            {"metric": "way_share", "where": {"against": x}, "label": x} for x in names.values()
        ]
        order = {"way": [*names.values()]}
        yield _exhibit("Ways to win", caption, table=table, rows=["way"], where=order)


def _places(estimates: pd.DataFrame) -> Iterator[Exhibit]:
    agents = {"agent": [EXPERTS, "beginner", "random play"]}
    for key in ("seat", "side"):
        found = [*map(settings, select(estimates, Query(metric=f"{key}_share", where=agents)))]
        counts = sorted({each["player_count"] for each in found})
        for count in counts:
            places = {each[key] for each in found if each["player_count"] == count}
            title = f"{key.capitalize()}s" + (f", with {count} players" if counts[1:] else "")
            dots = {"metric": f"{key}_share", "label": "share of the wins"}
            spec = {
                "dots": dots,
                "rows": [key],
                "by": "agent",
                "where": agents | {"player_count": count},
            }
            caption = f"Players of one skill meet each other, and a draw is shared. {EVEN}"
            yield _exhibit(title, caption, mark=1 / len(places), zero=False, **spec)


def _resources(estimates: pd.DataFrame) -> Iterator[Exhibit]:
    names = [settings(row)["resource"] for row in select(estimates, Query(metric="resource"))]
    for name in dict.fromkeys(names):
        lines = {"metric": "resource", "label": name}
        where = {"resource": name, "result": ["winners", "losers"]}
        yield _exhibit(name, "", lines=lines, x="round", by="result", where=where)
