"""Run small functions of one number as the rules of a game, so that one compile serves many."""

import ast
from collections import deque
from dataclasses import fields, is_dataclass
from pathlib import Path

from playspace.engine.game import Game

FOLDER = Path(__file__).parent / "engine" / "language" / "idioms"
GAME = """

import playspace


@playspace.game
class Idioms:
    only: int = -1

    class State:
        n = 0
{fields}

    def legal(self, s):
        yield 0

    def play(self, s, move, rng):
        s.n, s.over = rng.below(10), True
{calls}
"""
CALL = """\
        if self.only in (-1, {place}):
            s.{name} = {name}({arguments})"""


def idioms_in(topic):
    """The functions whose first argument is `n`, by name, with their arguments."""
    tree = ast.parse((FOLDER / f"{topic}.py").read_text())
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    taken = {node.name: [each.arg for each in node.args.args] for node in functions}
    return {name: given for name, given in taken.items() if given in (["n"], ["n", "rng"])}


def game_of(topic, folder, names=None):
    """Its one move puts the result of each idiom in the field of that name."""
    idioms = {k: v for k, v in idioms_in(topic).items() if names is None or k in names}
    calls = (
        CALL.format(place=place, name=name, arguments=", ".join(["s.n", *given[1:]]))
        for place, (name, given) in enumerate(idioms.items())
    )
    declared = (f"        {name} = None" for name in idioms)
    rules = GAME.format(fields="\n".join(declared), calls="\n".join(calls))
    path = folder / f"{topic}.py"
    path.write_text((FOLDER / path.name).read_text() + rules)
    return Game.load(path)


def exactly(value):
    """Text that tells 1 from True and from 1.0, and shows the order of a dict."""
    if isinstance(value, set | frozenset):
        parts = sorted(map(exactly, value))
    elif isinstance(value, dict):
        parts = [f"{exactly(key)}: {exactly(item)}" for key, item in value.items()]
    elif isinstance(value, list | tuple | deque):
        parts = [*map(exactly, value)]
    elif is_dataclass(value):
        parts = [exactly(getattr(value, each.name)) for each in fields(value)]
    elif type(value).__repr__ is object.__repr__:
        parts = [exactly(dict(sorted(vars(value).items())))]
    else:
        return repr(value) if type(value).__module__ == "builtins" else f"{type(value)}({value})"
    return f"{type(value).__name__}({', '.join(parts)})"
