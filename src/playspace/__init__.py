"""An automated playtesting lab. These names are for writing games and solvers, and testing them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import balance as balance
    from .api import check as check
    from .api import compare as compare
    from .api import play as play
    from .api import playtest as playtest
    from .api import tune as tune
    from .engine.agent import agent as agent
    from .engine.agent import spare_state as spare_state
    from .engine.compiler.kernels import Workspace as Workspace
    from .engine.compiler.kernels import bit_sets as bit_sets
    from .engine.compiler.kernels import hot as hot
    from .engine.compiler.kernels import kernel as kernel
    from .engine.compiler.kernels import per_thread as per_thread
    from .engine.game import game as game
    from .engine.language.bits import Bits as Bits
    from .engine.language.card_tables import Row as Row
    from .engine.language.card_tables import read_rows as read_rows
    from .engine.language.chance import Chance as Chance
    from .engine.language.fields import array as array
    from .engine.language.fields import grid as grid
    from .engine.language.fields import per_player as per_player
    from .engine.language.fields import pile as pile
    from .engine.language.fields import private as private
    from .engine.language.fields import public as public
    from .engine.language.fields import scratch as scratch
    from .engine.language.fields import secret as secret
    from .engine.language.state import BaseState as BaseState
    from .engine.play.measure import Task as Task
    from .engine.play.turns import step as step
    from .engine.puzzles.puzzle import Attempt as Attempt
    from .engine.puzzles.puzzle import Step as Step
    from .errors import Advice as Advice
    from .errors import InputError as InputError
    from .inputs.records import Made as Made
    from .inputs.records import Record as Record

# Imported on first use, so that importing the package ties nothing together.
_HOMES = {
    "Advice": "errors",
    "Attempt": "engine.puzzles.puzzle",
    "BaseState": "engine.language.state",
    "Bits": "engine.language.bits",
    "Chance": "engine.language.chance",
    "InputError": "errors",
    "Made": "inputs.records",
    "Record": "inputs.records",
    "Row": "engine.language.card_tables",
    "Step": "engine.puzzles.puzzle",
    "Task": "engine.play.measure",
    "Workspace": "engine.compiler.kernels",
    "agent": "engine.agent",
    "array": "engine.language.fields",
    "bit_sets": "engine.compiler.kernels",
    "game": "engine.game",
    "grid": "engine.language.fields",
    "hot": "engine.compiler.kernels",
    "kernel": "engine.compiler.kernels",
    "per_player": "engine.language.fields",
    "per_thread": "engine.compiler.kernels",
    "pile": "engine.language.fields",
    "private": "engine.language.fields",
    "public": "engine.language.fields",
    "read_rows": "engine.language.card_tables",
    "scratch": "engine.language.fields",
    "secret": "engine.language.fields",
    "spare_state": "engine.agent",
    "step": "engine.play.turns",
} | dict.fromkeys(["balance", "check", "compare", "play", "playtest", "tune"], "api")
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'playspace' has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
