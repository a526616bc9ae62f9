"""A player's own timing of a snap: from the frame that showed a card to the key."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from cardgames.engine.errors import IllegalMove
from cardgames.engine.snap import Kind, SnapRules, SnapView
from cardgames.tables.clock import KEY_REPEAT_SECONDS
from cardgames.tables.snap.view import Update

LET_GO = "A held or hammered key does not count. Let go for a moment, then snap."


class _Frame(NamedTuple):
    card: int
    at: float
    is_match: bool


class Stopwatch:
    def __init__(self) -> None:
        self._shown: deque[_Frame] = deque(maxlen=8)
        self._latest = 0
        self._rules = SnapRules()
        self._held_until: dict[int, float] = {}
        self._answered: dict[int, _Frame] = {}

    def follow(self, updates: Sequence[Update]) -> None:
        for update in updates:
            view, event = update.view, update.event
            self._rules = view.rules
            # After a deal or a pause, whatever is shown next is new.
            if view.paused or (event and event.kind is Kind.DEALT):
                self._shown.clear()
                self._latest = 0
            # A press that answered one match is not held against the next, however soon.
            raced = event and event.kind in (Kind.SNAPPED, Kind.TOO_LATE)
            if event and raced and view.game and not view.game.pile:
                for claim in event.claims:
                    self._held_until.pop(claim.seat, None)

    def saw(self, game: SnapView, at: float) -> bool:
        """Note a frame, and say whether its top card is new."""
        if game.placed == self._latest:
            return False
        self._latest = game.placed
        # A pile of one cannot be snapped, so a key after it still answers the race before.
        if game.pile >= 2:
            under = game.top[-3:-1] if self._rules.sandwiches else game.top[-2:-1]
            is_match = any(card.rank == game.top[-1].rank for card in under)
            self._shown.append(_Frame(game.placed, at, is_match))
        return True

    def press(self, seat: int, key_at: float) -> tuple[int, int]:
        """The card that was on show when the key was read, and for how many ms it had been.

        With none it is card 0, and the table says why that cannot be snapped.
        A key that was already going when a match came is refused; at any other card it is a
        false snap like the rest.
        """
        held = key_at < self._held_until.get(seat, key_at)
        self._held_until[seat] = key_at + KEY_REPEAT_SECONDS
        frame = next((frame for frame in reversed(self._shown) if frame.at <= key_at), None)
        if frame is None:
            return 0, 0
        if held and frame.is_match and self._answered.get(seat) is not frame:
            raise IllegalMove(LET_GO)
        self._answered[seat] = frame
        return frame.card, round((key_at - frame.at) * 1000)
