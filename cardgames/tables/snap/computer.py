"""The computer's reactions."""

import math

from cardgames.engine.chance import Chance

SPEEDS = {"relaxed": 2000, "easy": 1200, "normal": 800, "fast": 550, "lightning": 400}
SLOWEST_MS = 60_000
_SPREAD = 0.12
_TAIL = 0.15
_FASTEST_MS = 150


class Computer:
    """An opponent with a mean reaction, which varies as a person's does unless `exact`."""

    name = "Computer"

    def __init__(self, mean_ms: float, exact: bool = False) -> None:
        self.mean_ms = mean_ms
        self._exact = exact

    def reaction_ms(self, chance: Chance) -> int:
        """A bell curve plus a slow, exponential tail, which together keep the mean."""
        if self._exact:
            return round(self.mean_ms)
        radius = math.sqrt(2 * _exponential(chance))
        bell = radius * math.cos(math.tau * chance.random())
        share = 1 - _TAIL + _SPREAD * bell + _TAIL * _exponential(chance)
        return max(_FASTEST_MS, round(self.mean_ms * share))


def _exponential(chance: Chance) -> float:
    return -math.log(1 - chance.random())
