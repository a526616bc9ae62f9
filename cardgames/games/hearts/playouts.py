"""Thousands of hands of Hearts played in lockstep. Seats count from 0 here."""

from copy import copy
from typing import Self

import numpy as np

from . import policy, rules
from .policy import COUNT, HEARTS, JACK, QUEEN, WHOLE_SUIT, Numbers, Policy, Turn, bit

_HEARTS = WHOLE_SUIT << 16 * HEARTS
_POINTS = _HEARTS | 1 << QUEEN
_SEATS = np.arange(len(rules.SEATS), dtype=np.int16)[:, None]


class Playouts:
    """From the deal on. `hands`, `points`, `jacks` and `is_shooting` are by seat and play-out."""

    def __init__(self, house: rules.Rules, hands: Numbers, player: Policy) -> None:
        self.house, self.hands, self.player = house, hands.copy(), player
        self.left, self.place = 13, 0
        self.points, self.jacks, self._voids = np.zeros((3, *hands.shape), np.int16)
        self.is_shooting = np.zeros(hands.shape, bool)
        self._rows = np.arange(hands.shape[1])
        self._live = np.bitwise_or.reduce(hands)  # The cards not yet played.
        self._trick = np.zeros_like(self._live)
        self._best = self._taker = self._so_far = self._hoarder = np.zeros_like(self.points[0])
        self._leader = (hands & policy.bits([rules.FIRST_LEAD])).argmax(axis=0).astype(np.int16)
        for seat in range(len(_SEATS)):
            self._aim(seat, self._rows)

    def only(self, rows: Numbers) -> Self:
        """A copy with these play-outs, which may repeat."""
        chosen = copy(self)
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                setattr(chosen, name, value.take(rows, axis=-1))
        chosen._rows = np.arange(len(rows))
        return chosen

    def passes(self) -> Numbers:
        """The three cards that each seat would pass."""
        passes, nothing = np.zeros_like(self.hands), np.zeros_like(self._best)
        for seat in [*range(len(_SEATS))] * rules.PASSED_CARDS:
            kept, out = self.hands[seat] ^ passes[seat], self._live ^ self.hands[seat]
            known = kept, kept, out, self._prizes(), self.is_shooting[seat], *[nothing] * 4
            passes[seat] |= bit(self.player.card(Turn(policy.PASS, 13, *known), self._at(seat)))
        return passes

    def exchanged(self, passes: Numbers, places: int) -> Self:
        return type(self)(self.house, self.hands ^ passes | np.roll(passes, places, 0), self.player)

    def finish(self) -> Self:
        while self.left:
            self.play(self._choose())
        return self

    def scores(self) -> Numbers:
        shot = (self.points == rules.ALL_POINTS).any(axis=0)
        moon = rules.ALL_POINTS * (self.house.moon == "add") - self.points
        return np.where(shot, moon, self.points) + rules.JACK_POINTS * self.jacks

    def _at(self, seat: Numbers | int) -> Numbers:
        """Where that seat of each play-out is, in an array by seat that has been flattened."""
        return len(self._rows) * np.asarray(seat, np.intp) + self._rows

    def _prizes(self) -> Numbers:
        return self._live & (1 << QUEEN | self.house.jack << JACK)

    def _aim(self, seat: Numbers | int, rows: Numbers) -> None:
        at = self._at(seat)[rows]
        hand = self.hands.take(at)
        places = policy.aim_features(hand, self._live[rows] ^ hand, self.left, self._so_far[rows])
        self.is_shooting.put(at, self.player.shoots(places, at))

    def _choose(self) -> Numbers:
        at = self._at(self._leader + self.place & 3)
        if self.left == 1 or (self.left, self.place) == (13, 0):  # It is the lowest in the hand.
            return (np.frexp(policy.lowest(self.hands.take(at)))[1] - 1).astype(np.int16)
        turn = self.turn()
        if not self.place:
            return self.player.card(turn, at)
        cards, follows = np.empty_like(self._best), turn.hand >> (turn.best & 48) & WHOLE_SUIT != 0
        for mode, flags in ((turn.mode, follows), (policy.DISCARD, ~follows)):
            rows = np.flatnonzero(flags)
            some = Turn(mode, self.left, *(each[rows] for each in turn[2:]))
            cards[rows] = self.player.card(some, at[rows])
        return cards

    def turn(self) -> Turn:
        """As if the seat to move can follow suit."""
        seat, trick = self._leader + self.place & 3, self._trick
        at, voids = self._at(seat), np.zeros_like(seat)
        hand, aim = self.hands.take(at), self.is_shooting.take(at)
        for later in range(self.place + 1, len(_SEATS)):
            voids |= self._voids.take(self._at(self._leader + later & 3))
        breakers = _POINTS if self.house.queen_breaks else _HEARTS
        is_first, is_unbroken = self.left == 13, self._live & breakers == breakers
        legal = hand & ~(_POINTS * is_first if self.place else _HEARTS * is_unbroken)
        stake = (trick & _HEARTS != 0) | (trick >> JACK & self.house.jack) * 3
        stake = np.where(trick >> QUEEN & 1, 2, stake | 4 * is_first).astype(np.int16)
        mode = (policy.LEAD, policy.FOLLOW, policy.FOLLOW, policy.LAST)[self.place]
        cards = hand, legal | hand * (legal == 0), self._live ^ hand, self._prizes()
        return Turn(mode, self.left, *cards, aim, self._best, voids, stake, self._moon(seat))

    def _moon(self, seat: Numbers) -> Numbers:
        """Nobody can shoot it (0), anybody (1), or this seat (2). Or another can, which is beaten
        in this trick (3), still to play (4) or taking it (5): and 3 more if it has many hearts.
        """
        hoarder, is_taking = self._hoarder, (self._hoarder == self._taker) & (self.place > 0)
        other = np.int16(3) + (hoarder - self._leader & 3 > self.place) + np.int16(2) * is_taking
        other += np.int16(3) * (self._so_far % 13 > 3)
        role = np.where(hoarder == seat, np.int16(2), other) * (hoarder >= 0)
        return np.where(self._so_far == 0, np.int16(1), role)

    def play(self, card: Numbers) -> None:
        seat, played = self._leader + self.place & 3, bit(card)
        self.hands.ravel()[self._at(seat)] ^= played
        self._live, self._trick = self._live ^ played, self._trick | played
        if self.place:
            follows = card >> 4 == self._best >> 4
            self._voids.ravel()[self._at(seat)] |= ~follows << (self._best >> 4)
            beats = follows & (card > self._best)
            self._taker = self._taker + (seat - self._taker) * beats
            self._best = self._best + (card - self._best) * beats
        else:
            self._best, self._taker = card, seat
        self.place += 1
        if self.place == len(_SEATS):
            self._gather()

    def _gather(self) -> None:
        trick, takes = self._trick, self._taker == _SEATS
        taken = COUNT.take(trick >> 16 * HEARTS) + 13 * (trick >> QUEEN & 1).astype(np.int16)
        self.points += takes * taken
        self.jacks += takes * (trick >> JACK & self.house.jack).astype(np.int16)
        self._so_far = self._so_far + taken
        may_shoot = self.points == self._so_far
        self._hoarder = (may_shoot * (_SEATS + 1)).max(axis=0) - 1
        self.is_shooting &= may_shoot
        self._leader, self._trick = self._taker, np.zeros_like(trick)
        self.left, self.place = self.left - 1, 0
        if self.left > 1:  # Whoever wins the lead thinks again.
            self._aim(self._leader, np.flatnonzero((may_shoot & takes).any(axis=0)))
