"""A race for the pile: the computers' reactions, and who was faster when claims come late."""

import math
from collections import deque
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count
from statistics import median

from cardgames.engine.chance import Chance

from .entry import SPEEDS
from .rules import Claim, Event, Kind, SlapGame, Step

JITTER_MS = 30
LONGEST_ALLOWANCE_MS = 400
# Long enough for a key that has been read here to reach the table.
_KEY_IN_FLIGHT_MS = 1

RECENT_RACES = 7
_SPREAD = 0.12
_TAIL = 0.15
_FASTEST_MS = 150
_SLOW_MS = 1100
_FALSE_SNAP_CHANCE = 0.02


class Computer:
    """An opponent with a mean reaction, which varies as a person's does unless `exact`."""

    def __init__(self, mean_ms: float, exact: bool = False) -> None:
        self.mean_ms = mean_ms
        self._exact = exact

    def reaction_ms(self, chance: Chance) -> int:
        """A bell curve plus a slow, exponential tail, which together keep the mean."""
        if self._exact:
            return round(self.mean_ms)
        radius = math.sqrt(2 * _exponential(chance))
        bell = radius * math.cos(math.tau * chance.random())
        share = 1 - _TAIL + _SPREAD * bell + _TAIL * _exponential(chance)
        return max(_FASTEST_MS, round(self.mean_ms * share))

    def snaps_falsely(self, chance: Chance) -> bool:
        """Asked on each of its turns. Only a slow player is ever fooled."""
        return not self._exact and self.mean_ms >= _SLOW_MS and chance.random() < _FALSE_SNAP_CHANCE

    def raced(self, own_ms: int, rival_ms: int | None) -> None:
        """A race is over. A rival who has not snapped may yet, and is then told of as `late`."""

    def late(self, own_ms: int, rival_ms: int) -> None:
        """The rival's time in the race that the computer has just won."""


class AdaptiveComputer(Computer):
    """It begins gently. Then its middle reaction is the player's recent one: an even race."""

    # The slow tail puts the mean this far above the median.
    _MEAN_OVER_MEDIAN = 1.025
    # A beaten player who does not snap at all was slower by some such factor.
    _UNSEEN, _SLOWEST_BELIEVED = 1.25, 2
    _RANGE_MS = (200, 6000)

    def __init__(self, recent: Iterable[int] = ()) -> None:
        super().__init__(SPEEDS["relaxed"])
        self._recent: deque[float] = deque(recent, maxlen=RECENT_RACES)
        self._follow()

    def raced(self, own_ms: int, rival_ms: int | None) -> None:
        self._recent.append(own_ms * self._UNSEEN if rival_ms is None else rival_ms)
        self._follow()

    def late(self, own_ms: int, rival_ms: int) -> None:
        if self._recent:
            self._recent[-1] = min(rival_ms, own_ms * self._SLOWEST_BELIEVED)
            self._follow()

    def _follow(self) -> None:
        if self._recent:
            fastest, slowest = self._RANGE_MS
            self.mean_ms = max(fastest, min(median(self._recent) * self._MEAN_OVER_MEDIAN, slowest))


def _exponential(chance: Chance) -> float:
    return -math.log(1 - chance.random())


