"""MLflow's UI, as `playspace ui` serves it, in Chromium."""

import pytest
from playwright.sync_api import expect
from running import carry_out, free_port, serving

STUDY = """
question: Can it be solved?
game: boxoff
designs: {size: 4x4}
solvers: [perfect]
challenges: 100
shards: 1
figures: [{play: 1}]
"""


@pytest.fixture
def link(tmp_path):
    (tmp_path / "small.yaml").write_text(STUDY)
    for name, seed in (("one", 1), ("two", 2)):
        carry_out(tmp_path, "study=small.yaml", f"run={name}", f"seed={seed}")
    port = free_port()
    with serving(["playspace", "ui", "--port", str(port)], port, tmp_path) as server:
        name, link = server.stdout.readline().split()
        assert name == "small:"
        yield link


def test_two_runs_can_be_compared_and_a_report_opens(browser, link):
    page, origin = browser.new_page(viewport={"width": 1600, "height": 1000}), link.split("/#")[0]
    page.set_default_timeout(60_000)
    expect.set_options(timeout=60_000)
    page.route(lambda url: not url.startswith((origin, "blob:")), lambda route: route.abort())
    page.goto(link)
    boxes = page.locator(".ag-row .ag-checkbox-input")
    expect(boxes).to_have_count(2)
    for box in boxes.all():
        box.click()
    page.get_by_role("button", name="Compare", exact=True).click()
    expect(page.get_by_text("Comparing 2 Runs")).to_be_visible()
    expect(page.get_by_role("link", name="solvable", exact=True)).to_be_visible()

    page.goto(link)
    page.get_by_role("link", name="two", exact=True).first.click()
    page.get_by_role("tab", name="Artifacts").click()
    page.get_by_text("small.html").first.click()
    report = page.frame_locator("main iframe")
    expect(report.locator(".run")).to_contain_text("seed 2")
    report.get_by_role("button", name="Hint").click()
    expect(report.locator(".hinted")).to_have_count(2)
    expect(report.locator(".back")).to_have_js_property("hidden", True)
