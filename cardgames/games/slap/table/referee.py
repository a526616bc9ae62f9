"""Who was faster, when claims take different times to arrive."""

from collections.abc import Collection
from dataclasses import replace

from cardgames.games.slap.rules.events import Claim

JITTER_MS = 30
LONGEST_ALLOWANCE_MS = 400
# Long enough for a key that has been read here to reach the table.
_KEY_IN_FLIGHT_MS = 1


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
