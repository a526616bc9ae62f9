"""The computer's reactions."""

import math
from collections import deque
from collections.abc import Iterable

from cardgames.engine.chance import Chance

SPEEDS = {"relaxed": 2000, "easy": 1200, "normal": 800, "fast": 550, "lightning": 400}
ADAPTIVE = "adaptive"
SPEED_NAMES = (*SPEEDS, ADAPTIVE)
RECENT_RACES = 7
SLOWEST_MS = 60_000
_SPREAD = 0.12
_TAIL = 0.15
_FASTEST_MS = 150
_SLOW_MS = 1100
_FALSE_SNAP_CHANCE = 0.02


class Computer:
    """An opponent with a mean reaction, which varies as a person's does unless `exact`."""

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

    def snaps_falsely(self, chance: Chance) -> bool:
        """Asked on each of its turns. Only a slow player is ever fooled."""
        return not self._exact and self.mean_ms >= _SLOW_MS and chance.random() < _FALSE_SNAP_CHANCE

    def raced(self, own_ms: int, rival_ms: int | None) -> None:
        """A race is over. A rival who has not snapped may yet, and is then told of as `late`."""

    def late(self, own_ms: int, rival_ms: int) -> None:
        """The rival's time in the race that the computer has just won."""


class AdaptiveComputer(Computer):
    """It begins gently. Then its middle reaction is the player's recent one: an even race."""

    # The slow tail puts the mean this far above the median.
    _MEAN_OVER_MEDIAN = 1.025
    # A beaten player who does not snap at all was slower by some such factor.
    _UNSEEN, _SLOWEST_BELIEVED = 1.25, 2
    _RANGE_MS = (200, 6000)

    def __init__(self, recent: Iterable[int] = ()) -> None:
        super().__init__(SPEEDS["relaxed"])
        self._recent: deque[float] = deque(recent, maxlen=RECENT_RACES)
        self._follow()

    def raced(self, own_ms: int, rival_ms: int | None) -> None:
        self._recent.append(own_ms * self._UNSEEN if rival_ms is None else rival_ms)
        self._follow()

    def late(self, own_ms: int, rival_ms: int) -> None:
        if self._recent:
            self._recent[-1] = min(rival_ms, own_ms * self._SLOWEST_BELIEVED)
            self._follow()

    def _follow(self) -> None:
        if self._recent:
            ordered, (fastest, slowest) = sorted(self._recent), self._RANGE_MS
            # The median. Start-up loads this module, and `statistics` is slow to import.
            middle = (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2
            self.mean_ms = max(fastest, min(middle * self._MEAN_OVER_MEDIAN, slowest))


def _exponential(chance: Chance) -> float:
    return -math.log(1 - chance.random())
