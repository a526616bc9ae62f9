"""A plan's two charts: the edge at each count, and the fan of likely bankrolls."""

from collections.abc import Callable, Mapping
from itertools import groupby

from textual.geometry import Region

from cardgames.ui.canvas import Canvas
from cardgames.ui.charts import draw_columns

_ROUND_STEPS = [
    n * 10**power // 10 for power in range(18) for n in (10, 15, 20, 25, 30, 40, 50, 75)
]


def draw_signed_bars(
    canvas: Canvas,
    area: Region,
    title: str,
    bars: Mapping[str, float],
    label: Callable[[float], str],
) -> None:
    """Gains rise from the row of names, and losses hang from it."""
    canvas.write(area.x, area.y, title, "heading")
    low, high = min(0, *bars.values()), max(0, *bars.values())
    rows = area.height - 2
    above = max(1, min(rows - 1, round(rows * high / ((high - low) or 1))))
    a_row = max(high / above, -low / (rows - above)) or 1
    zero = area.y + 1 + above
    marks = {area.y + 1: above * a_row, area.bottom - 1: (above - rows) * a_row}
    left = _scale(canvas, area.x, {y: label(value) for y, value in marks.items()})
    width = min(6, (area.right - left + 1) // len(bars))
    for position, (name, value) in enumerate(bars.items()):
        x, thick = left + position * width, max(1, width - 1)
        canvas.write(x, zero, name.rjust((thick + 2) // 2))
        if value > 0:
            draw_columns(
                canvas, Region(x, area.y + 1, thick, above), [value / a_row / above], thick
            )
        elif value < 0:
            # Terminals have no eighths that hang from the top of a cell.
            whole, half = divmod(round(-2 * value / a_row), 2)
            for y, block in enumerate("█" * whole + "▀" * half or "▔", zero + 1):
                canvas.write(x, y, block * thick, "loss")


def draw_fan(
    canvas: Canvas,
    area: Region,
    title: str,
    chance_below: Callable[[float, float], float],
    scale: tuple[float, int, float],
    label: Callable[[float], str],
    ends: tuple[str, str],
) -> None:
    """Where an amount is likely to be. `chance_below` takes a time, from 0 to 1, and an amount.

    The line is its median, the inner band holds half of all cases, and both hold nine in ten.
    `scale` is the least to show, the amount at the start, and the most.
    """
    canvas.write(area.x, area.y, title, "heading")
    rows, foot = area.height - 2, area.bottom - 1
    low, a_row = _round_rows(*scale, rows)
    marked = range(0, rows, 1 if rows < 9 else 2)
    left = _scale(canvas, area.x, {foot - 1 - row: label(low + row * a_row) for row in marked})
    width = area.right - left
    times, under = [(column + 1) / width for column in range(width)], [0.0] * width
    for row in range(rows):
        up_to, x = [chance_below(time, low + (row + 0.5) * a_row) for time in times], left
        for (mark, ink), run in groupby(map(_fan_cell, under, up_to)):
            x = canvas.write(x, foot - 1 - row, mark * len(list(run)), ink)
        under = up_to
    canvas.write(left, foot, ends[0], "quiet")
    canvas.write(area.right - len(ends[1]), foot, ends[1], "quiet")
    key = [("▒", "bar"), (" half ", "quiet"), ("░", "bar"), (" 9 in 10", "quiet")]
    canvas.centre_parts(area.y, key, Region(area.right - 16, area.y, 16, 1))


def _round_rows(low: float, start: int, high: float, rows: int) -> tuple[int, int]:
    """The amount in the lowest row, and a round step from row to row.

    One row is exactly the start, or exactly zero if the fan comes near that.
    """
    for step in _ROUND_STEPS:
        origin = start if low > step else 0
        first, last = (round((amount - origin) / step) for amount in (low, high))
        if last - first < rows:
            break
    return origin + first * step, step


def _fan_cell(under: float, up_to: float) -> tuple[str, str]:
    """For a cell that spans these two chances."""
    if under < 0.5 <= up_to:
        return "━", "middle"
    if up_to > 0.25 and under < 0.75:
        return "▒", "bar"
    return ("░", "bar") if up_to > 0.05 and under < 0.95 else (" ", "")


def _scale(canvas: Canvas, x: int, labels: Mapping[int, str]) -> int:
    """Write `labels`, by row, and return the column where the plot starts."""
    width = max(map(len, labels.values()))
    for y, label in labels.items():
        canvas.write(x, y, label.rjust(width), "quiet")
    return x + width + 1
