"""Public: the sizes and symmetries of grids, and their text, which is rows joined by `/`."""

import re

from .errors import InputError

__all__ = [
    "join_rows",
    "least_image",
    "read_lines",
    "read_sides",
    "read_size",
    "split_rows",
    "unspaced",
]


def read_sides(text: str, most: int, examples: str) -> list[int]:
    """The numbers in a size such as `6x8`."""
    sides = re.split(r"\s*[xX×*]\s*", text.strip())
    if len(sides) > most or not all(re.fullmatch(r"0*[1-9][0-9]{0,8}", side) for side in sides):
        raise InputError(f"size must be {examples}, not {text!r}")
    return [*map(int, sides)]


def read_size(text: str) -> tuple[int, int]:
    """`7x10` is rows by columns, and `7` a square."""
    sides = read_sides(text, 2, "rows by columns, like 12x12 or 10x18")
    return sides[0], sides[-1]


def join_rows(cells: str, columns: int) -> str:
    """A single row ends in a `/`."""
    rows = [cells[i : i + columns] for i in range(0, len(cells), columns)]
    return f"{rows[0]}/" if len(rows) == 1 else "/".join(rows)


def split_rows(text: str) -> list[str]:
    return text.rstrip("/").split("/")


def read_lines(text: str, not_a_cell: re.Pattern[str], key: str) -> list[str]:
    """The rows of a grid, which `/` or a line's end ends. `key` says how to write its cells."""
    text = text.strip().strip("/").replace("/", "\n")
    if not_a_cell.search(text):
        text = unspaced(text, key)
    if stray := not_a_cell.search(text):
        row = text.count("\n", 0, stray.start()) + 1
        raise InputError(f"{stray[0]!r} in row {row} is not a cell: {key}")
    rows = text.split("\n")
    for number, line in enumerate(rows, 1):
        if len(line) != len(rows[0]):
            lengths = f"{len(line)} cells, but row 1 has {len(rows[0])}"
            raise InputError(f"the grid is ragged: row {number} has {lengths}")
    return rows


def unspaced(text: str, key: str) -> str:
    """Lines without their spaces. Uneven ones would stand for cells, so they are refused."""
    rows = [row.strip() for row in re.sub(r"[^\S\t\n ]", " ", text).split("\n")]
    text = "\n".join(rows)
    gap = first[1] if (first := re.search(r"\S([ \t]*)\S", text)) else ""
    text = text.replace(" ", "").replace("\t", "")
    if "\t\t" in gap or rows != [*map(gap.join, text.split("\n"))]:
        raise InputError(f"the spacing is uneven, and a space is not a cell: {key}")
    return text


def least_image(text: str) -> str:
    """Of the eight ways to turn and flip a grid."""
    rows = split_rows(text)
    columns = ["".join(column) for column in zip(*rows, strict=True)]
    return min(
        join_rows("".join(lines[::down])[::across], len(lines[0]))
        for lines in (rows, columns)
        for down in (1, -1)
        for across in (1, -1)
    )
