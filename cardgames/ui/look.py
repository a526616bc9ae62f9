"""Stylesheets and themes, and stand-ins for the characters that a terminal cannot show."""

import tomllib
from importlib.util import find_spec
from pathlib import Path

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

# Textual wants real paths, and importlib.resources would add its imports to every start.
_INSTALLED = find_spec("cardgames.styles")
_IN_A_CLONE = Path(__file__).parents[2] / "styles"
_STYLES = Path(_INSTALLED.origin).parent if _INSTALLED and _INSTALLED.origin else _IN_A_CLONE


def stylesheet(name: str) -> Path:
    return _STYLES / f"{name}.tcss"


def themes() -> list[Theme]:
    tables = tomllib.loads((_STYLES / "themes.toml").read_text(encoding="utf-8"))
    return [Theme(name, **table) for name, table in tables.items()]


_STAND_INS = {
    "C": "♣", "D": "♦", "H": "♥", "S": "♠", "J": "♞", "Q": "♛", "K": "♚",
    "|": "▏│▊▎▌▐▉▋▍", "-": "─·", "=": "━", "+": "╭╮╰╯", "x": "╳", "*": "•✓★", ".": "…▁▂▃",
    "#": "▒█▇▆", "o": "▅", ":": "░", ">": "▸▶→", "<": "◂◀←", "^": "↑▲", "v": "↓▼",
    " ": "▔▀▄", "~": "±",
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
