import re

import pytest

from playspace.analysis.statistics.claims import Claim, judge
from playspace.analysis.statistics.estimates import adjusted, frame, row
from playspace.analysis.statistics.intervals import Estimate
from playspace.errors import InputError
from playspace.report.layout import Layout, Run
from playspace.report.pages import Artwork, index_page, study_page
from playspace.tables.labels import label
from playspace.tables.reading import Tables
from playspace.tables.writing import write_frame

NAMES = ["<script>alert(1)</script>", "$x^2$", "a b/ç"]
EDGES = {"imp": (2, 1e-4), "<b>": (3, 1e-5), "ogre": (-2, 1e-4), "wolf": (0.5, 0.3)}


@pytest.fixture
def page(tmp_path):
    wins = Estimate(0.58, 0.55, 0.61, 900)
    rows = [row("wins", "rate", label({"deck": k}), {}, wins, 1800) for k in NAMES]
    rows += [
        row("edge", "share", "", {"card": k}, Estimate(x, x - 1, x + 1, 9, p=p))
        for k, (x, p) in EDGES.items()
    ]
    estimates = frame(rows).fillna({"p": 1}).assign(q=lambda found: adjusted(found.p))
    found = Tables({name: [tmp_path / name] for name in ("estimates", "claims")})

    def render(claims=(), is_index=False, **given):
        for name, table in {"estimates": estimates, "claims": judge([*claims], estimates)}.items():
            write_frame(tmp_path / name, name, table)
        run, layout = Run("r", "playspace run", "0", "smoke", 1), Layout(question="Fair?", **given)
        if is_index:
            return index_page([("my study", layout, found)], run)
        return study_page("s", layout, found, Artwork(), run)

    return render


def test_a_sentence_is_filled_in_or_left_out(page):
    numbers = {"a": {"metric": "wins", "where": {"deck": "a b/ç"}}, "b": {"metric": "turns"}}
    html = page(numbers=numbers, answers=["With {a.deck} it wins {a}. It lasts {b}. So {a.n}."])
    assert "<li>With a b/ç it wins 58% (55–61%). So 900.</li>" in html
    assert "<li>756 of the games</li>" in page(
        numbers=numbers, answers=["{a.failures} of the games"]
    )


def test_names_stay_text_in_tables_and_charts(page):
    html = page(title=NAMES[0], figures=[{"lines": "wins", "x": "deck"}])
    assert "<script>alert" not in html
    assert ">$x^2$</text>" in html and "&lt;script&gt;alert(1)&lt;/script&gt;</text>" in html


def test_a_scans_discoveries_are_listed_and_drawn(page):
    numbers = {
        "up": {"metric": "edge", "found": "positive"},
        "no": {"metric": "wins", "found": "any"},
    }
    figures = [{"dots": {"metric": "edge", "found": "any"}, "rows": ["card"]}]
    html = page(numbers=numbers, answers=["Good: {up.list}. Bad: {no.list}."], figures=figures)
    assert "<li>Good: &lt;b&gt; and imp. Bad: none.</li>" in html
    assert ">ogre</text>" in html and "wolf" not in html and "q &lt; 0.0001" in html


def test_a_figure_that_would_mix_designs_is_refused_and_an_empty_one_says_so(page):
    with pytest.raises(InputError, match="wins varies with deck"):
        page(figures=[{"table": "wins"}])
    assert "not measured at smoke scale" in page(figures=[{"lines": "turns", "x": "deck"}])


@pytest.mark.parametrize("is_index", [False, True])
def test_claims_with_one_cause_stand_together_under_it(page, is_index):
    wins = {"source": "Table 1", "metric": "wins", "where": {"deck": "a b/ç"}}
    causes = {"A": "<Luck>.", "B": "", "C": "Ties.", "D": "", "E": "<Luck>."}
    claims = [Claim(**wins, about=about, cause=cause, above=0.9) for about, cause in causes.items()]
    claims.insert(1, Claim(**wins, about="Z", cause="<Luck>.", above=0.5))
    html = page(claims, is_index).partition('<table class="claims">')[2]
    groups = [
        re.findall(r">([A-Z])(?:</a>)? <span", body) + re.findall(r'"cause">(.*)</t[dh]>', body)
        for body in re.findall(r"<tbody.*?</tbody>", html, re.DOTALL)
    ]
    assert groups == [
        ["A", "E", "<strong>Why these 2 claims differ.</strong> &lt;Luck&gt;."],
        ["Z"],
        ["B", "The cause is unknown."],
        ["C", "Ties."],
        ["D", "The cause is unknown."],
    ]
    assert ('<a href="my%20study.html#claim6">E</a>' if is_index else 'id="claim6"') in html


def test_a_page_with_no_index_links_to_none(page):
    assert "All studies" not in page()
