"""Time, as a table sees it."""

import math
import sys
import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

T = TypeVar("T")

DEFAULT_DELAY_MS = 800
LONGEST_DELAY_MS = 10_000
GUESS_MS = 100
"""A reaction under this wins its race, but is never a record."""
KEY_REPEAT_SECONDS = 0.7
"""Longer than a keyboard waits before it starts to repeat a held key."""


class Timer(Protocol):
    def cancel(self) -> object: ...


class Clock:
    """Seconds, and timers on the running event loop. Tests substitute their own."""

    # The one that Textual stamps keys with, so that the two can be compared.
    now = staticmethod(time.perf_counter if sys.platform == "win32" else time.monotonic)

    def call_later(self, delay: float, callback: Callable[[], None]) -> Timer:
        import asyncio  # It is slow to load, and most commands set no timer.

        return asyncio.get_running_loop().call_later(delay, callback)

    def think(self, work: Callable[[], T], then: Callable[[T], None]) -> Timer:
        """Do slow `work` in a thread, and `then` act on its result, as a timer would.

        Work that is cancelled before a thread is free for it is never begun.
        """
        import asyncio

        def finish(thought: "asyncio.Future[T]") -> None:
            if not thought.cancelled():
                self.call_later(0, lambda: then(thought.result()))

        thought = asyncio.get_running_loop().run_in_executor(_thinkers(), work)
        thought.add_done_callback(finish)
        return thought


@cache
def _thinkers() -> "Executor":
    """Not the loop's own threads, for which saving and dialling would then have to wait."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(thread_name_prefix="thinker")


class Alarm:
    """At most one pending call: setting it again cancels the one before. It is never early."""

    __slots__ = ("_callback", "_clock", "_due", "_timer")

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._timer: Timer | None = None
        self._callback: Callable[[], None] | None = None
        self._due = 0.0

    @property
    def is_set(self) -> bool:
        return self._callback is not None

    @property
    def remaining(self) -> float:
        return max(0.0, self._due - self._clock.now())

    @property
    def seconds_left(self) -> int | None:
        """As a countdown shows them, or None if it is not set."""
        return math.ceil(self.remaining - 0.01) if self._callback else None

    def set(self, delay: float, callback: Callable[[], None]) -> None:
        due = self._clock.now() + delay
        if self._callback or due < self._due:
            self.cancel()
        self._due, self._callback = due, callback
        self._timer = self._timer or self._clock.call_later(max(0.0, delay), self._ring)

    def silence(self) -> None:
        """Like `cancel`, but a later `set` reuses its timer. A busy server makes far fewer so."""
        self._callback = None

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._callback = None

    def _ring(self) -> None:
        # The timer may have been reused, or the event loop's clock be coarser than this one.
        if self._callback and (early := self.remaining):
            self._timer = self._clock.call_later(early, self._ring)
            return
        callback, self._callback, self._timer = self._callback, None, None
        if callback:
            callback()


class TurnTimer:
    """It counts a turn down only while it is told to run, and goes on from where it stopped."""

    __slots__ = ("_alarm", "_left", "_seconds", "_time_up")

    def __init__(self, clock: Clock, seconds: int) -> None:
        self._alarm, self._seconds = Alarm(clock), seconds
        self._left = 0.0
        self._time_up: Callable[[], None] | None = None

    @property
    def is_begun(self) -> bool:
        return self._time_up is not None

    @property
    def seconds_left(self) -> int | None:
        """None unless it is running."""
        return self._alarm.seconds_left

    def begin(self, time_up: Callable[[], None]) -> None:
        """A whole turn, not yet running. With no seconds for a turn, nothing begins."""
        self._alarm.silence()
        self._left, self._time_up = self._seconds, time_up if self._seconds else None

    def run(self, wanted: bool) -> bool:
        """Return whether it started or stopped."""
        if self._time_up is None or wanted == self._alarm.is_set:
            return False
        if wanted:
            self._alarm.set(self._left, self._ring)
        else:
            self._left = self._alarm.remaining
            self._alarm.silence()
        return True

    def end(self) -> bool:
        """Return whether it was running."""
        was_running, self._time_up = self._alarm.is_set, None
        self._alarm.silence()
        return was_running

    def close(self) -> None:
        self._time_up = None
        self._alarm.cancel()

    def _ring(self) -> None:
        time_up, self._time_up = self._time_up, None
        if time_up:
            time_up()
