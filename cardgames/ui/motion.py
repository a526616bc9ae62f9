"""Short animations. They only redraw: no table, key or race waits for one."""

from collections.abc import Callable
from functools import partial

from textual.geometry import Offset

from cardgames.table.clock import Alarm, Clock

_FRAME_SECONDS = 0.035


class Flight:
    """Something on its way across the felt, for `frames` frames."""

    def __init__(self, frames: int, redraw: Callable[[], None]) -> None:
        self._frames, self._redraw = frames, redraw
        self._frame = 0
        self._alarm: Alarm | None = None

    @property
    def in_the_air(self) -> bool:
        return self._frame > 0

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return self._frame / (self._frames + 1)

    def start(self, clock: Clock) -> None:
        self.land()
        self._frame, self._alarm = 1, Alarm(clock)
        self._alarm.set(_FRAME_SECONDS, partial(self._step, clock, clock.now()))

    def land(self) -> None:
        self._frame = 0
        if self._alarm:
            self._alarm.cancel()

    def between(self, start: Offset, end: Offset, behind: int = 0) -> Offset:
        """Where it is, or was some frames `behind`."""
        return start.blend(end, max(0, self._frame - behind) / (self._frames + 1))

    def _step(self, clock: Clock, began: float) -> None:
        """A busy machine skips frames, so that the flight takes no longer."""
        frame = max(self._frame, int((clock.now() - began) / _FRAME_SECONDS)) + 1
        self._frame = frame if frame <= self._frames else 0
        if self._frame and self._alarm:
            self._alarm.set(_FRAME_SECONDS, partial(self._step, clock, began))
        self._redraw()
