"""A plan, drawn: its steps, its figures and its two charts."""

from textual.geometry import Region

from cardgames.games.blackjack.coach.plan.outlook import Outlook
from cardgames.games.blackjack.coach.plan.outlook_words import (
    CAVEAT,
    HEADINGS,
    HOW_SURE,
    figures,
    step_rows,
    verdict,
)
from cardgames.games.blackjack.coach.simulator.by_count import ByCount
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.screens.plan_charts import draw_fan, draw_signed_bars
from cardgames.games.blackjack.words.house import placard
from cardgames.text.grammar import count
from cardgames.ui.canvas import Canvas, fit

_WIDE, _TALL, _ROOM_FOR_A_GAP = 110, 22, 15
_SHORTEST_CHART = 4
_RAREST_SHARE = 0.002  # A rarer count's bar would be mostly luck, and could dwarf the rest.


def draw_steps(canvas: Canvas, outlook: Outlook) -> None:
    rows = [HEADINGS, *step_rows(outlook)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    gap = max(1, min(5, (canvas.width - sum(widths)) // 3))
    for y, row in enumerate(rows):
        x = 0
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            ink = "quiet" if y == 0 else "heading" if column == 1 else ""
            x = canvas.write(x, y, text.rjust(width) if column else text.ljust(width), ink) + gap


def draw_prospects(canvas: Canvas, outlook: Outlook, rules: HouseRules) -> None:
    half, lines = canvas.width // 2, figures(outlook)
    top = int(_ROOM_FOR_A_GAP <= canvas.height < _TALL)
    end = canvas.write(0, top, fit(verdict(outlook), canvas.width), "heading")
    width = max(len(label) for label, _ in lines) + 2
    for y, (label, text) in enumerate(lines, top + 1):
        canvas.write(0, y, label, "quiet")
        end = max(end, canvas.write(width, y, fit(text, canvas.width - width)))
    if canvas.width >= _WIDE:
        for y, line in enumerate([_shoe(rules), *placard(rules)], top):
            canvas.write(max(half + 1, end + 3), y, line, "quiet")
    top, bottom = top + 1 + len(lines), canvas.height
    if canvas.height >= _TALL:
        canvas.write(0, bottom - 2, HOW_SURE, "quiet")
        canvas.write(0, bottom - 1, fit(CAVEAT, canvas.width), "quiet")
        top, bottom = top + 1, bottom - 3
    if bottom - top < _SHORTEST_CHART:
        return
    _draw_edges(canvas, Region(0, top, half - 1, bottom - top), outlook.found)
    _draw_bankrolls(canvas, Region(half + 1, top, canvas.width - half - 1, bottom - top), outlook)


def _shoe(rules: HouseRules) -> str:
    dealt = f"{rules.penetration}% dealt" if rules.penetration else "always shuffled"
    return f"{count(rules.decks, 'deck')}, {dealt}"


def _draw_edges(canvas: Canvas, area: Region, found: ByCount) -> None:
    counts = range(-6, 9) if area.width >= 52 else range(-4, 7)
    bars = {
        f"{n:+}" if n else "0": found[n].mean for n in counts if found.share(n) >= _RAREST_SHARE
    }
    draw_signed_bars(canvas, area, "Your edge by true count", bars, "{:+.1%}".format)


def _draw_bankrolls(canvas: Canvas, area: Region, outlook: Outlook) -> None:
    walk, bankroll, rounds = outlook.walk, outlook.bankroll, outlook.trip_rounds
    low, high = walk.likely_range(bankroll, rounds)

    def chance_below(time: float, amount: float) -> float:
        return walk.chance_below(bankroll, time * rounds, amount)

    ends = ("Now", f"{outlook.hours:,.0f} h")
    scale = (low, round(bankroll), high)
    draw_fan(canvas, area, "Likely bankrolls", chance_below, scale, "{:,}".format, ends)
