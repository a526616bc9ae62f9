"""The value of standing, hitting and doubling, for a hand and every hand that it can become."""

from collections.abc import Sequence

import numpy as np

from cardgames.games.blackjack.coach import hands
from cardgames.games.blackjack.coach.finals import BUST, LOWEST, NATURAL, OUTCOMES, Floats, finals
from cardgames.games.blackjack.coach.values import ACE, TEN, VALUES, CasinoRules, Counts

_OUTCOMES = np.array(OUTCOMES)
_PAYS = np.where(_OUTCOMES == BUST, 1.0, np.sign(np.arange(22)[:, None] - _OUTCOMES))
_PAYS[:, NATURAL - LOWEST] = 0  # A natural is accounted for apart.


def beats(values: Floats, others: Floats) -> np.ndarray:
    """Rounding must not settle a tie: a resplit prices the chosen play again, with other cards."""
    return values > others + 1e-12


class Solution:
    """Arrays by row of `hands`. `shoe` is without the upcard, but still holds the player's cards.

    Where the dealer peeks, a value counts only the rounds with no dealer natural, and is not
    yet divided by their chance, `goes_on`. So the hole card can be treated as drawn last,
    and the peek's effect on the player's own draws comes out by itself.

    Each hand is played best, or as in `played_as`. With `one_card`, it takes just one.
    """

    def __init__(
        self,
        table: CasinoRules,
        upcard: int,
        shoe: Counts,
        start: Sequence[int] = (),
        played_as: "Solution | None" = None,
        one_card: bool = False,
    ) -> None:
        first = hands.row_of(start)
        left = np.array(shoe) - hands.CARDS
        wanted = (hands.CARDS[first] <= hands.CARDS).all(axis=1) & (left >= 0).all(axis=1)
        if one_card:
            wanted &= len(start) + 1 >= hands.SIZE
        self.rows = rows = np.flatnonzero(wanted)
        self.draws = np.zeros(hands.CARDS.shape)
        self.draws[rows] = left[rows] / np.maximum(left[rows].sum(axis=1, keepdims=True), 1e-9)

        self.natural = np.zeros(hands.BUST)
        self._busts = np.ones(hands.CARDS.shape)
        if table and upcard in (TEN, ACE):
            hole = 21 - upcard - VALUES[0]
            self.natural = self.draws[:, hole]
            if table.hole_card:
                self._busts -= self._natural_after_each_draw(left, hole)
        self.goes_on = 1 - self.natural if table and table.hole_card else np.ones(hands.BUST)
        self._busts *= self.draws * (hands.AFTER == hands.BUST)

        self.stand, self.hit, self.best = np.zeros((3, hands.BUST + 1))
        self.stand[rows], self.runs_out = self._stand(table, upcard, left[rows])
        self.hits = np.zeros(hands.BUST, dtype=bool)
        self._play_backwards(played_as)
        self.double = 2 * self._after_a_card(self.stand, slice(None))

    @staticmethod
    def _natural_after_each_draw(left: Floats, hole: int) -> Floats:
        makers = left[:, hole, None] - (np.arange(len(VALUES)) == hole)
        chance: Floats = makers / np.maximum(left.sum(axis=1, keepdims=True) - 1, 1)
        return chance.clip(0, 1)

    def _stand(self, table: CasinoRules, upcard: int, shoes: Floats) -> tuple[Floats, Floats]:
        chances = finals(table, upcard).chances(shoes)
        value = (chances * _PAYS[hands.TOTAL[self.rows]]).sum(axis=1)
        if table and not table.hole_card:
            value -= self.natural[self.rows]
        return value, 1 - chances.sum(axis=1)

    def _after_a_card(self, values: Floats, rows: "np.ndarray | slice") -> Floats:
        drawn = (self.draws[rows] * values[hands.AFTER[rows]]).sum(axis=1)
        value: Floats = drawn - self._busts[rows].sum(axis=1)
        return value

    def _play_backwards(self, played_as: "Solution | None") -> None:
        """A card always raises the hard total, so the highest totals are settled first."""
        for rows in self.by_hard_total()[::-1]:
            self.hit[rows] = self._after_a_card(self.best, rows)
            better = beats(self.hit[rows], self.stand[rows]) & (hands.TOTAL[rows] < 21)
            self.hits[rows] = played_as.hits[rows] if played_as else better
            self.best[rows] = np.where(self.hits[rows], self.hit[rows], self.stand[rows])

    def by_hard_total(self) -> list[np.ndarray]:
        hard = hands.HARD[self.rows]
        return [self.rows[hard == total] for total in np.flatnonzero(np.bincount(hard))]

    def bust_chance(self, row: int) -> float:
        return float(self._busts[row].sum() / self.goes_on[row])

    def chance_of_running_out(self, row: int) -> float:
        """At most this, however the hand is played."""
        worst = np.zeros(hands.BUST + 1)
        worst[self.rows] = self.runs_out
        for rows in self.by_hard_total()[::-1]:
            drawn = (self.draws[rows] * worst[hands.AFTER[rows]]).sum(axis=1)
            worst[rows] = np.maximum(worst[rows], drawn)
        return float(min(1, worst[row] / self.goes_on[row]))
