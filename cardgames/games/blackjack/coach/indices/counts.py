"""How often each count comes up, and what the unseen cards are then like.

A shoe's **tilt** is how far its cards' average tag has fallen, in standard deviations of a tag.
A true count is nearly a tilt by another name. A running count is a mild tilt early in the shoe
and a steep one late, so every count is treated as a mixture of tilts, over all depths.
"""

import numpy as np

from cardgames.games.blackjack.coach.exact.hands import Floats, Ints
from cardgames.games.blackjack.coach.indices.plays import USUAL_SPREAD
from cardgames.games.blackjack.coach.values import shoe_without
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import System

TILTS = np.linspace(-0.45, 0.45, 37)
"""Out to about 20 either way, in Hi-Lo's true counts."""
_ON_SHOW = 3  # The player's two cards and the upcard.
_RARE = 0.0005
_MOST_DEPTHS = 48


def between(points: Floats, grid: Floats) -> Floats:
    """By point, the weights on an even grid that draw a straight line through the nearest two."""
    place = (points - grid[0]) / (grid[1] - grid[0])
    left, rows = place.astype(int).clip(0, len(grid) - 2), np.arange(len(points))
    weights = np.zeros((len(points), len(grid)))
    weights[rows, left], weights[rows, left + 1] = left + 1 - place, place - left
    return weights


class Counts:
    """`all` are those that a decision can be made at, and `usual` those that come up."""

    def __init__(self, rules: HouseRules, system: System) -> None:
        self._system, self._full = system, np.array(shoe_without(rules, []), dtype=float)
        self._cards = 52 * rules.decks
        self.tags = np.array(system.tags)
        self._mean = system.imbalance / 52
        self._deviation = np.average((self.tags - self._mean) ** 2, weights=self._full) ** 0.5
        self._unseen, self._running, self._share = self._before_the_deal(rules)
        counts = self._count(self._running, self._unseen)
        bets = [system.like_hi_lo(count, rules.decks) for count in counts.tolist()]
        self._bet = np.clip(bets, 1, USUAL_SPREAD)
        self.all = range(counts.min(), counts.max() + 1)
        so_far = np.bincount(counts - self.all[0], self._share).cumsum()
        lowest, highest = so_far.searchsorted([_RARE, 1 - _RARE])
        self.usual = self.all[lowest : highest + 1]
        self._mixtures: dict[int, Floats] = {}

    def shoe(self, tilt: float) -> Floats:
        """Of full size, as a random part of a shoe deals just as the whole does."""
        shoe: Floats = self._full * (1 - tilt * (self.tags - self._mean) / self._deviation)
        return shoe

    def mixture(self, shown: int) -> Floats:
        """The share of rounds, by the count once tags worth `shown` are dealt, and by `TILTS`.

        It is given twice: plain, and times the usual bet, which is made before those cards.
        """
        if shown not in self._mixtures:
            self._mixtures[shown] = self._mixture(shown)
        return self._mixtures[shown]

    def _mixture(self, shown: int) -> Floats:
        running, unseen = self._running + shown, self._unseen - _ON_SHOW
        rows = (self._count(running, unseen) - self.all[0]).clip(0, len(self.all) - 1)
        # The full shoe that, less those cards, has the same average tag as the unseen ones.
        tags = (self._system.imbalance - running) / unseen * (self._cards - _ON_SHOW) + shown
        tilts = (self._mean - tags / self._cards) / self._deviation
        shares = between(tilts.clip(TILTS[0], TILTS[-1]), TILTS) * self._share[:, None]
        cells = (rows[:, None] * len(TILTS) + np.arange(len(TILTS))).ravel()
        both = [
            np.bincount(cells, each.ravel(), len(self.all) * len(TILTS))
            for each in (shares, shares * self._bet[:, None])
        ]
        return np.array(both, dtype=float).reshape(2, -1, len(TILTS))

    def _count(self, running: Ints, unseen: Ints) -> Ints:
        return running * 52 // unseen if self._system.has_true_count else running

    def _before_the_deal(self, rules: HouseRules) -> tuple[Ints, Ints, Floats]:
        """Each number of cards unseen and running count, with its share by the bell curve."""
        cut = max(rules.cut, self._cards // 4)  # With less, there are too few counts to compare.
        depths = np.unique(np.linspace(0, cut - 1, _MOST_DEPTHS).round().astype(int))[:, None]
        spread = self._deviation * np.sqrt(depths * (self._cards - depths) / (self._cards - 1))
        sums = np.arange(-self._cards, self._cards)
        away = (sums - depths * self._mean) / np.maximum(spread, 1e-9)
        share = np.exp(-(away**2) / 2) * (abs(away) < 5)
        share /= share.sum(axis=1, keepdims=True) * len(depths)
        at, of = share.nonzero()
        return (
            self._cards - depths[at, 0],
            self._system.start(rules.decks) + sums[of],
            share[at, of],
        )
