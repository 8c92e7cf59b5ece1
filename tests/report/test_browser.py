"""The reports in Chromium."""

import html
import json
import shlex

import pytest
from plain_boxoff import Board
from plain_ice import Level
from playwright.sync_api import expect
from running import playspace


@pytest.fixture
def index(browser, smoke):
    page, faults = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))
    page.goto((smoke / "reports/smoke/index.html").as_uri())
    yield page
    page.close()
    assert faults == []


def opened(index, title):
    index.locator("h2").get_by_role("link", name=title).click()
    index.wait_for_load_state()
    return index


@pytest.fixture
def page(index):
    return opened(index, "BoxOff")


def puzzle(page, index=0):
    return json.loads(page.locator(".player script").text_content())[index]


def cell(page, number):
    return page.locator(f'[data-cell="{number}"]')


def pieces(page):
    texts = page.locator(".cells button").all_text_contents()
    return frozenset(number for number, text in enumerate(texts) if text)


def test_the_page_answers_first_and_fits_a_phone(page):
    expect(page.locator(".answers li").first).to_contain_text("perfect play solves")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("figure svg").count() == 9
    assert "{" not in page.locator("main").inner_text()


@pytest.mark.parametrize(
    "title", ["Cardonomicon, by", "Stonetusk Boar", "made fair", "Scrabble, by"]
)
def test_the_games_pages_fit_a_phone(index, title):
    page = opened(index, title)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("figure svg").count() and "{" not in page.locator("main").inner_text()


def test_the_index_counts_each_studys_claims_and_leads_to_them(index):
    row = index.get_by_role("row").filter(has_text="Ticket to Ride").first
    claims, agree, differ, _ = map(int, row.locator("td").all_inner_texts())
    row.get_by_role("link").click()
    expect(index.locator("h3:target + p")).to_contain_text("all have unkept=printed players=2.")
    verdicts = index.locator("h3:target + p + table .verdict").all_inner_texts()
    assert (claims, agree, differ) == (73, verdicts.count("agrees"), verdicts.count("differs"))
    assert index.evaluate("document.documentElement.scrollWidth") == 360


def test_a_claim_leads_to_its_row_in_its_study_and_the_study_leads_back(index):
    assert index.locator(".claims th a").count() == index.locator(".claims .verdict").count()
    claim = index.locator(".claims tr").last.locator("..").locator("tr:has(a)").last
    said, home = claim.inner_text(), index.url
    claim.get_by_role("link").click()
    assert index.locator("tr:target").inner_text() == said
    index.get_by_role("link", name="All studies").click()
    expect(index).to_have_url(home)


def test_two_ladders_verdicts_stand_side_by_side_and_their_claims_count_once(index):
    counts = [int(x) for x in index.locator('td a[href^="#claims"]').all_inner_texts()]
    assert counts.count(15) == 1 and sum(counts) == int(
        index.locator("tfoot td").first.inner_text()
    )
    page = opened(index, "Cardonomicon, with the calibrated ladder")
    row = page.locator(".side-by-side tr", has_text="A strong second player")
    assert [x == "fitted" for x in row.locator(".verdict").all_inner_texts()] == [False, True]
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_page_in_a_sandboxed_frame_plays_and_has_no_link_to_an_index(index, smoke):
    text = html.escape((smoke / "reports/smoke/boxoff.html").read_text())
    index.set_content(f'<iframe sandbox="allow-scripts" srcdoc="{text}"></iframe>')
    expect(index.frame_locator("iframe").locator(".player .status")).to_contain_text("Move 1:")
    expect(index.frame_locator("iframe").locator(".back")).to_be_hidden()


def test_a_report_keeps_a_puzzle_in_progress(page):
    page.get_by_role("button", name="Next board").click()
    for number in puzzle(page, 1)["solution"][0]:
        cell(page, number).click()
    left = pieces(page)
    page.reload()
    assert pieces(page) == left and len(left) == 46


