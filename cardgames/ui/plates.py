"""A seat's name plate, in the colour that the seat has on the page."""

from rich.cells import cell_len

from cardgames.table.names import LONE_COMPUTER
from cardgames.ui.canvas import Canvas, fit, padded

PLATE_WIDTH = 22
"""It holds the longest name beside a score."""
_COLOURS = 6
_COMPUTER = " (cpu)"


def seat_ink(seat: int) -> str:
    return f"seat-{(seat - 1) % _COLOURS + 1}"


def marked(name: str, is_computer: bool) -> str:
    """A computer that has a name of its own is not to be taken for a person."""
    return name + _COMPUTER if is_computer and name != LONE_COMPUTER else name


def draw_plate(
    canvas: Canvas,
    x: int,
    y: int,
    seat: int,
    name: str,
    score: str = "",
    *,
    width: int = PLATE_WIDTH,
    to_move: bool = False,
) -> None:
    """A long name is cut at its end, and never the score. The turn's arrows go outside `width`."""
    score = fit(f" {score}" if score else "", width - 2)
    canvas.write(x, y, f" {padded(name, width - 2 - cell_len(score))}{score} ", seat_ink(seat))
    if to_move:
        canvas.write(x - 1, y, "▶", "bright")
        canvas.write(x + width, y, "◀", "bright")
