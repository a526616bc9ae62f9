"""A clock that moves only when a test moves it."""

from cardgames.table.clock import Clock


class _Timer:
    def __init__(self, due, callback, pending):
        self.due, self.callback, self._pending = due, callback, pending

    def cancel(self):
        if self in self._pending:
            self._pending.remove(self)


class ManualClock(Clock):
    def __init__(self):
        self.time = 0.0
        self.pending = []

    def now(self):
        return self.time

    def call_later(self, delay, callback):
        self.pending.append(_Timer(self.time + delay, callback, self.pending))
        return self.pending[-1]

    def think(self, work, then):
        return self.call_later(0, lambda: then(work()))

    def ring_next(self, until=float("inf")):
        """Run the next timer that is due by `until`, and say whether there was one."""
        timer = min(self.pending, key=lambda timer: timer.due, default=None)
        if timer is None or timer.due > until + 1e-9:
            return False
        timer.cancel()
        self.time = max(self.time, timer.due)
        timer.callback()
        return True

    def advance(self, seconds):
        until = self.time + seconds
        while self.ring_next(until):
            pass
        self.time = until