def test_maps_have_captions_and_scroll_before_their_names_get_too_small(index):
    page = opened(index, "Ticket to Ride")
    assert page.locator("section > p", has_text="Each map has its own scale").count() == 8
    assert page.locator("figure text", has_text="Miami").last.bounding_box()["height"] >= 11
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_reader_steps_through_the_game_that_its_command_shows(index):
    page = opened(index, "Cardonomicon, by")
    page.get_by_label("The game").select_option(index=1)
    command = shlex.split(page.locator(".stepper code").text_content())
    frames = json.loads(playspace(*command[1:], "--json").stdout)["frames"]
    for _ in range(3):
        page.get_by_role("button", name="Next move").tap()
    page.get_by_role("button", name="Back").press("ArrowLeft")
    expect(page.locator(".stepper .status")).to_have_text(frames[2]["caption"])
    page.get_by_label("The move").press("End")
    assert page.locator(".position .drawing").text_content() == frames[-1]["position"]


def test_a_reader_clears_the_board_by_touch(page):
    for move in puzzle(page)["solution"]:
        for number in move:
            cell(page, number).tap()
    expect(page.locator(".status")).to_have_text("Solved in 24 moves.")


def test_only_legal_moves_are_made_and_they_can_be_undone(page):
    board = Board(puzzle(page)["challenge"])
    expect(page.locator(".status")).to_contain_text(f"{len(board.moves(board.start))} to choose")
    a, b = board.moves(board.start)[0]
    blocked = max(c for c in board.start if board.colour[c] == board.colour[a])
    cell(page, a).click()
    cell(page, blocked).click()
    assert pieces(page) == board.start
    page.get_by_role("button", name="Restart").click()
    cell(page, 0).focus()
    for steps in (a, b - a):
        for _ in range(steps):
            page.keyboard.press("ArrowRight")
        page.keyboard.press("Enter")
    assert pieces(page) == board.start - {a, b}
    page.keyboard.press("u")
    assert pieces(page) == board.start


def test_hints_lead_to_a_win_after_a_move_of_ones_own(page):
    page.get_by_role("button", name="Next board").click()
    board, known = Board(puzzle(page, 1)["challenge"]), puzzle(page, 1)["solution"]
    played = [next(move for move in board.moves(board.start) if list(move) not in known)]
    while True:
        for number in played[-1]:
            cell(page, number).click()
        if not pieces(page):
            break
        page.get_by_role("button", name="Hint").click()
        played.append([int(c.get_attribute("data-cell")) for c in page.locator(".hinted").all()])
        assert played[-1]
    assert board.is_cleared_by(played)


def test_the_board_can_be_watched_and_paused(page):
    page.clock.install()
    page.get_by_role("button", name="Watch it solved").click()
    page.clock.run_for(3000)
    page.get_by_role("button", name="Pause").click()
    paused = pieces(page)
    page.clock.run_for(3000)
    assert 0 < len(paused) < 48 and pieces(page) == paused
    page.get_by_role("button", name="Watch it solved").click()
    page.clock.run_for(20_000)
    expect(page.locator(".status")).to_have_text("Solved in 24 moves.")


def lesson(page, index=0):
    return json.loads(page.locator(".lesson script").text_content())[index]


def test_a_reader_plays_a_mode_and_steps_through_a_route(index):
    page = opened(index, "Ice")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_label("The puzzle", exact=True).select_option("mode=hidden, challenge 0")
    assert page.locator(".player .fog").count() == 62
    page.get_by_label("The explained puzzle").select_option(index=1)
    level, route = Level(lesson(page, 1)["challenge"]), lesson(page, 1)["solution"]
    for made in (1, 2):
        page.get_by_role("button", name="Next step").tap()
        row, column = level.after(route[:made])
        place = f"row {row + 1}, column {column + 1}"
        assert page.locator(".lesson .skater").get_attribute("aria-label").startswith(f"{place}:")
        expect(page.locator(".reason")).to_contain_text(place)


def test_a_reader_steps_to_the_end_of_a_light_up_solution(index):
    page = opened(index, "Light Up")
    assert page.locator(".lesson .bulb").count() == 0
    page.get_by_label("The step", exact=True).press("End")
    assert page.locator(".lesson .bulb").count() == len(lesson(page)["solution"])
    expect(page.locator(".reason")).to_contain_text(lesson(page)["steps"][-1]["reason"])
