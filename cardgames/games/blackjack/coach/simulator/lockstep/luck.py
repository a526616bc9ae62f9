"""The luck of one round in every shoe.

A card's luck is the guess at the round's result after it, less the mean guess over the cards that
it could have been: exactly those left in the shoe. So luck averages zero, whatever the guesses.
"""

from collections.abc import Sequence

import numpy as np

from cardgames.games.blackjack.coach.simulator.lockstep.guesses import (
    DEALER_AFTER,
    MOVES,
    UPCARD_ONLY,
    Guesses,
)
from cardgames.games.blackjack.coach.simulator.lockstep.shoes import Shoes
from cardgames.games.blackjack.coach.simulator.lockstep.tables import (
    CARDS,
    DEALT,
    HANDS,
    PAIR,
    Ints,
)


def _luck(guesses: Ints, rows: Ints, card: Ints, left: Ints, number: Ints) -> Ints:
    """`left` has how many of each value the card was drawn from, and `number` how many in all."""
    mean = np.einsum("ij,ij->i", guesses.take(rows, axis=0), left) / number
    luck: Ints = guesses.take(rows * CARDS + card) - mean
    return luck


class Luck:
    """It is told of each card that matters to the player, and adds up the `total` by lane."""

    def __init__(self, guesses: Guesses, shoes: Shoes, up: Ints, hole: Ints | None) -> None:
        self._guesses, self._shoes = guesses, shoes
        self._up, self._hole = up.astype(np.intp), hole
        self._dealer = self._up * CARDS + (0 if hole is None else hole)
        self.total = np.zeros(len(up), np.float32)

    def deal(self, at: Ints, first: Ints, second: Ints, move: Ints, insured: Ints) -> None:
        """The dealt cards are equally random in any order, so the hole card is taken as the last.

        `move` and `insured` are what the player would choose without seeing it. Going from the
        last card to the first, each is put back among those that it was drawn from.
        """
        guesses, up = self._guesses, self._up
        left, number = self._shoes.left_at(at)
        rows = np.arange(len(at)) * CARDS

        def put_back(card: Ints, table: Ints, state: Ints) -> None:
            left.reshape(-1)[rows + card] += 1
            np.add(number, 1, out=number)
            self.total += _luck(table, state, card, left, number)

        if (hole := self._hole) is not None:
            held = np.where(first == second, PAIR + first, DEALT.take(first * CARDS + second))
            put_back(hole, guesses.hole, (up * HANDS + held) * MOVES + move)
            self.total[insured] += _luck(
                guesses.insured_hole, 0 * insured, hole[insured], left[insured], number[insured]
            )
        put_back(second, guesses.second, up * CARDS + first)
        put_back(first, guesses.first, up)
        put_back(up, guesses.upcard, 0 * up)

    def hit(self, lanes: Ints, hand: Ints, at: Ints, is_double: bool) -> None:
        guesses = self._guesses.double if is_double else self._guesses.hit
        self.total[lanes] += self._of_next(guesses, self._dealer[lanes] * PAIR + hand, at)[0]

    def split(self, lanes: Ints, pair: Ints, at: Ints) -> None:
        rows = self._dealer[lanes] * CARDS + pair
        self.total[lanes] += self._of_next(self._guesses.split, rows, at)[0]

    def dealer(self, hands: Sequence[Sequence[Ints]], starts: Ints, ends: Ints) -> None:
        """Each of `hands` has its lanes, hand and bets. The dealer drew from `starts` to `ends`."""
        lanes, hand, bets = map(np.concatenate, zip(*hands, strict=True))
        two_cards = self._hole is not None
        dealer = DEALT.take(self._dealer) if two_cards else UPCARD_ONLY + self._up
        dealer, at, ends = dealer.take(lanes), starts.take(lanes), ends.take(lanes)
        rows, luck = hand.astype(np.intp) * HANDS, np.zeros(len(lanes), np.float32)
        drawing = (at < ends).nonzero()[0]
        dealer, at = dealer.take(drawing), at.take(drawing)
        while drawing.size:
            gained, card = self._of_next(self._guesses.dealers, rows.take(drawing) + dealer, at)
            luck[drawing] += gained
            more = (at + 1 < ends.take(drawing)).nonzero()[0]
            dealer = DEALER_AFTER.take(dealer * CARDS + card).take(more)
            drawing, at = drawing.take(more), at.take(more) + 1
        self.total += np.bincount(lanes, luck * bets, len(self.total))

    def _of_next(self, guesses: Ints, rows: Ints, at: Ints) -> tuple[Ints, Ints]:
        card = self._shoes.cards.take(at)
        return _luck(guesses, rows, card, *self._shoes.left_at(at)), card
