"""What `balance` says became of each problem."""

from playspace.analysis.findings import Finding
from playspace.studies.recipes.balancing.patch_notes import fates


def dead(*cards):
    text = f"Some actions are dead. Nobody wants {' or '.join(cards)}."
    return Finding("dead_action", "problem", text, about=cards)


def seat(share):
    return Finding("seat_advantage", "problem", f"One seat has an advantage. It takes {share}%.")


def told(before, after):
    return [(note.severity, note.text) for note in fates(before, after, None)]


def test_a_problem_that_got_worse_shows_both_figures():
    ((severity, text),) = told([seat(60)], [seat(67)])
    assert severity == "problem" and text.startswith("Not mended")
    assert text.endswith("It takes 67%. Before the change: It takes 60%.")


def test_with_no_change_the_figures_are_given_once():
    assert told([seat(60)], [seat(60)]) == [("problem", f"Not mended: {seat(60).text}")]


def test_another_dead_card_is_another_problem():
    assert told([dead("barn", "kiln")], [dead("hall")]) == [
        ("unsure", f"No longer shown, but not ruled out: {dead('barn', 'kiln').text}"),
        ("problem", f"Shown now, but hardly moved by the change: {dead('hall').text}"),
    ]


def test_a_doubt_about_another_card_is_not_told_of_this_one():
    doubt = dead("hall")._replace(severity="unsure")
    assert told([dead("barn")], [doubt]) == [
        ("unsure", f"No longer shown, but not ruled out: {dead('barn').text}")
    ]


def test_a_card_that_is_still_dead_is_not_mended():
    ((_, text),) = told([dead("barn", "kiln")], [dead("kiln", "hall")])
    assert text.startswith(f"Not mended: {dead('kiln', 'hall').text}")


def test_another_uneven_role_is_the_same_problem():
    orcs, elves = (
        Finding("role_advantage", "problem", f"{name} are too strong.", about=(name,))
        for name in ("Orcs", "Elves")
    )
    assert told([orcs], [elves]) == [("problem", "Not mended: Elves are too strong.")]


def test_a_problem_that_is_ruled_out_is_mended():
    fine = Finding("dead_action", "fine", "No action is dead. All are used.")
    assert told([dead("barn")], [fine]) == [
        ("fine", "Mended: Some actions are dead. All are used.")
    ]
