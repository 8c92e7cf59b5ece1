"""An agent: a plain class with `choose(self, game, s, moves, rng)`, and its parameters."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from .design import Design
from .language.fields import Field, declared
from .language.members import SPARE_STATE, Members
from .language.parameters import choices, parameters
from .loading.blame import blaming
from .loading.inventory import Inventory
from .loading.set_order import order_sets

if TYPE_CHECKING:
    from .compiler.matches.seats import Strategy

C = TypeVar("C", bound=type)


def agent(holder: C) -> C:
    """Mark an agent's class. It stays a plain class."""
    if not hasattr(holder, "choose"):
        raise TypeError(f"{holder.__name__} needs choose")
    setattr(holder, "_is_agent", True)  # noqa: B010
    return holder


def spare_state() -> Any:
    """A state to look ahead in, returned from an agent's `prepare`. Fill it with `copy_from`."""
    return SPARE_STATE


@dataclass(frozen=True)
class Agent:
    name: str  # As a user writes it, such as `mcts:1000`.
    holder: type
    values: dict[str, Any] = field(default_factory=dict)
    may_be_plain: bool = False  # If it does not compile, it runs as Python among those that do.
    strategy: "Strategy | None" = None  # What training made of it, for one design,
    training: dict[str, Any] = field(default_factory=dict)  # and what that found.

    @property
    def memory(self) -> dict[str, Field]:
        """Fields of `self` that last for one game."""
        return declared(getattr(self.holder, "Memory", None))

    def inventory(self, base: Inventory, members: Members) -> Inventory:
        """A design's, and then what this agent reaches. It is the second owner of members."""
        inventory, options = base.copy(), partial(choices, self.holder)
        hidden = [*members.fields, *members.spare_states, *members.move_sets]
        inventory.add_methods(self.holder, ["choose"], members.values, options, hidden)
        return self.inventory(base, members) if order_sets(inventory) else inventory

    def members(self, design: Design) -> Members:
        with blaming(self.name):
            return Members(self.holder, parameters(self.holder, self.values), design.rules)
