"""A server's log, which never makes the game wait for whoever reads it."""

import logging
import os
import threading
import time
from collections import deque
from contextlib import suppress
from typing import TextIO

from cardgames.text.grammar import count

MOST_WAITING_LINES = 10_000
_LAST_WAIT_SECONDS = 2
_RETRY_SECONDS = 0.05


class Log:
    """A thread writes the lines. When too many wait, the oldest are dropped and counted."""

    def __init__(self, stream: TextIO | None, most_waiting: int = MOST_WAITING_LINES) -> None:
        self._stream = stream
        self._waiting: deque[str] = deque(maxlen=most_waiting)
        self._dropped = 0
        self._closed = False
        self._news = threading.Condition()
        self._writer = threading.Thread(target=self._keep_writing, daemon=True)
        self._writer.start()

    def write(self, line: str) -> None:
        with self._news:
            if len(self._waiting) == self._waiting.maxlen:
                self._dropped += 1
            self._waiting.append(_stamped(line))
            self._news.notify()

    def close(self) -> None:
        """Give the reader a moment to take what is left."""
        with self._news:
            self._closed = True
            self._news.notify()
        self._writer.join(_LAST_WAIT_SECONDS)

    def _keep_writing(self) -> None:
        while True:
            with self._news:
                self._news.wait_for(lambda: self._waiting or self._closed)
                lines, dropped, self._dropped = list(self._waiting), self._dropped, 0
                self._waiting.clear()
            if not lines:
                return
            gap = _stamped(f"The log could not take {count(dropped, 'line')}.") if dropped else ""
            if not self._put(gap + "".join(lines)):
                with self._news:
                    self._dropped += dropped + len(lines)

    def _put(self, text: str) -> bool:
        """Past the stream's buffer: Python cannot exit while a stuck thread holds its lock."""
        if self._stream is None:
            return False
        data = text.encode(self._stream.encoding, errors="replace")
        with suppress(OSError), open(self._stream.fileno(), "wb", 0, closefd=False) as file:
            while data:
                if written := file.write(data):
                    data = data[written:]
                else:  # The reader's end is full, and was set not to block.
                    time.sleep(_RETRY_SECONDS)
        return not data


class ErrorHandler(logging.Handler):
    """Sends the libraries' errors to a `Log`, since standard error may be unread too."""

    def __init__(self, log: Log) -> None:
        super().__init__(logging.ERROR)
        self._log = log

    def emit(self, record: logging.LogRecord) -> None:
        self._log.write(self.format(record))


def _stamped(line: str) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M:%S')} {line}{os.linesep}"
