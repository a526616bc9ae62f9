"""The count of a server's connections, in which those not yet at a table give way."""

from typing import Protocol

from cardgames.net.protocol import Cause, NetError

# Even a full server hears this many at once, to answer a health check or say that it is full.
# A browser fetches the page over six connections, so this lets ten arrive together.
FEWEST_WAITING = 64
_BUSY = (Cause.BUSY, "The server has too many connections. Try later.")
_STOPPING = (Cause.BUSY, "The server is stopping.")


class Caller(Protocol):
    def give_way(self, cause: Cause, reason: str) -> None: ...


class Admissions:
    """A connection waits here from when it is accepted until it is admitted to a table."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._waiting: dict[Caller, None] = {}  # Oldest first.
        self._admitted: set[Caller] = set()
        self._closed = False

    def __len__(self) -> int:
        return len(self._waiting) + len(self._admitted)

    @property
    def is_full(self) -> bool:
        return len(self._admitted) >= self._limit

    def arrive(self, caller: Caller) -> None:
        if self._closed:
            caller.give_way(*_STOPPING)
            return
        self._waiting[caller] = None
        while len(self) > self._limit and len(self._waiting) > FEWEST_WAITING:
            oldest = next(iter(self._waiting))
            del self._waiting[oldest]
            oldest.give_way(*_BUSY)

    def check(self, caller: Caller) -> None:
        """Raise `NetError` unless it could be admitted now."""
        if self.is_full or caller not in self._waiting:
            raise NetError(_BUSY[1], _BUSY[0])

    def admit(self, caller: Caller) -> None:
        del self._waiting[caller]
        self._admitted.add(caller)

    def leave(self, caller: Caller) -> None:
        self._waiting.pop(caller, None)
        self._admitted.discard(caller)

    def close(self) -> None:
        waiting, self._waiting, self._closed = self._waiting, {}, True
        for caller in waiting:
            caller.give_way(*_STOPPING)
