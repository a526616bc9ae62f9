"""Thousands of hands of Hearts played to the end in lockstep, by rules of thumb.

A set of cards is 52 bits: four to a rank, from the 2s up, so that a higher card is a larger number.
Seats count from 0 here. A seat chooses by its own hand and the cards played, never by another's.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cardgames.engine.cards import NEW_DECK, SUITS, Card

from . import rules

Bits = NDArray[Any]
Flags = NDArray[Any]
NOBODY = -1

_BIT = {c: 1 << 4 * (rules.height(c) - 2) + SUITS.index(c.suit) for c in NEW_DECK}
_CLUBS = int("1" * 13, 16)
_SPADES, _HEARTS = _CLUBS << 2, _CLUBS << 3
_QUEEN, _FIRST_LEAD = _BIT[rules.QUEEN], _BIT[rules.FIRST_LEAD]
_OVER_QUEEN = _QUEEN << 4 | _QUEEN << 8
_POINTS = _HEARTS | _QUEEN
_MOON_ALARM = 8
"""The others try to stop a shooter once it has this many points."""


def bits(cards: Iterable[Card]) -> int:
    return sum(_BIT[card] for card in cards)


def exchange(hands: Bits, seat: int, own_pass: Bits, places: int) -> Bits:
    """The hands after the pass, in which the others give up their top spades and high cards."""
    passes = np.zeros_like(hands)
    for _ in range(rules.PASSED_CARDS):
        kept = hands ^ passes
        passes |= _highest(_first(kept & (_QUEEN | _OVER_QUEEN), kept & ~_SPADES, kept))
    passes[seat] = own_pass
    return hands ^ passes | np.roll(passes, places, axis=0)


def first_leaders(hands: Bits) -> Bits:
    return np.asarray((hands & _FIRST_LEAD).argmax(axis=0))


class Playouts:
    """`hands` and `points` are by seat and then by play-out; a `shooter` tries for the moon."""

    def __init__(self, hands: Bits, points: Iterable[int], leader: Bits, shooter: Bits) -> None:
        self._count = hands.shape[1]
        self._hands, self._leader, self._shooter = hands.flatten(), leader, shooter
        self._points = np.repeat(np.array([*points], np.int64), self._count)
        self._rows = np.arange(self._count)
        self._live = np.bitwise_or.reduce(hands)
        """The cards not yet played."""

    def finish(self, opening: list[Bits], whims: Bits) -> Bits:
        """The points that each seat takes. The first trick begins with the `opening` cards.

        `whims` are random bits, a row for each trick that is left, the last trick's first.
        """
        for left in range(len(whims), 0, -1):
            self._play_trick(opening, whims[left - 1], is_first=left == 13)
            opening = []
        return self._points.reshape(-1, self._count)

    def _play_trick(self, opening: list[Bits], whim: Bits, is_first: bool) -> None:
        self._watch_moon()
        self._trick = self._best = self._taker = self._led = np.zeros(self._count, np.int64)
        for place in range(len(rules.SEATS)):
            seat = self._leader + place & 3
            at = seat * self._count + self._rows
            hand = self._hands[at]
            if place < len(opening):
                card = opening[place]
            elif place:
                card = self._answer(seat, hand, is_first, is_last=place == 3)
            else:
                card = hand & _FIRST_LEAD if is_first else self._lead(seat, hand, whim)
            self._hands[at] = hand & ~card
            self._live &= ~card
            self._trick = self._trick | card
            if not place:
                self._led = _suit_of(card)
            self._taker = self._taker + (seat - self._taker) * (card & self._led > self._best)
            self._best = np.maximum(self._best, card & self._led)
        self._leader = self._taker
        taken = _count(self._trick & _HEARTS, 3) + 13 * (self._trick & _QUEEN != 0)
        self._points[self._taker * self._count + self._rows] += taken

    def _watch_moon(self) -> None:
        """A shooter gives up as soon as another seat has a point."""
        self._so_far = self._points.reshape(-1, self._count).sum(axis=0)
        has_all = self._points[self._shooter * self._count + self._rows] == self._so_far
        self._shooter = np.where(has_all, self._shooter, NOBODY)
        self._is_moon_on = bool((self._shooter != NOBODY).any())

    def _lead(self, seat: Bits, hand: Bits, whim: Bits) -> Bits:
        legal = _first(hand & ~(_HEARTS * (self._so_far == 0)), hand)
        out = self._live ^ hand
        beatable = legal & _below(out)
        is_queen_live = self._live & _QUEEN != 0
        is_exposed = hand & (_QUEEN | _OVER_QUEEN) != 0
        safe = beatable & ~(_SPADES * (is_queen_live & is_exposed))
        hunting = safe & _SPADES * is_queen_live
        card = _lowest(_first(hunting & whim, safe & whim, safe, beatable, legal & ~_QUEEN, legal))
        if not self._is_moon_on:
            return card
        winners = legal & ~beatable
        bold = _highest(_first(winners & ~_HEARTS, winners, legal & ~_POINTS, legal))
        return _choice(seat == self._shooter, bold, card)

    def _answer(self, seat: Bits, hand: Bits, is_first: bool, is_last: bool) -> Bits:
        following = hand & self._led
        spare = _first(hand & ~_POINTS, hand) if is_first else hand
        under, is_clean = following & self._best - 1, self._trick & _POINTS == 0
        out = self._live ^ hand
        risky = _OVER_QUEEN * (out & _QUEEN != 0)
        if is_last or is_first:
            high = following & ~_QUEEN
            options = _first(under & _QUEEN, high * is_clean, under, high, following)
        else:
            high = following & ~(risky | _QUEEN)
            is_safe = is_clean & (_count_in_suit(out & self._led) >= 7)
            low = _lowest(_first(following & ~_QUEEN, following))
            options = _first(under & _QUEEN, high * is_safe, under, low)
        guards = _SPADES * (self._live & _QUEEN != 0)
        card = _highest(_first(options, spare & _QUEEN, spare & risky, spare & ~guards, spare))
        if not self._is_moon_on:
            return card
        # The shooter, and whoever can stop it, takes the trick or else keeps its high cards.
        is_alarmed = (self._taker == self._shooter) & (self._so_far >= _MOON_ALARM)
        over = following ^ under
        bold = _first(_highest(over), _lowest(_first(following, spare & ~_POINTS, spare)))
        return _choice((seat == self._shooter) | is_alarmed & (~is_clean | (over == 0)), bold, card)


def _first(cards: Bits, *fallbacks: Bits) -> Bits:
    """The first set that is not empty. Multiplying is several times faster than `np.where`."""
    for fallback in fallbacks:
        cards = cards | fallback * (cards == 0)
    return cards


def _choice(flags: Flags, chosen: Bits, otherwise: Bits) -> Bits:
    return otherwise ^ (chosen ^ otherwise) * flags


def _lowest(cards: Bits) -> Bits:
    return cards & -cards


def _highest(cards: Bits) -> Bits:
    """A float holds 52 bits exactly, and clearing its fraction leaves the top one."""
    return (cards.astype(np.float64).view(np.int64) & -1 << 52).view(np.float64).astype(np.int64)


def _below(cards: Bits) -> Bits:
    """Every card that one of these beats."""
    cards = cards >> 4
    for ranks in (1, 2, 4, 8):
        cards |= cards >> 4 * ranks
    return cards


def _count(cards: Bits, suit: int = 0) -> Bits:
    """Of one suit. Multiplying adds the 13 ranks together in the place of the aces."""
    return (cards >> suit) * _CLUBS >> 48 & 15


def _count_in_suit(cards: Bits) -> Bits:
    cards = cards | cards >> 2
    return _count((cards | cards >> 1) & _CLUBS)


def _suit_of(card: Bits) -> Bits:
    return _count(card) * _CLUBS
