"""A player's own timing of a snap: from the frame that showed a card to the key."""

from collections import deque
from collections.abc import Sequence

from cardgames.engine.snap import Kind, SnapView
from cardgames.tables.snap.view import Update


class Stopwatch:
    def __init__(self) -> None:
        self._shown: deque[tuple[int, float]] = deque(maxlen=8)
        self._latest = 0

    def follow(self, updates: Sequence[Update]) -> None:
        """After a deal or a pause, whatever is shown next is new."""
        if any(u.view.paused or (u.event and u.event.kind is Kind.DEALT) for u in updates):
            self._shown.clear()
            self._latest = 0

    def saw(self, game: SnapView, at: float) -> bool:
        """Note a frame, and say whether its top card is new."""
        if game.placed == self._latest:
            return False
        self._latest = game.placed
        # A pile of one cannot be snapped, so a key after it still answers the race before.
        if game.pile >= 2:
            self._shown.append((game.placed, at))
        return True

    def read(self, key_at: float) -> tuple[int, int]:
        """The card that was on show when the key was read, and for how many ms it had been.

        With none it is card 0, and the table says why that cannot be snapped.
        """
        for card, shown_at in reversed(self._shown):
            if shown_at <= key_at:
                return card, round((key_at - shown_at) * 1000)
        return 0, 0
