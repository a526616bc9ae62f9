"""The clock of the tables that the app runs itself."""

from collections.abc import Callable

from textual.app import App

from cardgames.table.clock import Clock, Timer


class QueuedClock(Clock):
    """Timers that join the app's queue, behind every key that has been read."""

    def __init__(self, app: App[None]) -> None:
        self._app = app

    def call_later(self, delay: float, callback: Callable[[], None]) -> Timer:
        call = _QueuedCall(callback)
        call.timer = super().call_later(delay, lambda: call.join(self._app))
        return call


class _QueuedCall:
    """Unlike the timer under it, this can be cancelled while it waits in the queue."""

    timer: Timer

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback: Callable[[], None] | None = callback

    def cancel(self) -> None:
        self.timer.cancel()
        self._callback = None

    def join(self, app: App[None]) -> None:
        app.call_later(lambda: self._callback and self._callback())
