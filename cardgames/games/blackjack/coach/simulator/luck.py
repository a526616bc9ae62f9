"""The luck of a round in every shoe, against what an infinite deck would have made of it.

A card's luck is the guess at the round's result after it, less the mean guess over the cards that
it could have been: exactly those left in the shoe. So luck averages zero, and a poor guess costs
precision but never biases a mean. The guesses may know the hole card, which spares them the peek.
Each table of them has a row for each state of play, with a guess for each card that might come.
"""

from collections.abc import Sequence

import numpy as np

from ...rules.house import HouseRules
from ..advice import TEN, VALUES
from . import arrays
from .arrays import AFTER, CARDS, DEALT, HANDS, NATURAL, PAIR, Array, Moves, Shoes, Stage
from .results import TENTHS

MOVES = 5
UPCARD_ONLY = PAIR
"""Plus its value: a dealer who has one card."""

_CHANCES = np.array([(4 if card == TEN else card in VALUES) / 13 for card in range(CARDS)])
_CARD = np.arange(CARDS)
_AFTER, _DEALT = AFTER.reshape(PAIR, CARDS), DEALT.reshape(CARDS, CARDS)
_HAND_OF = np.concatenate([np.arange(PAIR), _DEALT[_CARD, _CARD]])
"""By what is held, which may be a pair."""
_MOST_DRAWS = 12

DEALER_AFTER = np.vstack([_AFTER, _DEALT]).ravel()
"""By the dealer's hand and a card."""


def _rows(table: Array) -> Array:
    return np.ascontiguousarray(table.reshape(-1, CARDS), np.float32)


class Guesses:
    """In tenths of a bet. A `dealer` is its upcard times `CARDS`, plus any hole card."""

    def __init__(self, rules: HouseRules, chart: Moves) -> None:
        self._chart = chart
        self._up = np.repeat(_CARD, CARDS)[:, None]
        final = _final_results(rules)
        dealers = np.where(_CARD > 1, _DEALT, UPCARD_ONLY + _CARD[:, None]).ravel()
        self._stand = final[:, dealers].T
        self._hit = self._hits()
        self._double = 2 * self._stand[:, _AFTER]
        split = self._splits(rules)
        first = self._by_move(split @ _CHANCES * 2)
        first[dealers == NATURAL] = self._stand[dealers == NATURAL][:, _HAND_OF, None]
        hole = first.reshape(CARDS, CARDS, HANDS, MOVES).transpose(0, 2, 3, 1)
        second = self._seconds(hole @ _CHANCES if rules.hole_card else hole[..., 0])

        self.upcard = _rows(second @ _CHANCES @ _CHANCES)
        self.first = _rows(second @ _CHANCES)
        """By upcard."""
        self.second = _rows(second)
        """By upcard and first card."""
        self.hole = _rows(hole)
        """By upcard, what is held and the first move."""
        self.insured_hole = _rows(final[arrays.INSURED, _DEALT[-1]])
        self.hit, self.double = _rows(self._hit), _rows(self._double)
        """By dealer and hand."""
        self.split = _rows(split)
        """By dealer and the card that was split."""
        self.dealers = _rows(final[:, DEALER_AFTER])
        """By a finished hand and the dealer's."""

    def _moves(self, stage: Stage, held: Array) -> Array:
        return self._chart.move(stage, held, self._up.reshape(-1, *[1] * held.ndim), None)

    def _hits(self) -> Array:
        hits, values = self._moves(Stage.LATER, np.arange(PAIR)) == arrays.HIT, self._stand
        for _ in range(_MOST_DRAWS):
            values = np.where(hits, values[:, _AFTER] @ _CHANCES, self._stand)
        return values[:, _AFTER]

    def _by_move(self, splits: Array) -> Array:
        """By dealer, what is held and move."""
        drawn = (self._hit @ _CHANCES, self._double @ _CHANCES)
        plain = [values[:, _HAND_OF] for values in (self._stand, *drawn)]
        split = np.hstack([np.zeros_like(self._stand), splits])
        return np.stack([*plain, split, np.full_like(split, -TENTHS / 2)], axis=-1)

    def _splits(self, rules: HouseRules) -> Array:
        """One hand of a split, as if there were no limit on resplitting."""
        held = _AFTER[_AFTER[0]].copy()
        may_resplit = _CARD[: CARDS if rules.resplit_aces else -1] * (rules.max_hands > 2)
        held[may_resplit, may_resplit] = PAIR + may_resplit
        moves = self._moves(Stage.AFTER_SPLIT, held)
        moves[:, -1] = self._moves(Stage.SPLIT_ACE, held[-1])
        dealers, values = np.arange(CARDS * CARDS)[:, None, None], np.zeros(moves.shape)
        for _ in range(3):
            values = self._by_move(values @ _CHANCES * 2)[dealers, held, moves]
        return values

    def _seconds(self, by_move: Array) -> Array:
        held = np.where(_CARD[:, None] == _CARD, PAIR + _CARD, _DEALT)
        moves = self._moves(Stage.FIRST_TWO, held)[::CARDS]
        values: Array = by_move[_CARD[:, None, None], held, moves]
        return values


