"""Go through every way that chance can fall in a deal, a move or a redeal.

The rules are run again and again, and their draws follow a *script* that counts like an odometer.
A wide draw, as in `rng.random() < 0.3`, is cut into the intervals in which the result is the same.
Other points of those intervals are then tried, to catch a result that no such cut describes.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...engine.compiler.blocks import Block
from ...engine.compiler.chance import SharedChance
from ...engine.compiler.kernels import Records, Workspace, hot, kernel, nth
from ...engine.compiler.matches.simulator import Simulator
from ...engine.compiler.values.addresses import address, address_of
from ..training.state_keys import key_of, mix

DEAL, MOVE, REDEAL = range(3)
# The draw is from range(size), and those from `value` up to `end` give one result.
DRAW = np.dtype([("size", "i8"), ("value", "i8"), ("end", "i8")])
UNCUT = 0  # As a wide draw's `end`.
WIDE, STRIDES, FINEST = 2**20, 64, 2**24  # An interval narrower than a stride can be missed.
# A probe lets the draws after the one being cut fall lowest, highest, or else at random.
NO_PROBE, LOWEST, HIGHEST, PROBES = -1, 0, 1, 8
CHECKS = 8  # Of an outcome that has a wide draw.
MOST_DRAWS = 256
NEGLIGIBLE = 1e-12  # A line of draws that is less likely, as of a die rolled until it is 6, ends.


@dataclass
class Script(Workspace):
    game: Simulator
    spans: Records
    result: Block
    rng: SharedChance
    free: SharedChance  # For draws past the end of a line.
    draws: Records
    follow_at: int = 0
    request: int = DEAL
    argument: int = 0  # A move, or the viewer of a redeal.
    length: int = 0
    followed: int = 0
    probability: float = 1.0  # Of `result`.
    probe: int = NO_PROBE
    has_probed: bool = False  # The last run drew past the script.
    is_checking: bool = False
    is_inexact: bool = False  # A check has failed.
    runs: int = 0

    @classmethod
    def of(cls, game: Simulator, spans: np.ndarray) -> "Script":
        draws = Records.zeros(DRAW, MOST_DRAWS)
        script = cls(
            game, Records.of(spans), game.positions(1), SharedChance(), SharedChance(), draws
        )
        script.records["follow_at"] = address_of(_follow, script, int)
        return script


@kernel
def _follow(script: Any, n: int) -> int:
    if script.followed == script.length:
        if script.probe != NO_PROBE:
            script.has_probed = True
            if script.probe > HIGHEST:
                return script.free.below(n)
            return 0 if script.probe == LOWEST else n - 1
        if script.is_checking or script.length == MOST_DRAWS or script.probability < NEGLIGIBLE:
            return script.free.below(n)
        new = nth(script.draws, script.length)
        new.size, new.value, new.end = n, 0, 1 if n <= WIDE else UNCUT
        script.length += 1
    draw = nth(script.draws, script.followed)
    script.followed += 1
    if script.is_checking:
        return _other_value(draw, script.free) % n
    if draw.end != UNCUT:
        script.probability *= (draw.end - draw.value) / n
    return draw.value


@hot
def _other_value(draw: Any, rng: Any) -> int:
    """One that should give the same result: either end of the draw's interval, or any between."""
    last = max(draw.value, draw.end - 1 - draw.size // FINEST)
    return rng.choice((draw.value, last, rng.randint(draw.value, last)))


@hot
def start(script: Any, request: int, argument: int) -> None:
    script.request, script.argument, script.length = request, argument, 0


@hot
def play_out(script: Any, s: Any) -> None:
    """Fill `script.result` with the outcome that the script is at."""
    place = 0
    while True:
        _run(script, s)
        while place < script.length and nth(script.draws, place).end != UNCUT:
            place += 1
        if place == script.length:
            _check(script, s)
            return
        script.length = place + 1
        _cut(script, s, nth(script.draws, place))


@hot
def advance(script: Any) -> bool:
    """Move the script on to the next outcome, if there is one."""
    while script.length:
        draw = nth(script.draws, script.length - 1)
        if draw.end < draw.size:
            draw.value, draw.end = draw.end, draw.end + 1 if draw.size <= WIDE else UNCUT
            return True
        script.length -= 1
    return False


@hot
def _run(script: Any, s: Any) -> None:
    game, rng = script.game, script.rng
    rng._hook, rng._context = script.follow_at, address(script)
    script.followed, script.probability, script.runs = 0, 1.0, script.runs + 1
    if script.request == DEAL:
        game.begin(script.result, rng)
    elif script.request == MOVE:
        game.successor(script.result, s, script.argument, rng)
    else:
        game.imagine(script.result, s, script.argument, rng)


@hot
def _check(script: Any, s: Any) -> None:
    has_wide_draw = False
    for place in range(script.length):
        has_wide_draw |= nth(script.draws, place).size > WIDE
    if not has_wide_draw or script.length == MOST_DRAWS or script.probability < NEGLIGIBLE:
        return
    wanted, script.is_checking = key_of(script.spans, script.result), True
    for _ in range(CHECKS):
        _run(script, s)
        script.is_inexact |= key_of(script.spans, script.result) != wanted
    script.is_checking = False
    _run(script, s)


@hot
def _probed(script: Any, s: Any) -> int:
    """A key for the results of the script, however the draws after it fall."""
    found, luck = 0, script.free.splitmix
    for probe in range(PROBES):
        script.probe, script.has_probed, script.free.splitmix = probe, False, probe
        _run(script, s)
        found = mix(found, key_of(script.spans, script.result))
        if not script.has_probed:
            break
    script.probe, script.free.splitmix = NO_PROBE, luck
    return found


@hot
def _cut(script: Any, s: Any, draw: Any) -> None:
    """Find where the last draw's interval ends: in strides, and then by bisection."""
    first = same = draw.value
    different, wanted, stride = draw.size, 0, draw.size // STRIDES
    while different - same > max(1, draw.size // FINEST):
        found = _probed(script, s)
        if draw.value == first:
            wanted = found
        elif found == wanted:
            same = draw.value
        else:
            different = draw.value
        draw.value = same + min(stride, (different - same + 1) // 2)
    draw.value, draw.end = first, different
