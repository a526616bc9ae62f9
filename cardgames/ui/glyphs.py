"""Stand-ins for the characters that a terminal or a player cannot use."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_STAND_INS = {
    "C": "♣", "D": "♦", "H": "♥", "S": "♠", "J": "♞", "Q": "♛", "K": "♚",
    "|": "▏│▊▎▌▐▉▋▍", "-": "─·", "=": "━", "+": "╭╮╰╯", "x": "╳", "*": "•✓", ".": "…▁▂▃",
    "#": "▒█▇▆", "o": "▄▅", ":": "░", ">": "▸→", "<": "◂←", "^": "↑", "v": "↓",
    " ": "▔▀", "~": "±",
}  # fmt: skip


class Glyphs(LineFilter):
    def __init__(self, swaps: dict[str, str]) -> None:
        super().__init__()
        self._table = str.maketrans(swaps)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._table), style) for text, style, _ in segments]


LETTERS = Glyphs({fancy: plain for plain, all_ in _STAND_INS.items() for fancy in all_})
HOLLOW_RED_SUITS = Glyphs({"♦": "♢", "♥": "♡"})
"""Without colour, red and black differ in shape."""


def can_show_suits(encoding: str) -> bool:
    try:
        "♣♦♥♠╳▏".encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True
