"""The rules and the strategy as arrays, so that a step of play is a look-up."""

from collections.abc import Callable
from enum import IntEnum
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from ...rules.events import Move
from ...rules.house import HouseRules
from ...rules.round import add_points
from ...rules.systems import System
from ..advice import ACE, VALUES, total_of
from ..strategy import Chart, Indices, Strategy

Ints = NDArray[Any]
BET = 10
"""Results are in tenths of a bet, in which every payout is whole."""

# A hand is one small number: its total, plus SOFT if it is soft; or one of these.
BUST, NATURAL, SURRENDERED, INSURED = 22, 23, 24, 25
SOFT = 32
PAIR = 64
"""Plus its value: a pair that may be split."""
HANDS, CARDS = PAIR + ACE + 1, ACE + 1

STAND, HIT, DOUBLE, SPLIT, SURRENDER = range(5)
_MOVES = (Move.STAND, Move.HIT, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_TOTALS = [*range(2, 22), *range(SOFT + 11, SOFT + 22)]


class Stage(IntEnum):
    FIRST_TWO = 0
    AFTER_SPLIT = 1
    SPLIT_ACE = 2
    LATER = 3


def _table(rows: int, columns: int, cell: Callable[[int, int], int], kind: DTypeLike) -> Ints:
    """Flat, since one index is quicker than two."""
    return np.array([cell(*at) for at in product(range(rows), range(columns))], kind)


def _after(hand: int, card: int) -> int:
    total, soft = add_points(hand % SOFT, hand >= SOFT, card)
    return BUST if total > 21 else total + SOFT * soft


def _dealt(first: int, second: int) -> int:
    hand = _after(_after(0, first), second)
    return NATURAL if hand % SOFT == 21 else hand


AFTER = _table(PAIR, CARDS, _after, np.int16)
"""By hand and card."""
DEALT = _table(CARDS, CARDS, _dealt, np.int16)
"""By the first two cards of a hand that is not from a split."""
IS_LIVE = np.isin(np.arange(PAIR), _TOTALS)
"""Whether the dealer must play to beat it."""


_SPAN = 512  # More than a shoe's cards, and than twice its highest running count.


def as_seen(running: int, unseen: int) -> int:
    """What a counter knows, as one number to which each card that is shown simply adds."""
    return (running + _SPAN // 2) * _SPAN + unseen


class Counter:
    """A counting system, as look-ups."""

    def __init__(self, system: System, decks: int) -> None:
        tags = [system.tag(card) if card in VALUES else 0 for card in range(CARDS)]
        self.tells = np.array(tags, np.int16) * _SPAN - 1
        """By card, what it adds to what has been seen: its tag, and one fewer unseen."""
        running, unseen = np.ogrid[-_SPAN // 2 : _SPAN // 2, :_SPAN]
        decks_unseen = np.maximum(unseen, 1) if system.has_true_count else np.full_like(unseen, 52)
        self.count = ((running + system.start(decks)) * 52 // decks_unseen).astype(np.int16).ravel()
        """By what has been seen."""


def dealer_draws(rules: HouseRules) -> Ints:
    return IS_LIVE & [rules.dealer_draws(hand % SOFT, hand >= SOFT) for hand in range(PAIR)]


def payouts(rules: HouseRules) -> Ints:
    """By the player's hand and the dealer's."""

    def payout(hand: int, dealer: int) -> int:
        if hand == NATURAL:
            return 0 if dealer == NATURAL else rules.natural_wins(BET)
        if hand == INSURED:
            return BET if dealer == NATURAL else -BET // 2
        if hand == SURRENDERED:
            return -BET // 2
        if hand == BUST or dealer == NATURAL:
            return -BET
        return BET if dealer == BUST else BET * int(np.sign(hand % SOFT - dealer % SOFT))

    return _table(PAIR, PAIR, payout, np.int16)


class Decisions:
    """Every move of a `Strategy`. Counts beyond its indices play as the nearest within them."""

    def __init__(
        self, rules: HouseRules, chart: Chart, counter: Counter, indices: Indices | None = None
    ) -> None:
        strategy = Strategy.of(chart, indices)
        self.counts = indices is not None
        starts = [indices.insurance, *(i.start for i in indices.plays.values())] if indices else []
        counts = range(min(starts) - 1, max(starts) + 1) if starts else range(1)
        pages = counter.count.clip(counts[0], counts[-1]) - counts[0]
        self.insures = np.array([strategy.insures(count) for count in counts]).take(pages)
        """By what has been seen."""
        self._page_starts = pages.astype(np.int32) * HANDS * CARDS
        moves = np.full((len(Stage), len(counts), HANDS, CARDS), STAND, np.int8)
        for stage, hand in product(Stage, (*_TOTALS, *(PAIR + value for value in VALUES))):
            pair = max(0, hand - PAIR)
            total, soft = total_of((pair, pair)) if pair else (hand % SOFT, hand >= SOFT)
            if (12 if soft else 4) <= total < 21:
                allows = _allowed(rules, stage, total, pair).__contains__
                for (page, count), upcard in product(enumerate(counts), VALUES):
                    move = strategy.move(total, soft, pair, upcard, allows, count)
                    moves[stage, page, hand, upcard] = _MOVES.index(move)
        self._moves = moves.reshape(len(Stage), -1)

    def move(self, stage: Stage, hand: Ints, upcard: Ints, seen: Ints | None) -> Ints:
        cell = hand * CARDS + upcard
        if seen is not None:
            cell = cell + self._page_starts.take(seen)
        return self._moves[stage].take(cell)


def _allowed(rules: HouseRules, stage: Stage, total: int, pair: int) -> set[Move]:
    first_two = stage is Stage.FIRST_TWO
    may_double = first_two or (stage is Stage.AFTER_SPLIT and rules.das)
    allowed = {
        Move.STAND: True,
        Move.HIT: stage is not Stage.SPLIT_ACE,
        Move.DOUBLE: may_double and rules.may_double_on(total),
        Move.SPLIT: bool(pair),
        Move.SURRENDER: first_two and rules.surrender,
    }
    return {move for move, is_allowed in allowed.items() if is_allowed}
