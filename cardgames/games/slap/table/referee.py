"""Who was faster, when claims take different times to arrive."""

from dataclasses import replace

from cardgames.games.slap.rules import SEATS, Claim, rival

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
        self._head_starts = dict(zip(SEATS, (head_start_ms, 0), strict=True))
        self._card, self._shown_at = 0, 0.0

    def start(self, card: int, at: float) -> None:
        """A match has appeared."""
        self._card, self._shown_at = card, at

    def credit(self, seat: int, card: int, ms: int, now: float) -> Claim:
        claim = Claim(seat, card, ms, self._head_starts[seat])
        if not self._online or card != self._card:
            return claim
        elapsed = round((now - self._shown_at) * 1000)
        return replace(claim, ms=max(min(ms, elapsed), elapsed - self._allowance(seat)))

    def hear(self, claim: Claim) -> float | None:
        """Return until when the rival could still win, or None if both have claimed."""
        claim = self.claims.setdefault(claim.seat, claim)
        if len(self.claims) == len(SEATS):
            return None
        other = rival(claim.seat)
        return (
            self._shown_at + (claim.time + self._head_starts[other] + self._allowance(other)) / 1000
        )

    def _allowance(self, seat: int) -> int:
        if not self._online:
            return _KEY_IN_FLIGHT_MS
        return min(self.pings.get(seat, 0) + JITTER_MS, LONGEST_ALLOWANCE_MS)
