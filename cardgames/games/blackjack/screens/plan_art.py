"""A plan, drawn: its steps, its figures and its two charts."""

import math
from typing import NamedTuple

from textual.geometry import Region

from cardgames.games.blackjack.coach.count_words import count_name
from cardgames.games.blackjack.coach.plan.outlook import Outlook
from cardgames.games.blackjack.coach.plan.outlook_words import (
    CAVEAT,
    HOW_SURE,
    figures,
    rounds_played,
    score,
    step_rows,
    verdict,
    without_errors,
)
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.rules.systems import HI_LO
from cardgames.games.blackjack.screens.plan_charts import draw_fan, draw_signed_bars
from cardgames.games.blackjack.words.house import placard
from cardgames.text.grammar import count
from cardgames.ui.canvas import Canvas, fit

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
        return text if self.with_errors else without_errors(text)


def draw_steps(canvas: Canvas, shown: Shown) -> None:
    rows = [list(map(shown.figure, row)) for row in step_rows(shown.outlook)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = max(1, min(5, (canvas.width - sum(widths)) // 3))
    for y, row in enumerate(rows):
        x = 0
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            ink = "quiet" if y == 0 else "heading" if column == 1 else ""
            x = canvas.write(x, y, text.rjust(width) if column else text.ljust(width), ink) + gap
    canvas.write(0, canvas.height - 2, rounds_played(shown.outlook), "quiet")
    x = canvas.write(0, canvas.height - 1, "Score ", "quiet")
    canvas.write(x, canvas.height - 1, shown.figure(score(shown.outlook, shown.last_score)))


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
    headline = canvas.write(0, top, fit(verdict(outlook, shown.is_best), canvas.width), "heading")
    if not (lines := [(label, shown.figure(text)) for label, text in figures(outlook)]):
        return
    end, below = _draw_figures(canvas, top + 1, lines)
    if canvas.width >= _WIDE:
        for y, line in enumerate([_shoe(shown.rules), *placard(shown.rules)], top):
            canvas.write(max(half + 1, end, headline + 3), y, line, "quiet")
    top, bottom = below, canvas.height
    if canvas.height >= _TALL:
        canvas.write(0, bottom - 2, HOW_SURE if shown.with_errors else "", "quiet")
        canvas.write(0, bottom - 1, fit(CAVEAT, canvas.width), "quiet")
        top, bottom = top + 1, bottom - 3
    if bottom - top < _SHORTEST_CHART:
        return
    _draw_edges(canvas, Region(0, top, half - 1, bottom - top), shown)
    _draw_bankrolls(canvas, Region(half + 1, top, canvas.width - half - 1, bottom - top), outlook)


def _shoe(rules: HouseRules) -> str:
    dealt = f"{rules.penetration}% dealt" if rules.penetration else "always shuffled"
    return f"{count(rules.decks, 'deck')}, {dealt}"


def _draw_edges(canvas: Canvas, area: Region, shown: Shown) -> None:
    """Other systems have more counts than there is room for, so only some are drawn."""
    found, system = shown.outlook.found, shown.outlook.system
    span = range(-6, 9) if area.width >= 52 else range(-4, 7)
    common = [n for n in sorted(found.counts) if found.share(n) >= _RAREST_SHARE]
    counts = [n for n in common if system.like_hi_lo(n, shown.rules.decks) in span] or common
    room = len(span) if system == HI_LO else (area.width - 6) // 4
    every = math.ceil(len(counts) / max(1, room))
    bars = {f"{n:+}" if n else "0": found[n].mean for n in counts[::every]}
    title = f"Your edge by {count_name(system)}"
    draw_signed_bars(canvas, area, title, bars, "{:+.1%}".format)


def _draw_bankrolls(canvas: Canvas, area: Region, outlook: Outlook) -> None:
    walk, bankroll, rounds = outlook.walk, outlook.bankroll, outlook.trip_rounds
    low, high = walk.likely_range(bankroll, rounds)

    def chance_below(time: float, amount: float) -> float:
        return walk.chance_below(bankroll, time * rounds, amount)

    ends = ("Now", f"{outlook.hours:,.0f} h")
    scale = (low, round(bankroll), high)
    draw_fan(canvas, area, "Likely bankrolls", chance_below, scale, "{:,}".format, ends)
