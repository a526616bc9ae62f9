"""A grid of characters that a widget draws on, each cell with the name of its ink."""

import re
import textwrap
import unicodedata
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size, split_graphemes
from textual.geometry import Region

Row = tuple[list[str], list[str]]
_JOINER = "\u200d"
# Variation selectors and the keycap. Terminals disagree on how wide they make a character.
_EMOJI_STYLING = re.compile("[\ufe00-\ufe0f\u20e3]")


@lru_cache(maxsize=512)
def fit(text: str, width: int) -> str:
    """Cut `text` to `width` cells, with an ellipsis if it was longer."""
    if text.isascii() and len(text) <= width:
        return text
    text = _measurable(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def wrap(text: str, width: int, indent: str = "") -> list[str]:
    """Lines of at most `width` cells. All but the first have the `indent`."""
    width = max(width, len(indent) + 2)
    lines = textwrap.wrap(_EMOJI_STYLING.sub("", text), width, subsequent_indent=indent)
    return [part for line in lines for part in chop_cells(line, width)]


class Canvas:
    """Anything drawn outside it is clipped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.region = Region(0, 0, width, height)
        self.rows: list[Row] = [([" "] * width, [""] * width) for _ in range(height)]
        self._hotspots: list[tuple[Region, str]] = []

    def write(self, x: int, y: int, text: str, ink: str = "") -> int:
        """Return the column after the text."""
        cells = _cells(text)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            characters, inks = self.rows[y]
            characters[start:end] = cells[start - x : end - x]
            inks[start:end] = [ink] * (end - start)
        return x + len(cells)

    def centre(self, y: int, text: str, ink: str = "", within: Region | None = None) -> None:
        area = within or self.region
        x = area.x + max(0, area.width - len(_cells(text))) // 2
        self.write(x, y, fit(text, area.right - x), ink)

    def centre_parts(
        self, y: int, parts: list[tuple[str, str]], within: Region | None = None
    ) -> None:
        """Centre runs of text in different inks, as one line."""
        area = within or self.region
        x = area.x + max(0, area.width - sum(len(_cells(text)) for text, _ in parts)) // 2
        for text, ink in parts:
            x = self.write(x, y, fit(text, area.right - x), ink)

    def fill(self, area: Region, character: str, ink: str) -> None:
        x, y, width, height = area
        if x < 0 or y < 0 or x + width > self.width or width < 0 or height < 0:
            x, y, width, height = area.intersection(self.region)
        new_characters, new_inks = [character] * width, [ink] * width
        for characters, inks in self.rows[y : y + height]:
            characters[x : x + width], inks[x : x + width] = new_characters, new_inks

    def frame(self, area: Region, ink: str) -> None:
        line = "─" * (area.width - 2)
        self.write(area.x, area.y, f"╭{line}╮", ink)
        self.write(area.x, area.bottom - 1, f"╰{line}╯", ink)
        for x in (area.x, area.right - 1):
            self.fill(Region(x, area.y + 1, 1, area.height - 2), "│", ink)

    def hotspot(self, area: Region, key: str) -> None:
        """A click in `area` presses `key`."""
        self._hotspots.append((area, key))

    def key_at(self, x: int, y: int) -> str | None:
        return next((key for area, key in self._hotspots if area.contains(x, y)), None)


@lru_cache(maxsize=512)
def _cells(text: str) -> list[str]:
    """A wide character is followed by an empty cell; an accent shares its letter's cell."""
    if text.isascii():
        return list(text)
    text, cells = _measurable(text), []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], ""][:width]
    return cells


def _measurable(text: str) -> str:
    """Simplify `text` so that Rich and a terminal agree on its width.

    Rich gives no width to whatever follows a joiner, but terminals fuse only wide emoji.
    Elsewhere the joiner is doubled, so that what Rich passes over is the second one.
    """
    text = _EMOJI_STYLING.sub("", text)

    def joiners(found: re.Match[str]) -> str:
        sides = text[found.start() - 1] + text[found.end() : found.end() + 1]
        fused = len(sides) == 2 and all(unicodedata.category(c) in ("So", "Sk") for c in sides)
        return _JOINER if fused and cell_len(sides[0]) == 2 else 2 * _JOINER

    return re.sub(f"{_JOINER}+", joiners, text) if _JOINER in text else text
