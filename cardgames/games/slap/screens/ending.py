"""The end of a game: who won, and everyone's figures."""

from statistics import median

from textual.geometry import Region

from cardgames.games.slap.rules.events import SlapView
from cardgames.games.slap.screens.sitting import Summary
from cardgames.games.slap.table.view import TableView
from cardgames.games.slap.words.status import headline
from cardgames.text.seats import subject
from cardgames.ui.canvas import Canvas
from cardgames.ui.figures import draw_figure

_WIDTH, _NAME, _COLUMN = 90, 18, 13


def draw_ending(
    canvas: Canvas,
    area: Region,
    view: TableView,
    my_seat: int | None,
    summary: Summary,
    halves: bool,
) -> int:
    """Return the row after it."""
    assert view.game
    winner, table_rows = view.game.winner, view.rules.seats + 1
    tall = next((rows for rows in (10, 7, 4) if rows + table_rows <= area.height), 1)
    gap = int(area.height > tall + table_rows)
    top = area.y + max(0, area.height - tall - gap - table_rows) // 2
    width = min(area.width - 4, _WIDTH)
    panel, ink = Region((area.width - width) // 2, top, width, tall), f"seat-{winner}"
    canvas.fill(panel, " ", ink)
    word = "YOU WIN!" if winner == my_seat else "GOOD GAME" if my_seat else "WINNER!"
    padding = int(tall >= 10)
    if tall > 1:
        draw_figure(canvas, panel.shrink((int(tall >= 7), 0, 1 + padding, 0)), word, ink, halves)
    canvas.centre(panel.bottom - 1 - padding, headline(view, my_seat).text, ink, panel)
    _draw_figures(canvas, panel.bottom + gap, view, view.game, my_seat, summary)
    return panel.bottom + gap + table_rows


def _draw_figures(
    canvas: Canvas, y: int, view: TableView, game: SlapView, my_seat: int | None, summary: Summary
) -> None:
    headings = ["Piles taken", *(["Best", "Median"] if summary.reactions else [])]
    x = (canvas.width - _NAME - _COLUMN * len(headings)) // 2
    canvas.write(x + _NAME, y, _columns(headings), "print")
    seats = sorted(view.rules.seat_numbers, key=lambda n: (n != game.winner, -game.scores[n - 1]))
    for row, seat in enumerate(seats, y + 1):
        cells, times = [f"{game.scores[seat - 1]:,}"], summary.reactions.get(seat)
        if times:
            cells += [f"{min(times):,} ms", f"{median(times):,.0f} ms"]
        plate = Region(x, row, _NAME, 1)
        canvas.fill(plate, " ", f"seat-{seat}")
        canvas.centre(row, str(subject(view, seat, my_seat)), f"seat-{seat}", plate)
        canvas.write(plate.right, row, _columns(cells), "bold")


def _columns(cells: list[str]) -> str:
    return "".join(cell.rjust(_COLUMN) for cell in cells)