def _final_results(rules: HouseRules) -> Array:
    """By a finished hand and the dealer's, which may yet draw."""
    paid = np.pad(arrays.payouts(rules).reshape(PAIR, PAIR), ((0, 0), (0, CARDS)))
    draws = np.append(arrays.dealer_draws(rules), [True] * CARDS)
    results: Array = paid.astype(float)
    for _ in range(_MOST_DRAWS):
        results = np.where(draws, results[:, DEALER_AFTER.reshape(HANDS, CARDS)] @ _CHANCES, paid)
    return results


def _luck(guesses: Array, rows: Array, card: Array, left: Array, number: Array) -> Array:
    """`left` has how many of each value the card was drawn from, and `number` how many in all."""
    mean = np.einsum("ij,ij->i", guesses.take(rows, axis=0), left) / number
    luck: Array = guesses.take(rows * CARDS + card) - mean
    return luck


class Luck:
    """It is told of each card that matters to the player, and adds up the `total` by lane."""

    def __init__(self, guesses: Guesses, shoes: Shoes, up: Array, hole: Array | None) -> None:
        self._guesses, self._shoes = guesses, shoes
        self._up, self._hole = up.astype(np.intp), hole
        self._dealer = self._up * CARDS + (0 if hole is None else hole)
        self.total = np.zeros(len(up), np.float32)

    def deal(self, at: Array, first: Array, second: Array, move: Array, insured: Array) -> None:
        """The dealt cards are equally random in any order, so the hole card is taken as the last.

        `move` and `insured` are what the player would choose without seeing it. Going from the
        last card to the first, each is put back among those that it was drawn from.
        """
        guesses, up = self._guesses, self._up
        left, number = self._shoes.left_at(at)
        rows = np.arange(len(at)) * CARDS

        def put_back(card: Array, table: Array, state: Array) -> None:
            left.reshape(-1)[rows + card] += 1
            np.add(number, 1, out=number)
            self.total += _luck(table, state, card, left, number)

        if (hole := self._hole) is not None:
            held = arrays.held(first, second)
            put_back(hole, guesses.hole, (up * HANDS + held) * MOVES + move)
            self.total[insured] += _luck(
                guesses.insured_hole, 0 * insured, hole[insured], left[insured], number[insured]
            )
        put_back(second, guesses.second, up * CARDS + first)
        put_back(first, guesses.first, up)
        put_back(up, guesses.upcard, 0 * up)

    def hit(self, lanes: Array, hand: Array, at: Array, is_double: bool) -> None:
        guesses = self._guesses.double if is_double else self._guesses.hit
        self.total[lanes] += self._of_next(guesses, self._dealer[lanes] * PAIR + hand, at)[0]

    def split(self, lanes: Array, pair: Array, at: Array) -> None:
        rows = self._dealer[lanes] * CARDS + pair
        self.total[lanes] += self._of_next(self._guesses.split, rows, at)[0]

    def dealer(self, hands: Sequence[Sequence[Array]], starts: Array, ends: Array) -> None:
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

    def _of_next(self, guesses: Array, rows: Array, at: Array) -> tuple[Array, Array]:
        card = self._shoes.cards.take(at)
        return _luck(guesses, rows, card, *self._shoes.left_at(at)), card
