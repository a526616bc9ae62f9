"""From the bytes that a terminal sends to Textual's messages."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser
from textual.keys import Keys
from textual.message import Message

from cardgames.ui.keys import FloodGate, is_non_latin_letter

# Its three bytes are numbers, not text. Textual has no use for it.
_OLD_MOUSE_REPORT = re.compile(rb"\x1b\[M...", re.DOTALL)
# In the kitty protocol: the key, the same with Shift, and the key in that place on a US keyboard.
_WITH_ALTERNATES = re.compile(
    r"\x1b\[(?P<own>\d+):\d*(?::(?P<base>\d+))?(?P<modifiers>;\d*)?(?P<text>;[\d:]*)?u"
)
_GREEK_Q = (";", "q")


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
