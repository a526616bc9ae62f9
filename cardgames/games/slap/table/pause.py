"""Who is keeping a game paused."""

from collections.abc import Collection


class Pause:
    """A pause lasts until those who `asked` for it play on, and those who dropped are back.

    Once it is `stale`, anyone may lift it, and those still away are then not waited for.
    """

    def __init__(self) -> None:
        self.is_on = self.stale = False
        self.asked: set[int] = set()
        self.told: tuple[int, ...] = ()
        """Who may resume, as the table last said."""
        self._excused: set[int] = set()

    def may_resume(self, present: Collection[int]) -> tuple[int, ...]:
        return tuple(sorted(present if self.stale else self.asked))

    def resume(self, seat: int, away: Collection[int]) -> None:
        self.asked.discard(seat)
        if self.stale:
            self.asked.clear()
            self._excused = set(away)

    def note_present(self, present: Collection[int]) -> None:
        self.asked &= set(present)
        self._excused -= set(present)

    def is_due(self, away: Collection[int], racing: bool, snapped: bool) -> bool:
        """No key stops a race under way. A drop does, unless someone has already snapped."""
        dropped = not self._excused.issuperset(away) and not snapped
        return dropped or (bool(self.asked) and (self.is_on or not racing))
