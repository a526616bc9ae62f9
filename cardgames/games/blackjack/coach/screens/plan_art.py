"""A plan's figures and charts."""

import math
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from cardgames.table.grammar import count
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.charts import draw_columns

from ...pages import placard
from ...rules.house import HouseRules
from ...rules.systems import HI_LO
from .. import plan_words
from ..outlook import Outlook
from ..words import count_name, signed

_ROUND_STEPS = [
    n * 10**power // 10 for power in range(18) for n in (10, 15, 20, 25, 30, 40, 50, 75)
]
_WIDE, _TALL, _ROOM_FOR_A_GAP = 110, 22, 12
_SHORTEST_CHART = 4
_RAREST_SHARE = 0.002  # A rarer count's bar would be mostly luck, and could dwarf the rest.


class Shown(NamedTuple):
    """`is_best` unless the ramp is the player's own. `last_score` is that of the plan before."""

    outlook: Outlook
    rules: HouseRules
    is_best: bool
    last_score: float | None
    with_errors: bool

    def figure(self, text: str) -> str:
        return text if self.with_errors else plan_words.without_errors(text)


def draw_steps(canvas: Canvas, shown: Shown) -> None:
    rows = [list(map(shown.figure, row)) for row in plan_words.step_rows(shown.outlook)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = max(1, min(5, (canvas.width - sum(widths)) // 3))
    for y, row in enumerate(rows):
        x = 0
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            ink = "quiet" if y == 0 else "heading" if column == 1 else ""
            x = canvas.write(x, y, text.rjust(width) if column else text.ljust(width), ink) + gap
    canvas.write(0, canvas.height - 2, plan_words.rounds_played(shown.outlook), "quiet")
    x = canvas.write(0, canvas.height - 1, "Score ", "quiet")
    canvas.write(
        x, canvas.height - 1, shown.figure(plan_words.score(shown.outlook, shown.last_score))
    )


def _draw_figures(canvas: Canvas, top: int, lines: list[tuple[str, str]]) -> tuple[int, int]:
    """Return the column and the row after them. A narrow screen needs its rows for the charts."""
    columns = [lines[: len(lines) // 2], lines[len(lines) // 2 :]]
    if canvas.width >= _WIDE or sum(_width(column) for column in columns) + 3 > canvas.width:
        columns = [lines]
    x = 0
    for column in columns:
        labels = max((len(label) + 2 for label, _ in column), default=0)
        for y, (label, text) in enumerate(column, top):
            canvas.write(x, y, label, "quiet")
            canvas.write(x + labels, y, fit(text, canvas.width - x - labels))
        x += _width(column) + 3
    return x, top + len(columns[-1])


def _width(lines: list[tuple[str, str]]) -> int:
    return 2 + sum(max(map(len, texts)) for texts in zip(*lines, strict=True))


def draw_prospects(canvas: Canvas, shown: Shown) -> None:
    outlook, half = shown.outlook, canvas.width // 2
    top = int(canvas.height >= _ROOM_FOR_A_GAP)
    headline = canvas.write(
        0, top, fit(plan_words.verdict(outlook, shown.is_best), canvas.width), "heading"
    )
    if not (lines := [(label, shown.figure(text)) for label, text in plan_words.figures(outlook)]):
        return
    end, below = _draw_figures(canvas, top + 1, lines)
    if canvas.width >= _WIDE:
        for y, line in enumerate([_shoe(shown.rules), *placard(shown.rules)], top):
            canvas.write(max(half + 1, end, headline + 3), y, line, "quiet")
    top, bottom = below, canvas.height
    if canvas.height >= _TALL:
        canvas.write(0, bottom - 2, plan_words.HOW_SURE if shown.with_errors else "", "quiet")
        canvas.write(0, bottom - 1, fit(plan_words.CAVEAT, canvas.width), "quiet")
        top, bottom = top + 1, bottom - 3
    if bottom - top < _SHORTEST_CHART:
        return
    _draw_edges(canvas, Region(0, top, half - 1, bottom - top), shown)
    _draw_bankrolls(canvas, Region(half + 1, top, canvas.width - half - 1, bottom - top), outlook)


def _shoe(rules: HouseRules) -> str:
    dealt = f"{rules.penetration}% dealt" if rules.penetration else "always shuffled"
    return f"{count(rules.decks, 'deck')}, {dealt}"


def _edges(shown: Shown, width: int) -> dict[str, float]:
    """Other systems have more counts than there is room for, so only some are drawn."""
    found, system = shown.outlook.found, shown.outlook.system
    span = range(-6, 9) if width >= 52 else range(-4, 7)
    common = [n for n in sorted(found.counts) if found.share(n) >= _RAREST_SHARE]
    counts = [n for n in common if system.like_hi_lo(n, shown.rules.decks) in span] or common
    room = len(span) if system == HI_LO else (width - 6) // 4
    every = math.ceil(len(counts) / max(1, room))
    return {signed(n): found[n].mean for n in counts[::every]}


def _draw_edges(canvas: Canvas, area: Region, shown: Shown) -> None:
    """Gains rise from the row of counts, and losses hang from it."""
    canvas.write(area.x, area.y, f"Your edge by {count_name(shown.outlook.system)}", "heading")
    bars = _edges(shown, area.width)
    low, high = min(0, *bars.values()), max(0, *bars.values())
    rows = area.height - 2
    above = max(1, min(rows - 1, round(rows * high / ((high - low) or 1))))
    a_row = max(high / above, -low / (rows - above)) or 1
    zero = area.y + 1 + above
    marks = {area.y + 1: above * a_row, area.bottom - 1: (above - rows) * a_row}
    left = _scale(canvas, area.x, {y: f"{value:+.1%}" for y, value in marks.items()})
    width = min(6, (area.right - left + 1) // len(bars))
    for position, (name, value) in enumerate(bars.items()):
        x, thick = left + position * width, max(1, width - 1)
        canvas.write(x, zero, name.rjust((thick + 2) // 2))
        if value > 0:
            column = Region(x, area.y + 1, thick, above)
            draw_columns(canvas, column, [value / a_row / above], thick)
        elif value < 0:
            # Terminals have no eighths that hang from the top of a cell.
            whole, half = divmod(round(-2 * value / a_row), 2)
            for y, block in enumerate("█" * whole + "▀" * half or "▔", zero + 1):
                canvas.write(x, y, block * thick, "loss")


def _draw_bankrolls(canvas: Canvas, area: Region, outlook: Outlook) -> None:
    """A fan: its line is the median, the inner band holds half of all trips, and both 9 in 10."""
    canvas.write(area.x, area.y, "Likely bankrolls", "heading")
    walk, bankroll, rounds = outlook.walk, outlook.bankroll, outlook.trip_rounds
    rows, foot = area.height - 2, area.bottom - 1
    least, most = walk.likely_range(bankroll, rounds)
    low, a_row = _round_rows(least, round(bankroll), most, rows)
    marked = range(0, rows, 1 if rows < 9 else 2)
    left = _scale(canvas, area.x, {foot - 1 - row: f"{low + row * a_row:,}" for row in marked})
    width = area.right - left
    times, under = [(column + 1) / width * rounds for column in range(width)], [0.0] * width
    for row in range(rows):
        amount = low + (row + 0.5) * a_row
        up_to, x = [walk.chance_below(bankroll, time, amount) for time in times], left
        for (mark, ink), run in groupby(map(_fan_cell, under, up_to)):
            x = canvas.write(x, foot - 1 - row, mark * len(list(run)), ink)
        under = up_to
    canvas.write(left, foot, "Now", "quiet")
    end = f"{outlook.hours:,.0f} h"
    canvas.write(area.right - len(end), foot, end, "quiet")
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
