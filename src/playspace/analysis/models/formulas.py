"""Read a model's formula, which is never evaluated, and code a table's rows for it as R does."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, product
from math import prod
from typing import Any, Literal, Self

import numpy as np
import pandas as pd

from ...errors import InputError
from ...inputs.sheets import column_called
from ...limits import LONGEST_LINE

Family = Literal["auto", "poisson", "negbin"]
NAME = r"`[^`]+`|[^~+:*()`]++"
TOKEN = re.compile(
    rf"\s*+(?:C\(\s*+(?P<factor>{NAME})\s*\)|(?P<plain>{NAME}))\s*(?P<then>[~+:*]|$)"
)
GRAMMAR = "a formula is like `y ~ x + C(z) + a:b + a*b`, with only column names, C(), +, : and *"
INTERCEPT = "Intercept"
ONE = ""  # The 1 in `y ~ 1`, which is not the column called `1`.
MOST_CROSSED, MOST_COLUMNS = 8, 500
Term = tuple[str, ...]  # The columns that are multiplied.


@dataclass(frozen=True)
class Formula:
    response: str
    terms: tuple[Term, ...] = ()
    factors: frozenset[str] = frozenset()  # Those written in C(). Columns of text are factors too.

    @property
    def predictors(self) -> list[str]:
        return list(dict.fromkeys(column for term in self.terms for column in term))

    @classmethod
    def parse(cls, text: str, columns: Sequence[str]) -> Self:
        tokens = _tokens(text)
        signs = [token["then"] for token in tokens]
        if signs[:1] != ["~"] or signs.count("~") > 1 or signs[-1]:
            raise InputError(f"{GRAMMAR}, not {text!r:.200}")
        names = [(token["factor"] or token["plain"]).strip() for token in tokens]
        names = [ONE if n == "1" else column_called(n.strip("`"), list(columns)) for n in names]
        if names[0] in names[1:] or names[0] == ONE:
            raise InputError(f"{names[0] or 1} cannot be on both sides of the formula")
        terms: dict[frozenset[str], None] = {}
        crossed: list[set[str]] = [set()]
        for name, sign in zip(names[1:], signs[1:], strict=True):
            crossed[-1] |= {name} - {ONE}
            if sign == "*":
                crossed.append(set())
            elif sign != ":":
                terms |= dict.fromkeys(_expanded(crossed))
                crossed = [set()]
        ordered = (tuple(sorted(term, key=names.index)) for term in sorted(terms, key=len) if term)
        factors = (name for name, token in zip(names, tokens, strict=True) if token["factor"])
        return cls(names[0], tuple(ordered), frozenset(factors) - {names[0]})


def _tokens(text: str) -> list[re.Match[str]]:
    """Each is a name and the sign after it. There are none unless they make up the whole text."""
    if len(text) > LONGEST_LINE:
        raise InputError(f"a formula can have at most {LONGEST_LINE:,} characters")
    tokens: list[re.Match[str]] = []
    while (start := tokens[-1].end() if tokens else 0) < len(text):
        if not (token := TOKEN.match(text, start)):
            if "offset(" in text:
                raise InputError("a formula takes no offset(): give the column as the exposure")
            return []
        tokens.append(token)
    return tokens


def _expanded(crossed: list[set[str]]) -> list[frozenset[str]]:
    """`a*b` is `a + b + a:b`."""
    if len(crossed) > MOST_CROSSED:
        raise InputError(f"a formula can cross at most {MOST_CROSSED} columns")
    picks = (pick for size in range(len(crossed)) for pick in combinations(crossed, size + 1))
    return [frozenset().union(*pick) for pick in picks]


@dataclass(frozen=True)
class Coding:
    """Each factor is a categorical column, and is compared with its first level."""

    formula: Formula
    levels: Mapping[str, list[str]]

    def with_baseline(self, factor: str, level: str) -> Self:
        order = [level, *(each for each in self.levels[factor] if each != level)]
        return replace(self, levels={**self.levels, factor: order})

    @cached_property
    def columns(self) -> list[dict[str, str | None]]:
        """Of the model matrix: the level of each factor in it, and None for each number."""
        found: list[dict[str, str | None]] = [{}]
        for term in self.formula.terms:
            values = [self._values(term, column) for column in term]
            if len(found) + prod(map(len, values)) > MOST_COLUMNS:
                raise InputError(
                    f"{':'.join(term)} has too many levels: the limit is {MOST_COLUMNS} terms"
                )
            found += [dict(zip(term, pick[::-1], strict=True)) for pick in product(*values[::-1])]
        return found

    def _values(self, term: Term, column: str) -> Sequence[str | None]:
        """A factor drops its baseline only if the rest of its term is in the model too."""
        rest = {*term} - {column}
        covered = not rest or any(rest == {*other} for other in self.formula.terms)
        if column not in self.levels:
            return [None]
        return self.levels[column][1:] if covered else self.levels[column]

    def matrix(self, rows: pd.DataFrame) -> np.ndarray:
        # Not by patsy, which evaluates names as Python, and which every study would have to import.
        matrix = np.ones((len(rows), len(self.columns)))
        for i, parts in enumerate(self.columns):
            for column, level in parts.items():
                matrix[:, i] *= rows[column] if level is None else rows[column] == level
        return matrix


def term_name(parts: Mapping[str, Any]) -> str:
    return ":".join(k if v is None else f"{k}={v}" for k, v in parts.items()) or INTERCEPT
