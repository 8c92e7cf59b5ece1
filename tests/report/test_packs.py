"""Packs of all three puzzles: what goes into them, and playing and printing them in Chromium."""

import json
import re
from itertools import count

import pytest
from matches import sample
from plain_boxoff import Board
from plain_ice import Level
from playwright.sync_api import expect
from running import playspace

from playspace.cli.packs import write_pack
from playspace.engine.design import Design
from playspace.engine.loading.blame import blaming
from playspace.engine.puzzles.puzzle import Puzzle
from playspace.errors import InputError

KEYS = {"U": "ArrowUp", "D": "ArrowDown", "L": "ArrowLeft", "R": "ArrowRight"}
SWIPES = {"U": (0, -60), "D": (0, 60), "L": (-60, 0), "R": (60, 0)}


@pytest.fixture
def pack(tmp_path):
    numbers = count()

    def make(game, size, puzzles=3, cores=1, **values):
        file, design = (
            tmp_path / f"{next(numbers)}.html",
            Design(sample(game), {"size": size, **values}),
        )
        write_pack(file, game, design, puzzles, 1, cores)
        return file

    return make


def contents(file):
    return json.loads(re.search(r'"application/json">(.*?)</script>', file.read_text())[1])


def challenges(file):
    return [puzzle["challenge"] for puzzle in contents(file)]


