"""A command in a real pseudo-terminal, with an emulator reading its screen. Unix only."""

import os
import re
import select
import subprocess
import sys
import time

import pyte

CARDGAMES = [sys.executable, "-m", "cardgames"]
KEYS = {
    "enter": "\r",
    "escape": "\x1b",
    "space": " ",
    "tab": "\t",
    "backspace": "\x7f",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "ctrl+c": "\x03",
}
# pyte does not know the keyboard protocol's requests, and would print them.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][\d;]*[a-z]")
_HALF_A_SEQUENCE = re.compile(rb"\x1b\[?[\d;<>=?]*$")


def _adopt_terminal():
    os.login_tty(0)


class Terminal:
    """`home` is where the app keeps its files. Leaving the `with` block kills the command."""

    def __init__(self, command, size=(80, 24), home=None, env=None):
        import termios

        self.screen = pyte.Screen(*size)
        self.output = bytearray()
        self._emulator = pyte.ByteStream(self.screen)
        self._held = b""
        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, size[::-1])
        environment = dict(os.environ, TERM="xterm-256color", COLORTERM="truecolor", LANG="C.UTF-8")
        for name in ("COLUMNS", "LINES", "NO_COLOR"):
            environment.pop(name, None)
        if home:
            environment["CARDGAMES_HOME"] = str(home)
        self.process = subprocess.Popen(
            command, stdin=slave, env=environment | (env or {}), preexec_fn=_adopt_terminal
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display)

    def press(self, *keys):
        """Type keys by name, or text as it stands."""
        os.write(self.master, "".join(KEYS.get(key, key) for key in keys).encode())

    def resize(self, columns, rows):
        import termios

        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.master, (rows, columns))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def read(self, timeout):
        """Draw whatever comes within `timeout`, and say whether anything did."""
        if not select.select([self.master], [], [], max(0, timeout))[0]:
            return False
        try:
            data = os.read(self.master, 65536)
        except OSError:
            return False
        self.output += data
        data = self._held + data
        half = _HALF_A_SEQUENCE.search(data)
        split = half.start() if half else len(data)
        self._held = data[split:]
        self._emulator.feed(_UNKNOWN_TO_PYTE.sub(b"", data[:split]))
        return bool(data)

    def wait_for(self, pattern, timeout=30):
        deadline = time.monotonic() + timeout
        while not (found := re.search(pattern, self.text)):
            if time.monotonic() > deadline or not self.read(deadline - time.monotonic()):
                raise AssertionError(f"{pattern!r} did not appear on:\n{self.text}")
        return found

    def wait_for_exit(self, timeout=30):
        while self.master is not None and self.read(timeout):
            pass
        return self.process.wait(timeout)
