"""Each seat's corner of the felt: its name, its stock, and how it stands."""

from itertools import pairwise
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from cardgames.games.slap.rules.events import SlapView
from cardgames.games.slap.table.view import TableView
from cardgames.games.slap.words.status import piles_note, seat_note, seat_state
from cardgames.text.grammar import count
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import draw_stack, largest

_DECK = 52
_WIDEST = 26
_LINES = 9  # All but the stock, when they go above and below it.
_SMALL_STOCK = Size(5, 3)
_SMALL_SEAT_ROWS = 7
CORNERS = 4


class Corner(NamedTuple):
    """`time` is from the last race, and `fastest` is whether it won."""

    seat: int
    name: str
    keys: str
    time: str
    fastest: bool


def corners(left: Region, right: Region, seats: int, near: int) -> dict[int, Region]:
    """Play goes clockwise from the `near` seat, which is on the left."""
    each_side = (seats + 1) // 2
    areas = [*reversed(_rows(left, each_side)), *_rows(right, each_side)][:seats]
    return {(near - 1 + step) % seats + 1: area for step, area in enumerate(areas)}


def _rows(side: Region, rows: int) -> list[Region]:
    edges = [side.y + side.height * row // rows for row in range(rows + 1)]
    return [Region(side.x, top, side.width, bottom - top) for top, bottom in pairwise(edges)]


def draw_seat(
    canvas: Canvas, area: Region, view: TableView, game: SlapView, corner: Corner
) -> Offset:
    """Return the middle of its stock."""
    if view.rules.seats > CORNERS and area.height < _SMALL_SEAT_ROWS:
        return _draw_in_words(canvas, area, view, game, corner)
    seat, held = corner.seat, game.stocks[corner.seat - 1]
    width, roomy = min(area.width - 2, _WIDEST), area.height >= _LINES + 5
    size = largest(width, area.height - _LINES - 1) if roomy else _SMALL_STOCK
    height = size.height + (_LINES if roomy else 4)
    top = area.y + max(0, area.height - height + 1) // 2
    box = Region(area.x + (area.width - width) // 2, top, width, height)
    _draw_name(canvas, box, game, corner, game.turn == seat and not view.paused)
    figures = [
        (count(held, "card"), "bold"),
        (piles_note(view, seat), "print"),
        (f" {corner.time} " if corner.time else "", f"seat-{seat}" if corner.fastest else "key"),
    ]
    state = seat_state(view, seat)
    padded = f" {state} " if state and len(state) + 2 <= area.width else state
    notes = [(padded, "lose"), (corner.keys, "bold")]
    notes.append((seat_note(view, seat), "print"))
    if roomy:
        stock = Region(box.x + (width - size.width) // 2, top + 2, *size)
        notes = [*figures, *notes]
    else:
        stock = Region(box.x, top + 1, *size)
        for y, (text, ink) in enumerate(figures, stock.y):
            canvas.centre(y, text, ink, box.split_vertical(size.width)[1])
    draw_stack(canvas, stock.x, stock.y, size, held)
    gauge = stock.bottom + (roomy and area.height > height + 1)
    canvas.write(box.x, gauge, _gauge(held, width), f"gauge-{seat}")
    for y, (text, ink) in zip(range(gauge + 1, area.bottom), _filled(notes), strict=False):
        canvas.centre(y, text, ink, area)
    return Offset(stock.x + size.width // 2, stock.y + size.height // 2)


def _draw_in_words(
    canvas: Canvas, area: Region, view: TableView, game: SlapView, corner: Corner
) -> Offset:
    """With no room for a stock. What matters least is last, since it may not fit."""
    seat, box = corner.seat, area.shrink((0, 1, 0, 1))
    _draw_name(canvas, box, game, corner, game.turn == seat and not view.paused)
    parts = [
        (count(game.stocks[seat - 1], "card"), "bold"),
        (count(game.scores[seat - 1], "pile") if view.rules.first_to else "", "print"),
        (seat_state(view, seat), "lose"),
        (corner.time, f"seat-{seat}" if corner.fastest else "key"),
        (corner.keys, "bold"),
        (seat_note(view, seat), "print"),
    ]
    rows: list[list[tuple[str, str]]] = []
    for part in _filled(parts):
        if rows and sum(cell_len(text) for text, _ in (*rows[-1], part)) < box.width:
            rows[-1] += [(" ", ""), part]
        else:
            rows.append([part])
    for y, row in zip(range(area.y + 1, area.bottom), rows, strict=False):
        canvas.centre_parts(y, row, area)
    return Offset(area.x + area.width // 2, area.y + area.height // 2)


def _filled(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [line for line in lines if line[0]]


def _draw_name(canvas: Canvas, box: Region, game: SlapView, corner: Corner, to_move: bool) -> None:
    ink = "print" if corner.seat in game.out else f"seat-{corner.seat}"
    name = fit(corner.name, box.width - 2 * to_move)
    marked = f"▸ {name} ◂" if cell_len(name) + 4 <= box.width else f"▸ {name}"
    canvas.write(box.x, box.y, " " * box.width, ink)
    canvas.centre(box.y, marked if to_move else name, ink, box)


def _gauge(held: int, width: int) -> str:
    """Full is the whole deck. Even one card shows."""
    return ("█" * -(-held * width // _DECK)).ljust(width, "·")[:width]
