"""The cards that a round is dealt from: one deck or several."""

from collections.abc import Sequence

from cardgames.engine.cards import Card
from cardgames.engine.chance import Chance, shuffled


class Shoe:
    """Cards in a fixed order, of which the first `dealt` are out.

    If it empties in mid-round the discards are shuffled with `chance`, unless a record
    supplies the order that they took, as `refill`.
    """

    def __init__(
        self, order: Sequence[Card], chance: Chance, dealt: int = 0, refill: Sequence[Card] = ()
    ) -> None:
        self.order = tuple(order)
        self.dealt = dealt
        self.left = len(order) - dealt
        self.refill = tuple(refill)
        self.refilled = False
        self._chance = chance
        self._discards = dealt

    def begin_round(self) -> None:
        self._discards = self.dealt

    def draw(self) -> Card:
        card = self.order[self.dealt]
        self.dealt += 1
        self.left -= 1
        return card

    def shuffle_discards(self) -> None:
        """Put the discards back, under the cards that are on the table."""
        discards, on_table = self.order[: self._discards], self.order[self._discards :]
        self.refill = self.refill or tuple(shuffled(discards, self._chance))
        self.order = on_table + self.refill
        self.dealt, self.left, self._discards = len(on_table), len(self.refill), 0
        self.refilled = True

    def is_spent(self, cut: int) -> bool:
        """Whether to shuffle before the next round."""
        return self.refilled or (self.dealt > 0 and self.dealt >= cut)
