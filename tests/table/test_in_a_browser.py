"""Whole games in Chromium, by mouse and by keyboard, at the width of a desktop and of a phone."""

import json
import random
from contextlib import contextmanager
from itertools import product

from playwright.sync_api import expect
from seats import TUSSLE, served

WAYS = [*product(["mouse", "keyboard"], [1200, 375])]
CHOICES = "#moves .choices button"
TRAINING_MS = 600_000


@contextmanager
def opened(browser, link):
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(link)
    yield page
    page.close()
    assert not errors


def resize(page, width):
    page.set_viewport_size({"width": width, "height": 700})


def has_move(page):
    page.wait_for_selector(f"#turn[aria-busy=false] {CHOICES}, .is-over", timeout=TRAINING_MS)
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    return not page.locator(".is-over").count()


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("(wanted) => document.activeElement.matches(wanted)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {selector}")


def press(page, way, selector, place=0):
    if way == "mouse":
        page.locator(selector).nth(place).click()
    else:
        tab_to(page, selector)
        for key in ["ArrowRight"] * place + ["Enter"]:
            page.keyboard.press(key)
    page.wait_for_selector("#turn[aria-busy=false]")


def choose(page, way, rng):
    press(page, way, CHOICES, rng.randrange(page.locator(CHOICES).count()))


def endings(folder):
    last = [path.read_text().splitlines()[-1] for path in sorted(folder.glob("played/*/*.jsonl"))]
    return [json.loads(line).get("ending") for line in last]


def test_love_letter_against_the_expert(browser, tmp_path):
    words = "love_letter", "tokens=2", "--agents", "me,expert:0.02", "--seed", 1
    with served(tmp_path, *words) as (link,), opened(browser, link) as page:
        rng, lines = random.Random(1), 0
        assert has_move(page)
        expect(page.locator(".own .hand .card").first).to_contain_text("rank")
        expect(page.locator(".seat:not(.own) .hand .back")).to_have_count(1)
        expect(page.locator("#preparing")).to_be_empty(timeout=TRAINING_MS)
        press(page, "mouse", "#hint")
        expect(page.locator("#advice")).to_contain_text("Your chance of winning is then")
        expect(page.locator("#moves .advised")).to_have_count(1)
        for way, width in WAYS:
            resize(page, width)
            while has_move(page):
                choose(page, way, rng)
            expect(page.locator("#status")).to_contain_text("Won by")
            expect(page.locator("#review svg")).to_be_visible(timeout=60_000)
            lines += page.locator("#review .chance").count()
            assert "stood in" not in page.inner_text("#log")
            press(page, way, "#next")
    assert lines > 4 and [*map(bool, endings(tmp_path))][:4] == [True] * 4


def test_sushi_go_between_two_people(browser, tmp_path):
    with (
        served(tmp_path, "sushi_go", "hand_size=3", "--agents", "me,me", people=2) as links,
        opened(browser, links[0]) as ann,
        opened(browser, links[1]) as bo,
    ):
        rng = random.Random(2)
        for way, width in WAYS[1:3]:
            for page in (ann, bo):
                resize(page, width)
            while has_move(bo):
                choose(bo, way, rng)
                expect(bo.locator("#status")).to_contain_text("Waiting for Person 1")
                assert has_move(ann)
                choose(ann, way, rng)
            expect(ann.locator("#status")).to_have_text(bo.inner_text("#status"))
            expect(ann.locator("#log li")).to_have_count(18)
            press(ann, way, "#next")
            expect(bo.locator("#next")).to_have_text("Join Person 1 in a new game")
            press(bo, way, "#next")
            expect(ann.locator("#log li")).to_have_count(0)
    assert [*map(bool, endings(tmp_path))] == [True, True, False]


