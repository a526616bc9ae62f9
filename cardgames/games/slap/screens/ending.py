"""The end of a game: who won, the snap that did it, and everyone's figures."""

from collections.abc import Mapping
from statistics import median

from textual.geometry import Region

from cardgames.games.slap.screens.moments import Moment, Moments
from cardgames.games.slap.screens.tally import Summary
from cardgames.games.slap.table.view import TableView
from cardgames.text.grammar import Subject
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import rank_and_suit
from cardgames.ui.figures import draw_figure

_WIDTH, _NAME, _COLUMN = 90, 18, 13


def draw_ending(
    canvas: Canvas,
    area: Region,
    view: TableView,
    my_seat: int | None,
    summary: Summary,
    moments: Moments,
    halves: bool,
) -> int:
    """Return the row after it."""
    assert view.game
    assert view.game.winner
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
    last_call = _last_call(moments.in_full, ink)
    who = Subject(summary.name(view, winner, my_seat), winner == my_seat)
    caption = [*last_call, (f"{who.does('win')} the game!", ink)]
    canvas.centre_parts(panel.bottom - 1 - padding, caption, panel)
    last_race = moments.times if last_call else {}
    _draw_figures(canvas, panel.bottom + gap, view, my_seat, summary, last_race)
    return panel.bottom + gap + table_rows


def _last_call(moment: Moment | None, paper: str) -> list[tuple[str, str]]:
    """The snap that ended the game, whose own banner there was no time to show."""
    if not (moment and moment.word):
        return []
    cards = [(f" {rank_and_suit(card)} ", card.suit.name.lower()) for card in moment.cards if card]
    parts = [(f" {moment.word} ", moment.ink), *cards]
    return [each for part in parts for each in (part, (" ", paper))] + [(" ", paper)]


def _draw_figures(
    canvas: Canvas,
    y: int,
    view: TableView,
    my_seat: int | None,
    summary: Summary,
    last_race: Mapping[int, str],
) -> None:
    game = view.game
    assert game
    headings = ["Piles taken", *(["Last race"] if last_race else [])]
    headings += ["Best", "Median"] if summary.reactions else []
    x = (canvas.width - _NAME - _COLUMN * len(headings)) // 2
    canvas.write(x + _NAME, y, _columns(headings), "print")
    seats = sorted(view.seats_dealt_in, key=lambda n: (n != game.winner, -game.scores[n - 1]))
    for row, seat in enumerate(seats, y + 1):
        cells, times = [f"{game.scores[seat - 1]:,}"], summary.reactions.get(seat)
        if last_race:
            cells.append(last_race.get(seat, ""))
        if times:
            cells += [f"{min(times):,} ms", f"{median(times):,.0f} ms"]
        plate = Region(x, row, _NAME, 1)
        canvas.fill(plate, " ", f"seat-{seat}")
        canvas.centre(row, summary.name(view, seat, my_seat), f"seat-{seat}", plate)
        canvas.write(plate.right, row, _columns(cells), "bold")


def _columns(cells: list[str]) -> str:
    return "".join(cell.rjust(_COLUMN) for cell in cells)
