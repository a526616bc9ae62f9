"""From the bytes that a terminal sends to Textual's keys, less any that are not what they seem."""

import os
import re
import select
import sys
import time
import unicodedata
from codecs import getincrementaldecoder
from collections.abc import Iterable

from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.keys import Keys
from textual.message import Message

NOT_UTF8 = "The terminal sent something that is not UTF-8, so it was ignored."
WRONG_LAYOUT = "The keys are Latin letters. Switch your keyboard layout to use them."
TOO_MANY_KEYS = "Too many keys came at once, so they were ignored."

_MODIFIERS = {
    *(f"{name}_lock" for name in ("caps", "num", "scroll")),
    *(f"iso_level{level}_shift" for level in (3, 5)),
    *(
        f"{side}_{name}"
        for side in ("left", "right")
        for name in ("shift", "control", "alt", "super", "hyper", "meta")
    ),
}
_FIRST_GREEK = "\u0370"
_BURST = 300  # More than a text box holds, since some terminals paste by typing.
_KEYS_A_SECOND = 1000
# Its three bytes are numbers, not text. Textual has no use for it.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
# In the kitty protocol: the key, the same with Shift, and the key in that place on a US keyboard.
_WITH_ALTERNATES = re.compile(
    r"\x1b\[(?P<own>\d+):\d*(?::(?P<base>\d+))?(?P<modifiers>;\d*)?(?P<text>;[\d:]*)?u"
)
_GREEK_Q = (";", "q")


def is_modifier(event: events.Key) -> bool:
    return event.key.rpartition("+")[2] in _MODIFIERS


def is_non_latin_letter(key: str) -> bool:
    return len(key) == 1 and key >= _FIRST_GREEK and unicodedata.category(key)[0] in "LM"


class Flooded(Message):
    """Keys are being dropped."""


class FloodGate:
    """Shuts on more keys than anyone could type, and opens 0.3 s after the last of them."""

    def __init__(self) -> None:
        self._level = self._at = 0.0

    def is_shut(self, now: float) -> bool:
        return self._level_at(now) > _BURST

    def admit(self, messages: list[Message], now: float) -> list[Message]:
        """Messages that were read together are judged together, so no part of a flood acts."""
        others = [message for message in messages if not isinstance(message, events.Key)]
        was_shut = self.is_shut(now)
        self.count(len(messages) - len(others), now)
        if not self.is_shut(now):
            return messages
        return others if was_shut else [*others, Flooded()]

    def count(self, keys: int, now: float) -> None:
        self._level, self._at = min(self._level_at(now) + keys, 2 * _BURST), now

    def _level_at(self, now: float) -> float:
        return max(0.0, self._level - (now - self._at) * _KEYS_A_SECOND)


class KeyReader:
    def __init__(self) -> None:
        self._decoder = getincrementaldecoder("utf-8")(errors="replace")
        self._parser = _Parser()
        self._gate = FloodGate()

    def feed(self, data: bytes, now: float) -> list[Message]:
        text = self._decoder.decode(_OLD_MOUSE_REPORT.sub(b"", data))
        if not text:  # The parser would take that for the end of input.
            return []
        if self._gate.is_shut(now) and "\x1b" not in text:  # Not worth parsing.
            self._gate.count(len(text), now)
            return []
        return self._gate.admit(list(self._parser.feed(text)), now)

    def overdue(self) -> Iterable[Message]:
        """An Esc that turned out not to start a sequence."""
        return self._parser.tick()


class _Parser(XTermParser):
    """Textual's own raises on alternate keys, and on a number that is no character."""

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        try:
            if report := _WITH_ALTERNATES.fullmatch(sequence):
                return self._keys_in(report)
            return list(super()._sequence_to_key_events(sequence, alt))
        except (ValueError, OverflowError):
            return [events.Key(Keys.Ignore, sequence)]

    def _keys_in(self, report: re.Match[str]) -> list[events.Key]:
        """A letter of another alphabet is named by its place, and still types itself."""
        own, base, modifiers, text = report.groups(default="")
        typed = list(super()._sequence_to_key_events(f"\x1b[{own}{modifiers}{text}u"))
        letter = chr(int(own))
        if not (base and (is_non_latin_letter(letter) or (letter, chr(int(base))) == _GREEK_Q)):
            return typed
        (placed,) = super()._sequence_to_key_events(f"\x1b[{base}{modifiers}u")
        return [events.Key(placed.key, key.character) for key in typed]


if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver

    class TerminalDriver(WindowsDriver):
        """The console gives text, not bytes, so only floods need care."""

        def start_application_mode(self) -> None:
            self._gate = FloodGate()
            super().start_application_mode()

        def process_message(self, message: Message) -> None:
            for admitted in self._gate.admit([message], time.perf_counter()):
                super().process_message(admitted)

else:
    from textual.drivers.linux_driver import LinuxDriver

    _ALSO_REPORT_ALTERNATE_KEYS = "\x1b[=4;2u"
    _WRITER_SECONDS = 0.0002

    class TerminalDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            super().start_application_mode()  # type: ignore[no-untyped-call]
            if not constants.DISABLE_KITTY_KEY:
                self.write(_ALSO_REPORT_ALTERNATE_KEYS)

        def flush(self) -> None:
            """Stand aside for the thread that writes, or a frame waits for the work after it."""
            time.sleep(_WRITER_SECONDS)

        def run_input_thread(self) -> None:
            reader = KeyReader()
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.1)[0]:
                    for message in reader.feed(os.read(self.fileno, 4096), time.monotonic()):
                        self.process_message(message)
                for message in reader.overdue():
                    self.process_message(message)
