"""Lines of text, of which the room's pages are made."""

from collections.abc import Sequence

from rich.cells import cell_len
from textual.geometry import Region

from cardgames.table.names import LONGEST_NAME
from cardgames.ui.canvas import Canvas, fit, wrap

Line = tuple[str, str]
"""Text, and its ink."""

GAP: Line = ("", "")
NAME_WIDTH = LONGEST_NAME + 1


def write_lines(canvas: Canvas, area: Region, lines: Sequence[Line]) -> None:
    for y, (text, ink) in zip(area.line_range, lines, strict=False):
        canvas.write(area.x, y, fit(text, area.width), ink)


def padded(text: str, width: int) -> str:
    text = fit(text, width)
    return text + " " * (width - cell_len(text))


def wrapped(text: str, width: int, ink: str = "") -> list[Line]:
    return [(line, ink) for line in wrap(text, width)]
