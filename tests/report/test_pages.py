import pytest

from playspace.analysis.statistics.claims import judge
from playspace.analysis.statistics.estimates import frame, row, scanned
from playspace.analysis.statistics.intervals import Estimate
from playspace.errors import InputError
from playspace.report.layout import Layout, Run
from playspace.report.pages import Artwork, study_page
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
    estimates = scanned(frame(rows).fillna({"p": 1}))
    for name, table in {"estimates": estimates, "claims": judge([], estimates)}.items():
        write_frame(tmp_path / name, name, table)
    found = Tables({name: [tmp_path / name] for name in ("estimates", "claims")})

    def render(**layout):
        run = Run("r", "playspace run", "0", "smoke", 1)
        return study_page("s", Layout(question="Fair?", **layout), found, Artwork(), run)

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
