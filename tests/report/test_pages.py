import pandas as pd
import pytest

from playspace import tables
from playspace.analysis.claims import judge
from playspace.errors import InputError
from playspace.labels import label
from playspace.report.layout import Layout
from playspace.report.pages import Artwork, Run, study_page

NAMES = ["<script>alert(1)</script>", "$x^2$", "a b/ç"]


@pytest.fixture
def page(tmp_path):
    rows = [("wins", label({"deck": k}), "", "rate", 0.58, 0.55, 0.61, 900, 0) for k in NAMES]
    estimates = pd.DataFrame(rows, columns=tables.SCHEMAS["estimates"].names)
    for name, frame in {"estimates": estimates, "claims": judge([], estimates)}.items():
        tables.write_frame(tmp_path / name, name, frame)
    found = tables.Tables({name: [tmp_path / name] for name in ("estimates", "claims")})

    def render(**layout):
        run = Run("r", "smoke", 1, "playspace run", "0")
        return study_page("s", Layout(question="Fair?", **layout), found, Artwork(), run)

    return render


def test_a_sentence_is_filled_in_or_left_out(page):
    numbers = {"a": {"metric": "wins", "where": {"deck": "a b/ç"}}, "b": {"metric": "turns"}}
    html = page(numbers=numbers, answers=["With {a.deck} it wins {a}. It lasts {b}. So {a.n}."])
    assert "<li>With a b/ç it wins 58% (55–61%). So 900.</li>" in html


def test_names_stay_text_in_tables_and_charts(page):
    html = page(title=NAMES[0], figures=[{"lines": "wins", "x": "deck"}])
    assert "<script>alert" not in html
    assert ">$x^2$</text>" in html and "&lt;script&gt;alert(1)&lt;/script&gt;</text>" in html


def test_a_figure_that_would_mix_designs_is_refused_and_an_empty_one_says_so(page):
    with pytest.raises(InputError, match="wins varies with deck"):
        page(figures=[{"table": "wins"}])
    assert "not measured at smoke scale" in page(figures=[{"lines": "turns", "x": "deck"}])
