"""The page of a seat. It holds nothing of any game, which its script asks for."""

from pathlib import Path

from ..limits import LONGEST_COMMENT, LONGEST_PLAYER_NAME
from ..report.pages import render
from ..views.positions import plain_settings
from .editions import Edition

TEMPLATES = Path(__file__).parent / "templates"


def table_page(edition: Edition) -> str:
    design = edition.design
    return render(
        "table.html",
        TEMPLATES,
        game=design.game,
        design=design.label,
        edition=edition.key,
        board_script=edition.board_script,
        settings=plain_settings(design),
        longest={"name": LONGEST_PLAYER_NAME, "comment": LONGEST_COMMENT},
    )
