"""Scores on the felt: the end of a hand or a game, and the sheets that a key opens."""

from random import Random

from textual.geometry import Region

from cardgames.engine.cards import Suit
from cardgames.table.scene import Result, Seat, Sheet
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import draw_card, largest
from cardgames.ui.charts import draw_figure
from cardgames.ui.plates import PLATE_WIDTH, draw_plate, marked, seat_ink

from .seating import in_a_line

_ORDINALS = ("", "1st", "2nd", "3rd", "4th", "5th", "6th")
BOARD_WIDTH = 52
_WIDEST_COLUMN = 18


def draw_result(
    canvas: Canvas, area: Region, result: Result, seats: dict[str, Seat], me: int, halves: bool
) -> None:
    """Everyone by name, the leader first. A game's winner has a band. `me` is 0 for nobody."""
    notes = in_a_line([figure for figure in result.figures if figure.seat is None])
    gap = 2 if area.height >= 2 * len(seats) + (8 if result.ends_game else 2) else 1
    rows = gap * len(seats) + bool(notes)
    band = min(area.height - rows - 1, 11 if area.height > 30 else 5) if result.ends_game else 0
    y = area.y + max(0, area.height - rows - band - 1) // 2
    if band > 0 and result.winners:
        across, ink = Region(0, y, canvas.width, band), seat_ink(result.winners[0])
        canvas.fill(across, " ", ink)
        ours = {me} if me else {seat.seat for seat in seats.values() if not seat.computer}
        cheer = "GOOD GAME" if ours.isdisjoint(result.winners) else "YOU WIN!" if me else "WINNER!"
        draw_figure(canvas, across.shrink((band // 4, 0, band // 4, 0)), cheer, ink, halves)
    y += max(0, band) + 1
    scores = {seat.seat: seat.score for seat in seats.values()}
    scores |= {figure.seat: figure.text for figure in result.figures if figure.seat}
    longest = PLATE_WIDTH + 6 + max(map(len, scores.values()), default=0)
    width = max(BOARD_WIDTH, min(longest, area.width))
    x = area.x + (area.width - width) // 2
    for name, seat in sorted(seats.items(), key=lambda each: each[1].rank):
        canvas.write(x, y, _ORDINALS[seat.rank], "bright" if seat.rank == 1 else "print")
        draw_plate(canvas, x + 4, y, seat.seat, marked(name, seat.computer), seat.state)
        text = fit(scores[seat.seat], width - PLATE_WIDTH - 6)
        canvas.write(x + 6 + PLATE_WIDTH, y, text, "bold")
        y += gap
    canvas.centre(y, notes, "print", area)


def draw_confetti(canvas: Canvas, fallen: float) -> None:
    """Suits that fall through the bare felt, as `fallen` goes from 0 to 1."""
    chance = Random(0)  # The same in every frame, so that each piece keeps its course.
    for _ in range(canvas.width):
        x, suit = chance.randrange(canvas.width), chance.choice(list(Suit))
        y = int(canvas.height * (fallen * chance.uniform(2, 3) - chance.random()))
        if 0 <= y < canvas.height and not canvas.rows[y][1][x]:
            canvas.write(x, y, suit.symbol, "bright" if x % 2 else "bold")


def draw_sheet(canvas: Canvas, area: Region, sheet: Sheet, back: int) -> int:
    """It is scrolled `back` from its end, under its headings and above its last row.

    Returns how far back it could go.
    """
    width = min(_WIDEST_COLUMN, area.width // max(1, len(sheet.columns)))
    size = largest(width - 2, area.height - 4 - len(sheet.rows))
    card_rows = size.height if sheet.cards else 0
    hidden = max(0, len(sheet.rows) - max(1, area.height - 3 - card_rows))
    back = min(back, hidden)
    rows = sheet.rows[hidden - back : len(sheet.rows) - 1 - back] + sheet.rows[-1:]
    top = area.y + max(0, area.height - 3 - card_rows - len(rows)) // 2
    left = area.x + (area.width - width * len(sheet.columns)) // 2
    more = [f"↑ {hidden - back} more" * (back < hidden), f"↓ {back} more" * (back > 0)]
    canvas.centre(top, " · ".join(filter(None, [sheet.label, *more])), "bright")
    for position, heading in enumerate(sheet.columns):
        column = Region(left + position * width, top, width - 1, 1)
        canvas.centre(top + 2, heading, "bold", column)
        for card in sheet.cards[position : position + 1]:
            draw_card(canvas, column.x + (column.width - size.width) // 2, top + 3, size, card)
        for y, row in enumerate(rows, top + 3 + card_rows):
            text = "".join(row[position : position + 1])
            canvas.centre(y, text, "bright" if row is rows[-1] else "", column)
    canvas.hotspot(area, sheet.key)
    return hidden
