"""Sets of cards made from seeds, each priced by one rule, with or without a card that is not."""

import csv
import random
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).resolve().parent / "games"
CHEAPEST, DEAREST, DISCOUNT = 1, 7, 3
# What pays on later turns is worth its price only on a card that can be afforded early.
LASTING, EARLY = ("burns", "draws"), 4
WORDS = "Amber Ashen Azure Brass Cedar Coral Dusky Ember Frost Gilt Hazel Ivory Jade Lunar Misty"
NOUNS = "Arch Barn Bolt Crown Dome Flame Gate Hall Kiln Lance Mill Orb Pike Quay Rune Spire Tide"
NOUNS += " Vault Well Yard"


class Rules(NamedTuple):
    """A card has `free` points of effects, and `rate` more for each unit of its cost."""

    file: str
    effects: dict[str, int]  # What one unit of each takes of those points.
    free: int
    rate: int
    copies: int
    slips: bool = False  # Half of the cards have a point more.


# The first is fair by arithmetic: each effect is priced at what it adds to its buyer's lead.
# The second is fair only as a designer's guess is. Draws are priced by their measured worth.
GUILDS = Rules(
    "guilds.py", {"points": 1, "robs": 1, "dice": 2}, free=1, rate=2, copies=2, slips=True
)
SORCERERS = Rules(
    "sorcerers.py", {"damage": 1, "heals": 1, "draws": 4, "burns": 5}, free=1, rate=2, copies=1
)


class CardSet(NamedTuple):
    game: Path
    rows: list[dict[str, int | str]]
    planted: str  # The name of a card that costs DISCOUNT too little, if there is one.

    def write(self, path: Path) -> Path:
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, [*self.rows[0]], lineterminator="\n")
            writer.writeheader()
            writer.writerows(self.rows)
        return path


def card_set(seed: int, is_planted: bool, size: int = 30) -> CardSet:
    """Odd seeds are for one game, and even seeds for the other."""
    rng, rules = random.Random(seed), GUILDS if seed % 2 else SORCERERS
    names = [f"{x} {y}" for x in WORDS.split() for y in NOUNS.split()]
    names = random.Random(size).sample(names, size)  # Sets with the same names share a compile.
    costs = [CHEAPEST + place % (DEAREST - CHEAPEST + 1) for place in range(size)]
    rows = [_card(rng, rules, *each) for each in zip(names, sorted(costs), strict=True)]
    chosen = rng.choice([row for row in rows if row["cost"] - DISCOUNT >= CHEAPEST])
    if is_planted:
        chosen["cost"] -= DISCOUNT
    return CardSet(FOLDER / rules.file, rows, chosen["name"] if is_planted else "")


def _card(rng: random.Random, rules: Rules, name: str, cost: int) -> dict[str, int | str]:
    left, effects = rules.free + rules.rate * cost, dict.fromkeys(rules.effects, 0)
    if rules.slips:
        left += rng.randrange(2)
    for effect in rng.sample([*rules.effects], 2):
        if rules.effects[effect] <= left and (effect not in LASTING or cost <= EARLY):
            effects[effect] = 1 if rules.effects[effect] > 1 else rng.randint(0, left)
            left -= effects[effect] * rules.effects[effect]
    effects[next(iter(effects))] += left
    return {"name": name, "cost": cost, **effects, "copies": rules.copies}
