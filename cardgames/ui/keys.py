"""Keys that are not what they seem: modifiers, other alphabets, and floods."""

import unicodedata

from textual import events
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
