import pytest
from matches import match, played, reward
from tabletop import Tabletop

from playspace import Chance
from playspace.engine.language.moves import action
from playspace.engine.play.turns import imagine


def choice(spec, table):
    games = match("ticket_to_ride", spec, variant=table.rules.variant)
    mind = games.interpreter.minds[0]
    vars(mind).update(games.design.filled(games.agents[0].memory), committed=45)
    moves = tuple(table.rules.legal(table.s))
    return str(action(table.rules, mind.choose(table.rules, table.s, moves, Chance(1))))


def test_hunger_beats_focus_on_the_first_board():
    assert 0.65 < reward(match("ticket_to_ride", "dha", "rfa", rotate=True), 2000) < 0.85


@pytest.mark.parametrize("spec", ["rfa", "rfa:paper"])
def test_focus_keeps_its_first_tickets_and_draws_no_more(spec):
    moves = played(match("ticket_to_ride", spec, spec), 20, "moves")
    assert set(moves[moves.kind == "keep"].subject) == {"3 tickets"}
    assert "tickets" not in set(moves.kind)
    assert (set(moves[moves.kind == "draw"].subject) == {"deck"}) == (spec == "rfa")


@pytest.mark.parametrize(
    ("spec", "cities", "hand", "move"),
    [
        # Denver–El Paso is shortest by Santa Fe. Once it is joined, the readings part.
        ("rfa:paper", [], {"red": 6}, "claim Denver–Santa Fe grey"),
        ("rfa", ["Denver", "Santa Fe", "El Paso"], {"red": 6}, "claim Atlanta–Nashville grey"),
        ("rfa:paper", ["Denver", "Santa Fe", "El Paso"], {"red": 6}, "claim Calgary–Winnipeg"),
        ("dha", [], {"red": 6}, "claim Denver–Santa Fe grey"),
        ("dha", ["Denver", "Santa Fe"], {"red": 6}, "claim El Paso–Santa Fe grey"),
        ("dha", [], {"red": 1}, "draw black"),  # It needs grey most, and two of these show.
        ("dha:paper", [], {"red": 1}, "draw deck"),
    ],
)
def test_choices(spec, cities, hand, move):
    hand = {"white": 6} if "Winnipeg" in move else hand
    table = Tabletop(hand).hold(0, "Denver–El Paso").own(0, *cities)
    assert choice(spec, table).startswith(move)


def test_hunger_plans_round_a_blocked_route():
    table = Tabletop({"white": 5, "green": 2}).hold(0, "Denver–El Paso")
    table.own(1, "Santa Fe", "Denver", "Oklahoma City")
    assert choice("dha", table) == "claim Denver–Phoenix white"


@pytest.mark.parametrize("variant", ["usa", "europe", "nordic"])
def test_what_an_agent_is_shown_does_not_depend_on_what_is_hidden(variant):
    games = match("ticket_to_ride", "dha", "rfa", "dha", variant=variant, players=3, interpret=True)
    rules, (s,) = games.design.rules, games.openings(games.batch(range(1)))
    other, guesses = games.design.blank(), [games.design.blank(), games.design.blank()]
    for _, decision in zip(
        range(40), games.interpreter.decisions(s, games.batch(range(1)), 0), strict=False
    ):
        imagine(rules, other, s, Chance(decision.turn if decision else 0))
        assert other.ticket_deck != s.ticket_deck
        assert rules.invariant(other) is None
        assert not any(rules.is_long[ticket] for ticket in other.ticket_deck)
        for guess, truth in zip(guesses, (s, other), strict=True):
            imagine(rules, guess, truth, Chance(7))
        assert vars(guesses[0]) == vars(guesses[1])


def test_changing_paths_at_every_claim_wastes_trains():
    steady, fickle = (match("ticket_to_ride", "dha", r) for r in ("rfa", "rfa:code:fickle"))
    assert reward(fickle, 2000) > reward(steady, 2000) + 0.02
