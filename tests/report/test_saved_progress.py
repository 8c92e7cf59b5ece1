"""A puzzle in progress is never lost."""

import html
import json
import re

import pytest
from matches import sample
from playwright.sync_api import expect

from playspace.cli.packs import write_pack
from playspace.engine.design import Design

SIZES = {"lightup": "7x7", "ice": "8x8", "boxoff": "4x4"}


@pytest.fixture(scope="module")
def packs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packs")
    for game, size in SIZES.items():
        write_pack(folder / f"{game}.html", game, Design(sample(game), {"size": size}), 3, 1, 1)
    (folder / "elsewhere.html").write_text("Another page")
    return folder


@pytest.fixture
def tab(browser, packs):
    """It opens a tab. All of one test's tabs are in one browser profile."""
    profile, faults = browser.new_context(), []
    profile.on("weberror", lambda fault: faults.append(fault.error))

    def opened(game="lightup"):
        page = profile.new_page()
        page.goto((packs / f"{game}.html").as_uri())
        return page

    yield opened
    profile.close()
    assert faults == []


def position(page):
    return page.locator(".player .cells > *").evaluate_all("all => all.map(c => c.ariaLabel)")


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def move(page):
    press(page, "hh")
    return position(page)


def solve(page):
    while not page.locator(".status").text_content().startswith("Solved"):
        move(page)


def listed(page):
    return page.locator("option")


@pytest.mark.parametrize("game", SIZES)
def test_moves_and_their_undoing_outlast_every_way_of_leaving(tab, packs, game):
    page = tab(game)
    opening, first, second = position(page), move(page), move(page)
    assert opening != first != second
    page.reload()
    assert position(page) == second
    page.goto((packs / "elsewhere.html").as_uri())
    page.go_back()
    assert position(page) == second
    press(page, "n")
    other = move(page)
    page.get_by_label("The puzzle").select_option(index=0)
    assert position(page) == second
    page.close()
    page = tab(game)
    assert position(page) == second
    expect(listed(page)).to_have_text([re.compile(r"\(begun\)$")] * 2 + ["Puzzle 3 of 3"])
    for earlier in (first, opening):
        press(page, "u")
        assert position(page) == earlier
    press(page, "n")
    assert position(page) == other


def test_a_restart_can_be_undone_even_after_more_moves_and_a_reload(tab):
    page = tab("boxoff")
    opening, _, reached = position(page), move(page), move(page)
    press(page, "rr")
    assert position(page) == opening
    move(page)
    expect(page.locator(".status")).to_contain_text("Move 2:")
    page.reload()
    press(page, "uu")
    assert position(page) == reached


def test_two_tabs_keep_each_others_ticks_and_moves(tab):
    one, two = tab(), tab()
    solve(one)
    press(two, "n")
    solve(two)
    press(one, "nn")
    reached = move(one)
    press(two, "nn")
    one.reload()
    assert position(one) == reached
    for page in (one, two):
        ends = ["1 of 3 ✓", "2 of 3 ✓", "3 of 3 (begun)"]
        expect(listed(page)).to_have_text([f"Puzzle {end}" for end in ends])


def test_two_tabs_on_one_puzzle_play_one_game(tab):
    one, two = tab("boxoff"), tab("boxoff")
    for number, (mover, watcher) in enumerate([(one, two), (two, one), (one, two)], 2):
        reached = move(mover)
        expect(watcher.locator(".status")).to_contain_text(f"Move {number}:")
        assert position(watcher) == reached


def test_the_ticks_and_place_of_an_earlier_release_are_read_and_kept(tab):
    page = tab()
    key = f"playspace {page.locator('#command').text_content()}"
    stored = json.dumps({"place": 1, "solved": [0, 2]})
    page.evaluate("([key, stored]) => localStorage.setItem(key, stored)", [key, stored])
    page = tab()
    move(page)
    page = tab()
    expect(page.get_by_label("The puzzle")).to_have_value("Puzzle 2 of 3 (begun)")
    expect(listed(page).filter(has_text="✓")).to_have_count(2)


@pytest.mark.parametrize(
    "damage",
    [
        "'{'",
        "'7'",
        "stored.replace('rows', 'height')",
        "JSON.stringify({...JSON.parse(stored), attempts: [[[3, 3, '?']]]})",
    ],
)
def test_a_save_that_cannot_be_used_gives_a_fresh_puzzle(tab, damage):
    page = tab()
    opening, reached = position(page), move(page)
    page.evaluate(
        f"Object.entries(localStorage).forEach(([key, stored]) => localStorage[key] = {damage})"
    )
    page = tab()
    assert (position(page), move(page)) == (opening, reached)


def test_a_long_game_takes_little_room(tab):
    page = tab()
    page.evaluate("for (let i = 0; i < 300; i++) player.act({cell: i % 49})")
    assert page.evaluate("Object.values(localStorage).join().length") < 300 * 20


def test_a_full_store_is_reported_and_leaving_needs_consent(tab):
    page, asked = tab(), []
    page.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size; key++) {
            try { localStorage.setItem(key, "x".repeat(size)); } catch { size >>= 1; }
        }
    }""")
    page.locator("h1").click()
    reached = move(page)
    expect(page.locator(".unsaved")).to_be_visible()
    press(page, "nnn")
    assert position(page) == reached
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    page.reload()
    assert asked == ["beforeunload"]


def test_a_frame_with_no_storage_keeps_moves_while_it_is_open(tab, packs):
    page, pack = tab("elsewhere"), html.escape((packs / "lightup.html").read_text())
    page.set_content(f'<iframe sandbox="allow-scripts" height="900" srcdoc="{pack}"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.locator(".unsaved")).to_be_hidden()
    frame.locator("h1").click()
    press(page, "hh")
    expect(frame.locator(".unsaved")).to_be_visible()
    reached = position(frame)
    press(page, "nnn")
    expect(frame.get_by_label("The puzzle")).to_have_value("Puzzle 1 of 3 (begun)")
    assert position(frame) == reached
