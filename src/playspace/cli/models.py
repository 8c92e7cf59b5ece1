"""The command `fit`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from .options import AsJson


def fit(
    file: Annotated[Path, Argument(metavar="FILE", help="A CSV, Excel or Parquet table.")],
    formula: Annotated[str, Argument(metavar="FORMULA", help="Such as 'turns ~ C(cost) + agent'.")],
    family: Annotated[
        Literal["auto", "poisson", "negbin"], Option(help="auto goes by the dispersion test.")
    ] = "auto",
    exposure: Annotated[
        str | None, Option(metavar="COLUMN", help="Model counts per unit of it.")
    ] = None,
    baseline: Annotated[
        list[str] | None, Option(metavar="COLUMN=LEVEL", help="To compare with.")
    ] = None,
    cluster: Annotated[
        str | None, Option(metavar="COLUMN", help="Rows that share it go together.")
    ] = None,
    predict: Annotated[
        list[str] | None, Option(metavar="COLUMN=X,Y", help="Further numbers to predict.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Fit a Poisson or negative binomial model to a column of counts."""
    from ..analysis.models.data_files import read_counts
    from ..analysis.models.fitting import fit as fit_counts
    from ..tables.labels import settings_from
    from .model_summary import describe, print_description
    from .terminal import print_json, warn

    data, notes = read_counts(file, formula, exposure, cluster)
    fitted = fit_counts(data, family, settings_from(baseline or []))
    about = describe(fitted, settings_from(predict or [])) | {"warnings": notes + fitted.warnings}
    for note in about["warnings"]:
        warn(note)
    (print_json if as_json else print_description)(about)
