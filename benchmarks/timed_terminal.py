"""A pseudo-terminal that knows when each thing on its screen arrived."""

import re
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.terminal import Terminal

Size = tuple[int, int]
Sight = str | Callable[[str], object]
"""A pattern, or a test of the screen's text."""

# Over two of Textual's frames, so that its frame limiter does not hold up the next key.
QUIET_SECONDS = 0.04
_PATIENCE_SECONDS = 30


class TimedTerminal(Terminal):
    """Bytes are stamped as they are read and drawn later, so the emulator is never timed."""

    def __init__(self, command: list[str], size: Size, home: str) -> None:
        self.launched_at = time.perf_counter()
        # An installed program has its bytecode cached, whatever this shell prefers.
        super().__init__(command, size, home, env={"PYTHONDONTWRITEBYTECODE": ""})
        self._undrawn: deque[tuple[float, bytes]] = deque()
        self._draw = self._emulator.feed
        self._emulator = SimpleNamespace(feed=self._stamp)

    def _stamp(self, data: bytes) -> None:
        self._undrawn.append((time.perf_counter(), data))

    def listen_until(self, deadline: float) -> None:
        """Take bytes without drawing them."""
        while (left := deadline - time.perf_counter()) > 0:
            self.read(left)

    def arrival(self, sight: Sight, quiet: float = QUIET_SECONDS) -> float:
        """When the bytes came that completed `sight`. Drawing waits for `quiet` seconds' lull."""
        is_seen = re.compile(sight).search if isinstance(sight, str) else sight
        deadline = time.perf_counter() + _PATIENCE_SECONDS
        while True:
            if not self._undrawn:
                self._take_burst(sight, quiet, deadline)
            at, data = self._undrawn.popleft()
            self._draw(data)
            if is_seen(self.text):
                return at

    def _take_burst(self, sight: Sight, quiet: float, deadline: float) -> None:
        # A clock that ticks on the screen sends bytes for ever, so silence alone is no sign.
        if time.perf_counter() > deadline or not self.read(_PATIENCE_SECONDS):
            raise TimeoutError(f"{sight!r} did not appear on:\n{self.text}")
        while self.read(quiet):
            pass

    def catch_up(self) -> None:
        """Draw all that has come, so that none of it is taken for the answer to the next key."""
        while self.read(0):
            pass
        while self._undrawn:
            self._draw(self._undrawn.popleft()[1])

    def strike(self, *keys: str) -> float:
        """Press keys, and return when."""
        self.catch_up()
        at = time.perf_counter()
        self.press(*keys)
        return at


@contextmanager
def launch(command: list[str], size: Size) -> Iterator[TimedTerminal]:
    """With a home of its own, so that nobody's settings or history are read or changed."""
    with tempfile.TemporaryDirectory() as home, TimedTerminal(command, size, home) as terminal:
        yield terminal
