"""What many rounds came to, at each count, and how sure that is."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest

from ...rules.systems import HI_LO

TENTHS = 10
"""Every payout is a whole number of tenths of a bet."""
MILLIONTHS = 1_000_000
PARTS = 128
"""Rounds of one shoe are not independent. So shoes are shared among this many parts, and an
error is taken from how the parts scatter."""
_FEWEST_PARTS = 10
"""Fewer say too little of their scatter. The error that real results would have is then given."""

Sums = tuple[int, ...]


def _added(ours: Sums, theirs: Sums) -> Sums:
    return tuple(map(sum, zip_longest(ours, theirs, fillvalue=0)))


@dataclass(frozen=True, slots=True)
class AtCount:
    """The sums are whole, so the order of adding them makes no difference.

    `net` and `net_squared` are the real results, in tenths. `luck` is the part of `net` that the
    cards gave, in millionths. For each part, `part_earned` is its net less its luck, in millionths.
    """

    rounds: int = 0
    net: int = 0
    net_squared: int = 0
    luck: int = 0
    part_rounds: Sums = ()
    part_earned: Sums = ()

    def __add__(self, other: "AtCount") -> "AtCount":
        return AtCount(
            self.rounds + other.rounds,
            self.net + other.net,
            self.net_squared + other.net_squared,
            self.luck + other.luck,
            _added(self.part_rounds, other.part_rounds),
            _added(self.part_earned, other.part_earned),
        )

    @property
    def mean(self) -> float:
        """With the luck taken out. Luck averages zero, so this only makes it surer."""
        return (self.net / TENTHS - self.luck / MILLIONTHS) / max(1, self.rounds)

    @property
    def mean_square(self) -> float:
        return self.net_squared / TENTHS**2 / max(1, self.rounds)

    @property
    def standard_error(self) -> float:
        """Of `mean`."""
        return ByCount({0: self}).standard_error(lambda _: 1)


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

    def pooled(self, beyond: int = HI_LO.pooled_from) -> "ByCount":
        return self.grouped(lambda count: max(-beyond, min(count, beyond)))

    def standard_error(self, bet_at: Callable[[int], int], per_chip: bool = False) -> float:
        """Of the win in a round with these bets, or of the win `per_chip` that is bet."""
        earned, sizes = [0.0] * PARTS, [0] * PARTS
        squares = size = 0.0
        for count, row in self.counts.items():
            bet = bet_at(count)
            squares += bet * bet * row.mean_square * row.rounds
            size += row.rounds * (bet if per_chip else 1)
            for part, rounds in enumerate(row.part_rounds):
                earned[part] += bet * row.part_earned[part] / MILLIONTHS
                sizes[part] += rounds * (bet if per_chip else 1)
        if (parts := sum(map(bool, sizes))) < _FEWEST_PARTS:
            return math.sqrt(squares) / max(1, size)
        mean = sum(earned) / size
        scatter = sum((won - mean * n) ** 2 for won, n in zip(earned, sizes, strict=True))
        return math.sqrt(scatter * parts / (parts - 1)) / size
