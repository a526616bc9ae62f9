"""Who is holding a game up, and for how much longer they may."""

from collections import defaultdict
from collections.abc import Collection
from math import inf


class Pause:
    """A pause lasts until those who `asked` for it play on, and those who dropped are back.

    Each seat may hold a game up for `allowance` seconds in all. After that anyone may lift its
    pauses, and if it is away it is then not waited for. The `excused` are not waited for either.
    """

    def __init__(self, allowance: float = inf, excused: Collection[int] = ()) -> None:
        self.is_on = False
        self.asked: set[int] = set()
        self._excused = set(excused)
        self._dropped: set[int] = set()
        self._holders: set[int] = set()
        self._left: dict[int, float] = defaultdict(lambda: allowance)
        self._counted_at = 0.0

    @property
    def seconds_protected(self) -> float:
        """Until anyone may lift it."""
        return max((self._left[seat] for seat in self._holders), default=0)

    @property
    def stops_the_timer(self) -> bool:
        return self.is_on and bool(self.seconds_protected or self._dropped)

    def may_resume(self, present: Collection[int]) -> tuple[int, ...]:
        is_open = self.is_on and not self.seconds_protected
        return tuple(sorted(present if is_open else self.asked))

    def resume(self, seat: int | None = None) -> None:
        spent = {holder for holder in self._holders if not self._left[holder]}
        self.asked -= {seat, *spent}
        self._excused |= spent & self._dropped

    def note_present(self, present: Collection[int]) -> None:
        self.asked &= set(present)
        self._excused -= set(present)

    def count_time(self, now: float) -> None:
        for seat in self._holders:
            left = self._left[seat] - (now - self._counted_at)
            self._left[seat] = left if left > 0.001 else 0
        self._counted_at = now

    def settle(self, away: Collection[int], racing: bool, snapped: bool) -> None:
        """No key stops a race under way. A drop does, unless someone has already snapped."""
        self._dropped = set() if snapped else set(away) - self._excused
        self.is_on = bool(self._dropped or (self.asked and (self.is_on or not racing)))
        self._holders = self._dropped | self.asked if self.is_on else set()
