"""Write estimates, with as many digits as their intervals support, and lists."""

import math
import re
from decimal import Decimal
from typing import Any

MOST_LISTED = 5
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
LARGEST_IN_FULL, LARGEST_EXACT_IN_FULL = 10**6, 10**9
FIGURE = re.compile(
    r"(?:^|(?<=± )|(?<=^above )|(?<=^below )|(?<=^equal to ))-?[\d.]+(?:[eE][+-]?\d+)?"
)


def written(row: Any) -> str:
    """`58% (55–61%)`, or the value alone if it is exact."""
    value, interval = parts(row)
    return f"{value} ({interval})" if interval else value


def parts(row: Any) -> tuple[str, str]:
    """The value, and the interval."""
    scale, sign = (1, "") if row.unit == "number" else (100, "%")
    value, low, high = (float(f"{scale * x:.13g}") for x in (row.value, row.low, row.high))
    if math.isnan(value):
        return "", ""
    if low == high and value.is_integer() and abs(value) < LARGEST_EXACT_IN_FULL:
        return f"{value:,.0f}{sign}", ""
    if abs(value) >= LARGEST_IN_FULL:
        digits = 3 if low == high else 2 if high - low < abs(value) / 3 else 1
        texts = [scientific(x, digits) for x in (value, low, high)]
    else:
        decimals = _decimals(value, high - low, bool(sign))
        texts = [f"{x:z,.{decimals}f}".replace("-", "−") for x in (value, low, high)]
    if math.isnan(high - low):
        return texts[0] + sign, "too few samples for an interval"
    dash = " to " if low < 0 or abs(value) >= LARGEST_IN_FULL else "–"
    return texts[0] + sign, "" if low == high else f"{texts[1]}{dash}{texts[2]}{sign}"


def p_value(p: float, name: str = "p") -> str:
    return "" if math.isnan(p) else f"{name} < 0.0001" if p < 0.0001 else f"{name} = {p:.2g}"


def scientific(number: float, digits: int) -> str:
    mantissa, _, exponent = f"{number:.{digits}e}".partition("e")
    return f"{mantissa}×10{str(int(exponent or 0)).translate(SUPERSCRIPTS)}"


def _decimals(value: float, width: float, percent: bool) -> int:
    decimals = min(6, max(0, math.ceil(-math.log10(width / 2)))) if width > 0 else 2
    if value.is_integer() and not width > 0:
        decimals = 0
    ends = (0, 100) if percent else (0,)
    while value not in ends and round(value, decimals) in ends and decimals < 6:
        decimals += 1  # What is nearly all or none must not read as all or none.
    return decimals


def statement(claim: Any) -> str:
    """What a paper said, in the units of our measurement: `0.349 ± 0.009` is `34.9% ± 0.9%`."""

    def convert(found: re.Match[str]) -> str:
        number = Decimal(found[0])
        if claim.unit != "number":
            return f"{number.scaleb(2):f}%"
        if "e" in found[0].lower():
            return scientific(float(number), len(number.as_tuple().digits) - 1)
        return f"{number:,f}"

    return FIGURE.sub(convert, claim.published)


def listing(items: list[str], most: int | None = None) -> str:
    if most and len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))
