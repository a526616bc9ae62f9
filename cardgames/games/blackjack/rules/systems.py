"""Counting systems. Each is data: a tag for each card value."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

_TEN = 10


@dataclass(frozen=True, slots=True)
class System:
    """`tags` are for the values 2 to 10, and then the ace.

    Counts beyond `pooled_from`, either way, are shown as one. `worth` is about what one of its
    true counts is in Hi-Lo's.
    """

    name: str
    title: str
    tags: tuple[int, ...]
    pooled_from: int = 40
    worth: float = 1.0

    def tag(self, value: int) -> int:
        return self.tags[value - 2]

    @property
    def imbalance(self) -> int:
        """What the tags of one deck add up to."""
        return 4 * (sum(self.tags) + 3 * self.tag(_TEN))

    @property
    def has_true_count(self) -> bool:
        """An unbalanced system is played by its running count."""
        return not self.imbalance

    def start(self, decks: int) -> int:
        """The running count after a shuffle."""
        return self.imbalance * (1 - decks)

    def running(self, values: Iterable[int], decks: int) -> int:
        """After these cards have been seen since the shuffle."""
        return self.start(decks) + sum(map(self.tag, values))

    def count(self, running: int, unseen: int) -> int:
        """The one that it bets and plays by. A true count is for each deck unseen, rounded down."""
        return running * 52 // max(1, unseen) if self.has_true_count else running

    def like_hi_lo(self, count: int, decks: int) -> int:
        """Roughly the Hi-Lo true count that goes with one of its counts, half way into a shoe."""
        pivot = self.imbalance
        return math.floor(self.worth * (pivot + (count - pivot) * 2 / decks if pivot else count))


HI_LO = System("hi-lo", "Hi-Lo", (1, 1, 1, 1, 1, 0, 0, 0, -1, -1), pooled_from=10)
KO = System("ko", "KO", (1, 1, 1, 1, 1, 1, 0, 0, -1, -1))
ZEN = System("zen", "Zen", (1, 1, 2, 2, 2, 1, 0, 0, -2, -1), worth=0.5)
SYSTEMS = {system.name: system for system in (HI_LO, KO, ZEN)}
