"""What rounds have made at each true count, on a bet of one chip."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

TENTHS = 10
"""Every payout is a whole number of tenths of a bet."""
POOLED_FROM = 10


@dataclass(frozen=True, slots=True)
class AtCount:
    """Sums in tenths. They are whole, so the order of adding them makes no difference."""

    rounds: int = 0
    net: int = 0
    net_squared: int = 0

    def __add__(self, other: "AtCount") -> "AtCount":
        return AtCount(
            self.rounds + other.rounds, self.net + other.net, self.net_squared + other.net_squared
        )

    @property
    def mean(self) -> float:
        return self.net / TENTHS / max(1, self.rounds)

    @property
    def mean_square(self) -> float:
        return self.net_squared / TENTHS**2 / max(1, self.rounds)

    @property
    def standard_error(self) -> float:
        return math.sqrt(self.mean_square / max(1, self.rounds))


@dataclass(frozen=True, slots=True)
class ByCount:
    """It has only the counts that came up."""

    counts: dict[int, AtCount] = field(default_factory=dict)

    def __add__(self, other: "ByCount") -> "ByCount":
        return ByCount({count: self[count] + other[count] for count in self.counts | other.counts})

    def __getitem__(self, count: int) -> AtCount:
        return self.counts.get(count, AtCount())

    @property
    def rounds(self) -> int:
        return sum(row.rounds for row in self.counts.values())

    def share(self, count: int) -> float:
        return self[count].rounds / self.rounds

    def grouped(self, group_of: Callable[[int], int]) -> "ByCount":
        """In order of group."""
        groups: dict[int, AtCount] = {}
        for count, row in sorted(self.counts.items()):
            groups[group_of(count)] = groups.get(group_of(count), AtCount()) + row
        return ByCount(groups)

    def pooled(self) -> "ByCount":
        return self.grouped(lambda count: max(-POOLED_FROM, min(count, POOLED_FROM)))