@pytest.fixture(scope="module")
def phone(browser):
    """One page for all tests, since each new one starts a process."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(error))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or page.faults.append(r.url))
    return page


@pytest.fixture
def play(phone, pack):
    def opened(*design, **values):
        file = pack(*design, **values)
        phone.goto(file.as_uri())
        assert phone.evaluate("document.documentElement.scrollWidth") == 360
        return phone, contents(file)[0]

    yield opened
    phone.evaluate("localStorage.clear(); sessionStorage.clear()")
    phone.emulate_media(media="screen")
    assert phone.faults == []


def cell(page, number):
    return page.locator(f'[data-cell="{number}"]')


def seen(page, what, within=".player"):
    """The cells that a screen reader would call `what`."""
    names = page.locator(f"{within} .cells > *").evaluate_all("all => all.map(c => c.ariaLabel)")
    return [number for number, name in enumerate(names) if name.partition(": ")[2].startswith(what)]


def status(page):
    return page.locator(".status").text_content()


def swipe(page, letter):
    box, touch = page.locator(".player .cells").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    ends = [{"x": x, "y": y}], [{"x": x + SWIPES[letter][0], "y": y + SWIPES[letter][1]}], []
    for kind, points in zip(("touchStart", "touchMove", "touchEnd"), ends, strict=True):
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_the_command_writes_a_pack_and_lists_it_in_rising_difficulty(tmp_path):
    done = playspace("generate", "ice", "-n", 50, "--pack", "p.html", "--json", cwd=tmp_path)
    listed = [*map(json.loads, done.stdout.splitlines())]
    assert [each["challenge"] for each in listed] == challenges(tmp_path / "p.html")
    hardness = [each["grades"]["difficulty"] for each in listed]
    assert hardness == sorted(hardness) and len(hardness) == 50
    assert [Level(listed[i]["challenge"]).facts()["moves"] for i in (0, -1)] == [3, 24]


def test_a_pack_spans_the_levels_unless_one_is_asked_for(pack):
    lightup = Puzzle(Design(sample("lightup")))
    for values, levels in (({}, [1, 1, 2, 2, 3, 3]), ({"difficulty": "tricky"}, [2] * 6)):
        grades = lightup.grade(challenges(pack("lightup", "7x7", 6, **values)))
        assert [int(each["difficulty"]) for each in grades] == levels


def test_lengths_that_cannot_be_made_leave_their_share_to_shorter_ones(pack):
    lengths = [Level(text).facts()["moves"] for text in challenges(pack("ice", "4x4", 4, rocks=11))]
    assert len(lengths) == 4 and set(lengths) == {3, 4}


def test_a_crash_on_a_harder_rung_is_not_taken_for_a_refusal(pack, monkeypatch):
    generate = Puzzle.generate

    def crashing(puzzle, *given):
        with blaming():
            return [][0] if puzzle.design.rules.moves > 5 else generate(puzzle, *given)

    monkeypatch.setattr(Puzzle, "generate", crashing)
    with pytest.raises(InputError, match="IndexError"):
        pack("ice", "8x8", 10)


def test_cores_do_not_change_a_pack(pack):
    assert contents(pack("ice", "4x4", 30)) == contents(pack("ice", "4x4", 30, cores=3))


def test_a_pack_holds_every_distinct_solvable_puzzle_and_no_more(pack):
    # On 2x2, aa/bb can be solved and ab/ba cannot. All others are these turned or recoloured.
    (only,) = challenges(pack("boxoff", "2x2", 1, colours=2))
    assert only in ("aa/bb", "bb/aa", "ab/ab", "ba/ba")
    with pytest.raises(InputError, match="found 1 of the 2 puzzles.*were repeats, up to symmetry"):
        pack("boxoff", "2x2", 2, colours=2)


def test_boxoff_gets_harder_for_random_play(pack):
    boards = map(Board, challenges(pack("boxoff", "2x5", 12)))
    chances = [board.chance_of_random_win() for board in boards]
    assert chances == pytest.approx(sorted(chances, reverse=True), abs=0.04)
    assert chances[0] > chances[-1] + 0.2


@pytest.mark.parametrize(
    ("game", "name", "puzzles", "values", "words"),
    [
        ("ice", "notes.txt", 1, {}, "must end in .html"),
        ("ice", "old.html/new.html", 1, {}, "lies in a file"),
        ("ice", "old.html", 1001, {}, "at most 1,000"),
        ("ice", "new.html", 1, {"size": "4x4", "moves": 60}, "no level of size 4x4"),
        ("pig", "new.html", 1, {}, "not a puzzle"),
        ("ice", "old.html", 1, {}, "is not a pack, and would be overwritten"),
    ],
)
def test_a_refused_pack_harms_nothing(tmp_path, game, name, puzzles, values, words):
    (tmp_path / "old.html").write_text("mine")
    with pytest.raises(InputError, match=words):
        write_pack(tmp_path / name, game, Design(sample(game), values), puzzles, 1, 1)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_a_pack_replaces_an_earlier_one(tmp_path):
    for seed in (1, 2):
        write_pack(tmp_path / "pack.html", "ice", Design(sample("ice")), 1, seed, 1)
    assert "--seed 2" in (tmp_path / "pack.html").read_text()


def test_plain_ice_by_keyboard_with_undo_and_a_place_kept(play):
    page, puzzle = play("ice", "6x6", moves=5)
    opening, route = seen(page, "you"), puzzle["solution"]
    page.keyboard.press(KEYS[route[0]])
    assert seen(page, "you") != opening
    page.keyboard.press("Control+z")
    assert seen(page, "you") == opening
    for letter in route:
        page.keyboard.press(KEYS[letter])
    assert status(page) == "Solved in 5 moves. That is the fewest."
    page.keyboard.press("n")
    page.reload()
    assert page.locator("option").first.text_content() == "Puzzle 1 of 3 ✓"
    expect(page.get_by_label("The puzzle")).to_have_value("Puzzle 2 of 3")


def test_moon_ice_by_swipes(play):
    page, puzzle = play("ice", "6x6", moves=5, mode="moon", rocks=6)
    for made, letter in enumerate(puzzle["solution"]):
        assert len(seen(page, "rock")) == (0 if made % 2 else 6)
        swipe(page, letter)
        expect(page.locator(".status")).to_contain_text(f"{made + 1} move")
    assert status(page).startswith("Solved in 5 moves")


def test_hidden_ice_by_mouse(play):
    page, puzzle = play("ice", "6x6", moves=5, mode="hidden", rocks=8)
    level, route, bumped = Level(puzzle["challenge"]), puzzle["solution"], set()
    for made, letter in enumerate(route):
        assert seen(page, "rock") == sorted(bumped)
        row, column = level.after(route[: made + 1])
        cell(page, 6 * row + column).click()
        row, column = row + SWIPES[letter][1] // 60, column + SWIPES[letter][0] // 60
        bumped |= {6 * row + column} if level.at.get((row, column)) == "#" else set()
    assert bumped and status(page).startswith("Solved in 5 moves")


def test_a_hint_names_a_trap_and_otherwise_the_way(play):
    page, _ = play("ice", "3x3", 1, moves=2)
    page.evaluate("Object.assign(player.puzzles[0], {challenge: '.#G/S../.#.', solution: 'RU'})")
    page.evaluate("player.open(0)")
    page.get_by_label("Go left").tap()
    assert status(page) == "You cannot go that way."
    page.get_by_label("Go up").tap()
    page.get_by_role("button", name="Hint").tap()
    assert status(page).startswith("This is a trap")
    for key in "uhhh":
        page.keyboard.press(key)
    assert status(page) == "Slide up. The star is 1 move away."


def test_light_up_by_touch_keys_and_marks(play):
    page, puzzle = play("lightup", "5x5")
    first, *others = bulbs = [5 * row + column for row, column in puzzle["solution"]]
    cell(page, first).click(button="right")
    assert seen(page, "dark, and marked") == [first]
    page.keyboard.press("h")
    assert status(page) == "This mark is wrong. Take it away."
    page.keyboard.press("x")
    assert seen(page, "dark, and marked") == []
    page.keyboard.press("Enter")
    for bulb in others:
        assert not status(page).startswith("Solved")
        cell(page, bulb).tap()
    assert seen(page, "a bulb") == bulbs and status(page).startswith("Solved")


def test_light_up_hints_mend_a_mistake_and_then_give_the_solvers_reasons(play):
    page, puzzle = play("lightup", "7x7", 1, difficulty="hard")
    bulbs = [7 * row + column for row, column in puzzle["solution"]]
    cell(page, next(white for white in seen(page, "dark") if white not in bulbs)).click()
    said = page.evaluate("""() => {
        const [hint, status] = ['[data-do=hint]', '.status'].map((s) => document.querySelector(s));
        const said = [];
        while (said.length < 200 && !status.textContent.startsWith('Solved')) {
            hint.click(); said.push(status.textContent); hint.click();
        }
        return said;
    }""")
    assert said[0] == "This bulb is wrong. Take it away." and seen(page, "a bulb") == bulbs
    assert set(said[1:]) <= {step["reason"] for step in puzzle["steps"]}


def test_a_hint_shows_whole_marks_what_it_plays_and_leaves_its_button_in_place(play):
    page, _ = play("lightup", "7x7", 1, difficulty="hard")
    hint, heights = page.get_by_role("button", name="Hint"), set()
    hint.scroll_into_view_if_needed()
    place = hint.bounding_box()["y"]
    while not status(page).startswith("Solved"):
        hint.tap()
        assert hint.bounding_box()["y"] == pytest.approx(place, abs=2)
        shown, needed = page.locator(".status").evaluate("s => [s.clientHeight, s.scrollHeight]")
        assert shown == needed
        heights.add(shown)
        targets = page.locator(".target").evaluate_all("all => all.map(c => +c.dataset.cell)")
        before = page.evaluate("player.state.cells")
        hint.tap()
        after = page.evaluate("player.state.cells")
        assert targets == [n for n in range(49) if before[n] != after[n]] != []
    assert len(heights) > 1


@pytest.mark.parametrize(
    ("size", "across"), [("7x9", [*range(1, 10)]), ("6x25", [1, 5, 10, 15, 20, 25])]
)
def test_the_rows_and_columns_that_hints_name_are_numbered(play, size, across):
    page, _ = play("lightup", size, 1)
    rows, columns = map(int, size.split("x"))
    assert "r5c1 is row 5, column 1" in page.locator(".help").text_content()
    rulers = (
        ("across", across, 1, "x", "width"),
        ("down", range(1, rows + 1), columns, "y", "height"),
    )
    for ruler, numbers, stride, start, length in rulers:
        for number in numbers:
            label = page.locator(f".{ruler}").get_by_text(str(number), exact=True).bounding_box()
            box = cell(page, (number - 1) * stride).bounding_box()
            assert box[start] < label[start] + label[length] / 2 < box[start] + box[length]


def test_a_solid_says_that_its_grids_are_layers_on_screen_and_on_paper(play):
    page, _ = play("boxoff", "2x2x3", 1)
    for part, rules in ((".player", ".help"), ("#puzzles", ".rules")):
        assert "layers of one solid" in page.locator(rules).text_content()
        titles = page.locator(f"{part} [data-layer]").evaluate_all(
            "all => all.map(c => c.ariaLabel)"
        )
        assert [t.partition(":")[0] for t in titles] == [
            f"layer {n}, row 1, column 1" for n in "123"
        ]
    page, _ = play("boxoff", "2x4", 1)
    assert "layer" not in page.locator("main").inner_text().lower()
    assert page.locator("[data-layer]").count() == 0


def test_each_ice_mode_has_its_own_title(pack):
    for mode, title in {"plain": "Ice", "moon": "Moon ice", "hidden": "Hidden ice"}.items():
        text = pack("ice", "6x6", 1, mode=mode).read_text()
        assert f"<title>{title} puzzles</title>" in text and f"<h1>{title} puzzles</h1>" in text


def test_boxoff_by_mouse_and_its_printed_solution(play):
    page, puzzle = play("boxoff", "2x4")
    for move in puzzle["solution"]:
        for number in move:
            cell(page, number).click()
    assert status(page) == "Solved in 4 moves."
    answer = page.locator("#solutions .cells").first.locator("*")
    notes = answer.evaluate_all("all => all.map(c => c.dataset.note)")
    order = [[n for n, note in enumerate(notes) if note == move] for move in "1234"]
    assert Board(puzzle["challenge"]).is_cleared_by(order)


def test_print_has_the_puzzles_and_then_their_solutions(play):
    page, puzzle = play("lightup", "5x5", 4)
    expect(page.locator("#solutions")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator(".player")).to_be_hidden()
    assert page.locator("figure:visible").count() == 8 and seen(page, "a bulb", "#puzzles") == []
    printed = seen(page, "a bulb", "#solutions figure:first-child")
    assert printed == [5 * row + column for row, column in puzzle["solution"]]
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 2