def test_connect_four_by_its_board(browser, tmp_path):
    words = "connect_four", "--agents", "me,random", "--seed", 1
    with served(tmp_path, *words) as (link,), opened(browser, link) as page:
        cells = page.locator(".position > .is-board .board > *")
        for way, width in WAYS:
            resize(page, width)
            while has_move(page):
                column = cells.all_inner_texts().index("")  # The top of the first with room.
                if way == "mouse":
                    cells.nth(column).click()
                else:
                    tab_to(page, ".board > *")
                    while not cells.nth(column).evaluate("(x) => x === document.activeElement"):
                        page.keyboard.press("ArrowRight")
                    page.keyboard.press("Enter")
                page.wait_for_selector("#turn[aria-busy=false]")
                assert (
                    f"You: drop {column + 1}" in page.locator("#log button").all_inner_texts()[:2]
                )
            press(page, way, "#next")
            page.reload()
    assert [*map(bool, endings(tmp_path))] == [True] * 4 + [False]


def test_a_users_game_with_no_drawing_code(browser, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    (tmp_path / "tussle.py").write_text(TUSSLE.replace('"Fox"', repr(markup)))
    words = "tussle.py", "--agents", "me,random", "--seed", 1
    with served(tmp_path, *words) as (link,), opened(browser, link) as page:
        assert has_move(page)
        page.fill("#name", markup)
        press(page, "mouse", "#rename button")
        for way, width in WAYS:
            resize(page, width)
            while has_move(page):
                expect(page.locator(".own .hand .card").first).to_contain_text("power")
                press(page, way, ".own .hand [role=button]")
            press(page, way, "#log li:last-child button")
            expect(page.locator("#past")).to_contain_text("After move 1,")
            page.fill("#remark", f"</script>{markup}")
            press(page, way, "#comment button")
            page.reload()
            expect(page.locator("#log li:last-child q")).to_have_text(f"</script>{markup}")
            expect(page.locator(".own h3 bdi")).to_have_text(markup)
            assert not page.locator("img").count()
            press(page, way, "#next")
        assert has_move(page)
        page.locator(CHOICES).first.dblclick()
        assert has_move(page)
        expect(page.locator("#log button", has_text="You:")).to_have_count(1)
        press(page, "mouse", "#undo")
        expect(page.locator("#number")).to_have_text("game 5, practice")


def test_hundreds_of_moves_are_chosen_by_kind_subject_and_target(browser, tmp_path):
    many = '[(v, n, t) for v in ("send", "hire") for n in range(30) for t in ("east", "west")] * 3'
    legal = "[(verb, card) for card in set(s.hands[s.player])]"
    rules = TUSSLE.replace(legal, many).replace("verb, card = move", "return s.tie()")
    (tmp_path / "many.py").write_text(rules)
    with served(tmp_path, "many.py", "--agents", "me") as (link,), opened(browser, link) as page:
        expect(page.locator(CHOICES)).to_have_text(["send", "hire"])
        press(page, "keyboard", CHOICES, 1)
        expect(page.locator(CHOICES)).to_have_count(30)
        page.keyboard.press("Escape")
        press(page, "mouse", CHOICES, 1)
        page.keyboard.type("27")
        press(page, "keyboard", CHOICES)
        press(page, "keyboard", CHOICES, 1)
        expect(page.locator("#log button")).to_have_text(["You: hire 27 west"])


def test_a_puzzle_is_played_on_its_own_board(browser, tmp_path):
    with (
        served(tmp_path, "boxoff", "size=3x4", "--seed", 1) as (link,),
        opened(browser, link) as page,
    ):
        while has_move(page):
            for cell in page.locator(CHOICES).first.get_attribute("aria-label").split()[1:]:
                press(page, "mouse", ".position > div > .board > *", int(cell))
        assert page.locator("#log li").count() > 1 and all(endings(tmp_path))


def test_the_arrow_keys_steer_on_a_board_that_has_a_way_to(browser, tmp_path):
    with served(tmp_path, "ice", "--seed", 1) as (link,), opened(browser, link) as page:
        move = page.locator(CHOICES).first.get_attribute("aria-label")
        tab_to(page, ".position > div > .board > *")
        page.keyboard.press(f"Arrow{move.split()[-1].title()}")
        expect(page.locator("#log button")).to_have_text([f"You: {move}"])