class Opponents(dict[int, Computer]):
    """By seat. Each has a reaction of its own."""

    _awaited_ms: int | None = None
    """The winning time of a race in which no person has been heard yet."""

    def claims(self, game: SlapGame, chance: Chance) -> list[Claim]:
        """No two are alike, or exact computers would tie for ever. They take turns to give way."""
        times = {seat: computer.reaction_ms(chance) for seat, computer in self.items()}
        card, contenders, claims = game.placed, game.contenders, dict[int, Claim]()
        for seat in sorted(self, key=lambda s: (s not in contenders, (s + card) % len(self))):
            ms = next(ms for ms in count(times[seat]) if ms not in claims)
            claims[ms] = Claim(seat, card, ms)
        return list(claims.values())

    def blunder(self, game: SlapGame, chance: Chance) -> Claim | None:
        """The false snap that a computer makes now and then, before it places its card."""
        seat = game.turn
        if seat is None or seat not in self or game.place_refusal(seat):
            return None
        if not game.rules.can_be_snapped(game.pile.top_at(game.placed)):
            return None
        if game.is_barred(seat, game.placed) or not self[seat].snaps_falsely(chance):
            return None
        return Claim(seat, game.placed, self[seat].reaction_ms(chance))

    def learn(self, event: Event, contenders: Collection[int]) -> None:
        """From the fastest person, in a race that both a person and a computer could win."""
        own = [claim.ms for claim in event.claims if claim.seat in self]
        theirs = [claim.ms for claim in event.claims if claim.seat not in self]
        if event.kind in (Kind.SNAPPED, Kind.TIED):
            self._awaited_ms = None
            if own and any(seat not in self for seat in contenders):
                self._awaited_ms = None if theirs else min(own)
                for computer in self.values():
                    computer.raced(min(own), min(theirs, default=None))
        elif event.kind is Kind.TOO_LATE and theirs and self._awaited_ms is not None:
            for computer in self.values():
                computer.late(self._awaited_ms, theirs[0])
            self._awaited_ms = None

    def play_on(self, game: SlapGame, chance: Chance, at: int, most_cards: int) -> list[Step]:
        """Play with no waiting until the deal is over. Return the steps of the last move."""
        steps: list[Step] = []
        end = game.placed + most_cards
        while game.turn and (game.placed < end or game.racing):
            if game.racing:
                claims = self.claims(game, chance)
                steps = game.snap([c for c in claims if c.seat in game.contenders], at)
            else:
                steps = game.collect(at) if game.needs_collect else game.place(game.turn, at)
        return steps


def is_fair(ping_ms: int) -> bool:
    return ping_ms + JITTER_MS <= LONGEST_ALLOWANCE_MS


class Referee:
    """Each player times their own reaction. Online, no more lag is credited than was measured.

    Seat 1 has the `head_start_ms`.
    """

    def __init__(self, online: bool, head_start_ms: int) -> None:
        self.pings: dict[int, int] = {}
        self.claims: dict[int, Claim] = {}
        self._online = online
        self._head_starts = {1: head_start_ms}
        self._card, self._shown_at = 0, 0.0

    def start(self, card: int, at: float) -> None:
        """A match has appeared."""
        self._card, self._shown_at = card, at

    def credit(self, seat: int, card: int, ms: int, now: float) -> Claim:
        claim = Claim(seat, card, ms, self._head_starts.get(seat, 0))
        if not self._online or card != self._card:
            return claim
        elapsed = round((now - self._shown_at) * 1000)
        return replace(claim, ms=max(min(ms, elapsed), elapsed - self._allowance(seat)))

    def hear(self, claim: Claim) -> None:
        self.claims.setdefault(claim.seat, claim)

    def claims_of(self, contenders: Collection[int]) -> list[Claim]:
        return [claim for claim in self.claims.values() if claim.seat in contenders]

    def last_chance(self, contenders: Collection[int], computers: Collection[int]) -> float | None:
        """Until when the result is open, or None if it is sure. Someone must have claimed.

        A computer's claim is written down in advance, so it wins no sooner than it is made.
        """
        claims = self.claims_of(contenders)
        best = min(claim.time for claim in claims)
        waits = [
            best + self._head_starts.get(seat, 0) + self._allowance(seat)
            for seat in contenders
            if seat not in self.claims
        ]
        if not waits and all(seat in computers for seat in contenders):
            waits = [best]
        return self._shown_at + max(waits) / 1000 if waits else None

    def _allowance(self, seat: int) -> int:
        if not self._online:
            return _KEY_IN_FLIGHT_MS
        return min(self.pings.get(seat, 0) + JITTER_MS, LONGEST_ALLOWANCE_MS)
