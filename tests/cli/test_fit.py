import json

import pandas as pd
import pytest
from running import playspace

from playspace.analysis.models.data_files import read_counts
from playspace.errors import InputError

# Within each agent and cost, the counts are the mean less 1, the mean, and the mean plus 1.
MEANS = {("NA", 2): 4, ("NA", 10): 2, ("bot", 2): 12}
ROWS = pd.DataFrame(
    [(mean + d, *key, d) for key, mean in MEANS.items() for d in (-1, 0, 1)],
    columns=["plays", "agent", "cost", "deal"],
)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_fit(tmp_path, kind):
    getattr(ROWS, f"to_{kind}")(file := tmp_path / f"t.{kind}")
    done = playspace("fit", file, "plays ~ agent + C(cost)", "--baseline", "agent=NA", "--json")
    found = json.loads(done.stdout)
    assert (found["family"], found["theta"], done.stderr) == ("poisson", None, "")
    assert found["dispersion"]["z"] < 0 and found["dispersion"]["p"] > 0.99
    ratios = {name: term["ratio"] for name, term in found["terms"].items()}
    assert ratios == pytest.approx({"Intercept": 4, "agent=bot": 3, "cost=10": 0.5})
    assert found["terms"]["cost=10"]["se"] == pytest.approx((1 / 12 + 1 / 6) ** 0.5)
    (unplayed,) = [each for each in found["predictions"] if not each["played"]]
    assert (unplayed["design"], unplayed["value"]) == (
        {"agent": "bot", "cost": "10"},
        pytest.approx(6),
    )


def test_text_output_warns_of_zeros_and_missing_values(tmp_path):
    text = ROWS.to_csv(index=False) + "0,idle,2,0\n0,idle,2,1\n,bot,2,0\n"
    (file := tmp_path / "t.csv").write_text(text)
    done = playspace(
        "fit", file, "plays ~ agent + cost", "--cluster", "deal", "--predict", "cost=18"
    )
    assert "missing value: 1, the first at" in done.stderr and "line 13" in done.stderr
    assert "every count of agent=idle is 0" in done.stderr
    assert "11 rows in 3 clusters" in done.stdout and "agent=NA cost=18" in done.stdout


def test_levels_that_look_alike_get_a_warning(tmp_path):
    (file := tmp_path / "t.csv").write_text("y,g\n1,café\n2,cafe\u0301\n3,Café\n", "utf-8")
    data, (warning,) = read_counts(file, "y ~ g", None, None)
    assert data.rows.g.nunique() == 2 and "both 'Café' and 'café'" in warning


def test_levels_keep_their_identity_and_their_order(tmp_path):
    ids, order = [10**17 + i for i in range(3)], pd.CategoricalDtype(["low", "high"], ordered=True)
    rows = pd.DataFrame({"y": 1, "id": ids, "v": ["1.1", "1.10", "2"], "g": ["high", "low", "low"]})
    rows.astype({"g": order}).to_parquet(file := tmp_path / "t.parquet")
    data, warnings = read_counts(file, "y ~ g + C(v)", None, "id")
    assert len(set(data.clusters)) == 3 and list(data.rows.g.cat.categories) == ["low", "high"]
    assert warnings == ["v has both 1.1 and 1.10, which count as one level"]


@pytest.mark.parametrize(
    ("old", "new", "formula", "message"),
    [
        ("13,bot", "1.5,bot", "plays ~ agent", "line 10: plays is '1.5', but must be a count"),
        ("13,bot", "-1,bot", "plays ~ agent", "line 10: plays is '-1'"),
        ("13,bot,2", "13,bot,2O", "plays ~ cost", r"line 10: cost is '2O'.*write C\(cost\)"),
        ("", "", "plays ~ agnet", "did you mean 'agent'"),
        ("", "", "agent ~ cost", "line 8: agent is 'bot'"),
    ],
)
def test_a_faulty_table_names_the_line(tmp_path, old, new, formula, message):
    (file := tmp_path / "t.csv").write_text(ROWS.to_csv(index=False).replace(old, new))
    with pytest.raises(InputError, match=message):
        read_counts(file, formula, None, None)
