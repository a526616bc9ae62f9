"""A player's own timing of a race: from the frame that showed a card to the key."""

from collections import deque
from typing import NamedTuple

from cardgames.engine.errors import IllegalMove
from cardgames.table.clock import KEY_REPEAT_SECONDS
from cardgames.table.scene import Race

LET_GO = "A held or hammered key does not count. Let go for a moment, then press it."


class _Frame(NamedTuple):
    card: int
    at: float
    winnable: bool


class Stopwatch:
    def __init__(self) -> None:
        self._shown: deque[_Frame] = deque(maxlen=8)
        self._latest = 0
        self._held_until: dict[int, float] = {}
        self._answered: dict[int, _Frame] = {}

    def follow(self, race: Race) -> None:
        """Call this as updates arrive, and `saw` once they are on show."""
        if race.restart:
            self._shown.clear()
            self._latest = 0
        for seat in race.raced:
            self._held_until.pop(seat, None)

    def saw(self, race: Race, at: float) -> bool:
        """Note a frame, and say whether its card is new."""
        if race.card in (0, self._latest):
            return False
        self._latest = race.card
        if race.counts:
            self._shown.append(_Frame(race.card, at, race.winnable))
        return True

    def press(self, seat: int, key_at: float) -> tuple[int, int]:
        """The card that was on show when the key was read, and for how many ms it had been.

        With none it is card 0, and the table says why that is no race. A key that was already
        going when a winnable card came is refused; at any other card it is a mistake like the rest.
        """
        held = key_at < self._held_until.get(seat, key_at)
        self._held_until[seat] = key_at + KEY_REPEAT_SECONDS
        frame = next((frame for frame in reversed(self._shown) if frame.at <= key_at), None)
        if frame is None:
            return 0, 0
        if held and frame.winnable and self._answered.get(seat) is not frame:
            raise IllegalMove(LET_GO)
        self._answered[seat] = frame
        return frame.card, round((key_at - frame.at) * 1000)
