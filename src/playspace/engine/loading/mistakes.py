"""Mistakes that show in the text of a game, before it is run."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

from ...errors import InputError
from .reach import marks_reactions, resolves_rounds
from .source import Rule, rule_of

ARGUMENTS = {
    "legal": "s",
    "start": "s, rng",
    "play": "s, move, rng",
    "resolve": "s, moves, rng",
    "score": "s, player",
    "redeal": "s, me, rng",
    "random_move": "s, rng",
    "bot": "s",
    "name": "move",
    "validate": "",
    "prepare": "",
    "invariant": "s",
}
OTHER_CHANCE = ("random", "_random", "secrets", "numpy.random")


def refuse_mistakes(authored: type, rules: Sequence[Rule]) -> None:
    for name, arguments in ARGUMENTS.items():
        is_helper = name == "resolve" and not resolves_rounds(authored)
        if inspect.isfunction(hook := getattr(authored, name, None)) and not is_helper:
            _check_hook(hook, name, ["self", *filter(None, arguments.split(", "))])
    for rule in rules:
        is_method = getattr(authored, rule.function.__name__, None) is rule.function
        for node in ast.walk(rule.tree):
            if fault := next(_faults(rule, node, is_method), None):
                raise InputError(f"{rule.place(node)}: {fault}")


def misspelt_hooks(holder: type, rules: Sequence[Rule]) -> list[str]:
    """A method that nothing calls, with nearly the name of one that the engine would."""
    own = {k: v for k, v in inspect.getmembers(holder, inspect.isfunction) if rule_of(v)}
    hooks = {*ARGUMENTS, "is_reaction"}
    missing, used = [*hooks - own.keys()], {rule.function for rule in rules}
    found = [
        f"{rule.place()}: the engine never calls {name}; did you mean {near[0]}?"
        for name, function in own.items()
        if function not in used and name not in hooks and (rule := rule_of(function))
        if (near := get_close_matches(name, missing, 1, 0.8))
    ]
    marker = own.get("is_reaction")
    if marker and marker not in used and not marks_reactions(holder) and (rule := rule_of(marker)):
        advice = "the engine calls is_reaction only if its arguments are (self, s, move)"
        found.append(f"{rule.place()}: {advice}")
    return found


def _check_hook(hook: Any, name: str, arguments: list[str]) -> None:
    place = f"{rule.place()}: " if (rule := rule_of(hook)) else ""
    try:
        inspect.signature(hook).bind(*arguments)
    except TypeError:
        raise InputError(
            f"{place}the engine calls {name}({', '.join(arguments)}), so give it those arguments"
        ) from None


def _faults(rule: Rule, node: Any, is_method: bool) -> Iterator[str]:
    value = rule.value(node)
    home = value.__name__ if inspect.ismodule(value) else _home(value)
    if home.startswith(tuple(f"{name}." for name in OTHER_CHANCE)) or home in OTHER_CHANCE:
        yield (
            f"rules take their chance from rng, not from {ast.unparse(node)}, so that games can "
            "be replayed: use rng.randint(1, 6), rng.choice(xs) or rng.shuffle(xs)"
        )
    is_store = isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
    if is_method and is_store and getattr(node.value, "id", "") == "self":
        yield f"rules cannot assign to {ast.unparse(node)}: declare {node.attr} in State, and use s"
    if isinstance(node, ast.Global):
        yield f"rules cannot change the global {node.names[0]}: declare it in State, and use s"


def _home(value: Any) -> str:
    """The module of a function, or of the object that a method is bound to."""
    owner = getattr(value, "__self__", None)
    made = type(owner) if owner is not None and not inspect.ismodule(owner) else value
    return (getattr(made, "__module__", "") or "") if callable(value) else ""
