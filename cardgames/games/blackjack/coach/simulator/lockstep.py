"""Thousands of Casino shoes at once, each to its cut card. A lane is one shoe's place in an array.

It repeats the rules of `rules/casino.py`, and a test holds it to them round by round.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...rules.house import HouseRules
from ...rules.systems import HI_LO, System
from ..advice import ACE, TEN
from ..strategy import Chart, Indices
from . import arrays
from .arrays import AFTER, CARDS, DEALT, NATURAL, PAIR, Array, Moves, Shoes, Stage
from .luck import Guesses, Luck
from .results import MILLIONTHS, PARTS, TENTHS, AtCount, ByCount

_EVERY = slice(None)
# More take more memory, and are no quicker.
_MOST_SHOES, _MOST_CARDS = 16_000, 3_800_000
# A little over the average, so that one lot of shoes is seldom short of the rounds wanted.
_CARDS_A_HAND = 2.8
_HIGHEST_COUNT = 128


def _where(holds: Array) -> Array:
    return holds.nonzero()[0]


class Table:
    """A table at which `others` play the chart, and the player sits last."""

    def __init__(
        self,
        rules: HouseRules,
        chart: Chart,
        indices: Indices | None,
        others: int,
        system: System = HI_LO,
    ) -> None:
        self.rules, self.counter = rules, arrays.Counter(system, rules.decks)
        by_chart = Moves(rules, chart, self.counter)
        self.player = Moves(rules, chart, self.counter, indices) if indices else by_chart
        self.others, self.guesses = [by_chart] * others, Guesses(rules, by_chart)
        self.dealer_draws, self.payouts = arrays.dealer_draws(rules), arrays.payouts(rules)


class _Finished(NamedTuple):
    """At most one hand in each lane, with the number of bets on it."""

    lanes: Array
    hand: Array
    bets: Array


class Round:
    """Making one plays it, from `places`. `net` is then the player's, and `at` the next places.

    `luck` is the part of `net` that the cards gave.
    """

    def __init__(self, table: Table, shoes: Shoes, places: Array) -> None:
        self._table, self._rules, self._shoes = table, table.rules, shoes
        self._lanes = np.arange(len(places))
        seats, hole = len(table.others) + 1, int(table.rules.hole_card)
        dealt = [shoes.cards[n:].take(places).astype(np.int16) for n in range(2 * seats + hole + 1)]
        self.at = places + len(dealt)
        self._up = dealt[-1]
        self._hidden = table.counter.tells.take(dealt[seats]) * np.int16(hole)
        self._dealer = DEALT.take(self._up * CARDS + dealt[seats]) if hole else self._up.copy()
        self._is_over = self._dealer == NATURAL
        self._is_live, self._has_natural = np.zeros((2, len(places)), bool)
        self._insured = self._insurance()
        first, second = dealt[seats - 1], dealt[-2]
        luck = Luck(table.guesses, shoes, self._up, dealt[seats] if hole else None)
        move = self._first_move(table.player, first, second)
        luck.deal(self.at, first, second, move, self._insured)
        self._luck: Luck | None = None  # The others' cards are nothing to the player.
        for seat, moves in enumerate(table.others):
            self._play_seat(moves, dealt[seat], dealt[seats + hole + seat])
        self._luck = luck
        hands = self._play_seat(table.player, first, second)
        ones = np.ones(len(self._insured), np.int8)
        hands.append(_Finished(self._insured, ones * np.int16(arrays.INSURED), ones))
        dealer_starts = self.at.copy()
        self._play_dealer()
        self.net = self._settle(hands)
        luck.dealer(hands, dealer_starts, self.at)
        self.luck = luck.total

    def _insurance(self) -> Array:
        offered = _where(self._up == ACE)
        return offered.compress(self._table.player.insures.take(self._seen(offered)))

    def _seen(self, lanes: Array | slice) -> Array:
        """A face-down card is not counted, and is among those unseen."""
        return self._shoes.seen.take(self.at[lanes]) - self._hidden[lanes]

    def _move(self, moves: Moves, stage: Stage, lanes: Array | slice, hand: Array) -> Array:
        seen = self._seen(lanes) if moves.counts else None
        return moves.move(stage, hand, self._up[lanes], seen)

    def _draw(self, lanes: Array) -> Array:
        at = self.at[lanes]
        self.at[lanes] = at + 1
        return self._shoes.cards.take(at)

    def _hit(self, lanes: Array, hand: Array) -> Array:
        return AFTER.take(hand * CARDS + self._draw(lanes))

    # A seat.

    def _first_move(self, moves: Moves, first: Array, second: Array) -> Array:
        return self._move(moves, Stage.FIRST_TWO, _EVERY, arrays.held(first, second))

    def _take_a_card(self, lanes: Array, hand: Array, is_double: bool = False) -> Array:
        if self._luck:
            self._luck.hit(lanes, hand, self.at[lanes], is_double)
        return self._hit(lanes, hand)

    def _play_seat(self, moves: Moves, first: Array, second: Array) -> list[_Finished]:
        hand = DEALT.take(first * CARDS + second)
        self._has_natural |= hand == NATURAL
        move = self._first_move(moves, first, second)
        move[self._is_over] = arrays.STAND
        hands = [self._finish(moves, self._lanes, hand, move)]
        splits = _where(move == arrays.SPLIT)
        aces = first[splits] == ACE
        for stage, lanes in ((Stage.SPLIT_ACE, splits[aces]), (Stage.AFTER_SPLIT, splits[~aces])):
            hands += self._play_splits(moves, stage, lanes, first[lanes])
        return hands

    def _play_splits(
        self, moves: Moves, stage: Stage, lanes: Array, pair: Array
    ) -> list[_Finished]:
        """The hands that wait for a second card are all alike, so it is enough to count them."""
        may_resplit = stage is Stage.AFTER_SPLIT or self._rules.resplit_aces
        most = self._rules.max_hands if may_resplit else 2
        hands: list[_Finished] = []
        made, finished = np.full(len(lanes), 2), np.zeros(len(lanes), int)
        while lanes.size:
            if self._luck:
                self._luck.split(lanes, pair, self.at[lanes])
            card = self._draw(lanes)
            hand = AFTER.take(AFTER.take(pair) * CARDS + card)
            held = np.where((card == pair) & (made < most), PAIR + pair, hand)
            move = self._move(moves, stage, lanes, held)
            hands.append(self._finish(moves, lanes, hand, move))
            made, finished = made + (move == arrays.SPLIT), finished + (move != arrays.SPLIT)
            more = finished < made
            lanes, pair, made, finished = lanes[more], pair[more], made[more], finished[more]
        return hands

    def _finish(self, moves: Moves, lanes: Array, hand: Array, move: Array) -> _Finished:
        """Play two-card hands out from their first moves. One that is split is left with no bet."""
        is_double, is_split = move == arrays.DOUBLE, move == arrays.SPLIT
        doubles = _where(is_double)
        hand[doubles] = self._take_a_card(lanes[doubles], hand[doubles], is_double=True)
        hitting = _where(move == arrays.HIT)
        while hitting.size:
            where = lanes[hitting]
            hand[hitting] = now = self._take_a_card(where, hand[hitting])
            hitting = hitting.compress(self._move(moves, Stage.LATER, where, now) == arrays.HIT)
        hand[move == arrays.SURRENDER], hand[is_split] = arrays.SURRENDERED, arrays.BUST
        self._is_live[_EVERY if lanes is self._lanes else lanes] |= arrays.IS_LIVE.take(hand)
        return _Finished(lanes, hand, 1 + is_double.view(np.int8) - is_split.view(np.int8))

    # The dealer.

    def _play_dealer(self) -> None:
        dealer, draws = self._dealer, self._table.dealer_draws
        if not self._rules.hole_card:
            matters = self._is_live | (self._has_natural & (self._up >= TEN))
            matters[self._insured] = True
            lanes = _where(matters)
            dealer[lanes] = DEALT.take(self._up[lanes] * CARDS + self._draw(lanes))
        lanes = _where(self._is_live & draws.take(dealer))
        while lanes.size:
            dealer[lanes] = now = self._hit(lanes, dealer[lanes])
            lanes = lanes.compress(draws.take(now))

    def _settle(self, hands: list[_Finished]) -> Array:
        def paid(hand: _Finished, dealer: Array) -> Array:
            return self._table.payouts.take(hand.hand * PAIR + dealer) * hand.bets

        net = paid(hands[0], self._dealer)
        for hand in hands[1:]:
            net[hand.lanes] += paid(hand, self._dealer[hand.lanes])
        return net


class Played(NamedTuple):
    """One round of each shoe that is not yet spent: its count before the deal, and its result."""

    shoes: Array
    counts: Array
    net: Array
    luck: Array


def play_shoes(table: Table, shoes: Shoes, shuffle: arrays.Shuffle) -> Iterator[Played]:
    """`shuffle` is for the discards of a shoe that runs out in mid-round."""
    numbers, places = np.arange(len(shoes.tops)), shoes.tops
    while numbers.size:
        round_ = Round(table, shoes, places)
        dealt = round_.at - shoes.tops[numbers]
        if (ran_out := np.flatnonzero(dealt >= shoes.width)).size:
            again = Round(table, *shoes.refilled(places[ran_out], shuffle))
            round_.net[ran_out], round_.luck[ran_out] = again.net, again.luck
        count = table.counter.count.take(shoes.seen.take(places))
        yield Played(numbers, count, round_.net, round_.luck)
        goes_on = dealt < table.rules.cut
        numbers, places = numbers.compress(goes_on), round_.at.compress(goes_on)


def play_batch(table: Table, rounds: int, seed: int, number: int) -> ByCount:
    shuffle = arrays.shuffle_with(np.random.PCG64([number, seed]))
    rounds_a_shoe = max(1, table.rules.cut / (_CARDS_A_HAND * (len(table.others) + 2)))
    found = ByCount()
    while wanted := rounds - found.rounds:
        how_many = min(
            _MOST_CARDS // (52 * table.rules.decks), _MOST_SHOES, int(wanted / rounds_a_shoe) + 1
        )
        shoes = Shoes.shuffled(table.rules.decks, how_many, shuffle, table.counter)
        played = Played(*map(np.concatenate, zip(*play_shoes(table, shoes, shuffle), strict=True)))
        del shoes  # Or two lots would be in memory at once.
        kept = _first_rounds(played.shoes, wanted)
        found += _add_up(Played(*(column[kept] for column in played)))
    return found


def _first_rounds(shoes: Array, wanted: int) -> Array | slice:
    """As one player would meet them, shoe after shoe.

    Stopping every shoe early instead would leave out the counts that come late in one.
    """
    if len(shoes) <= wanted:
        return slice(None)
    so_far = np.bincount(shoes).cumsum()
    last = np.searchsorted(so_far, wanted)
    kept, of_last = shoes < last, np.flatnonzero(shoes == last)
    kept[of_last[: wanted - kept.sum()]] = True
    return kept


def _add_up(played: Played) -> ByCount:
    counts = played.counts.clip(-_HIGHEST_COUNT, _HIGHEST_COUNT).astype(np.intp)
    lowest, net = int(counts.min()), played.net.astype(float)
    cells, size = (counts - lowest) * PARTS + played.shoes % PARTS, (counts.max() - lowest + 1)
    rounds, nets, squares, luck = (
        np.bincount(cells, each, size * PARTS).reshape(-1, PARTS).round().astype(np.int64)
        for each in (None, net, net * net, played.luck * float(MILLIONTHS // TENTHS))
    )
    earned = nets * (MILLIONTHS // TENTHS) - luck
    found = {}
    for row in np.flatnonzero(rounds.sum(axis=1)).tolist():
        n, won, squared, given = (int(each[row].sum()) for each in (rounds, nets, squares, luck))
        parts = tuple(rounds[row].tolist()), tuple(earned[row].tolist())
        found[lowest + row] = AtCount(n, won, squared, given, *parts)
    return ByCount(found)
