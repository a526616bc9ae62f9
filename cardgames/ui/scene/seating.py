"""Who sits where round the table, and how large the cards can be with everyone seated."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size

from cardgames.engine.cards import Card
from cardgames.table.grammar import count
from cardgames.table.scene import Figure, Place, Seat
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.card_art import SIZES, draw_backs, draw_hand
from cardgames.ui.plates import PLATE_WIDTH, draw_plate, marked

from .hand import FANS, Fan

_SIDE = PLATE_WIDTH + 2
"""The columns of a seat, with its turn's arrows."""
_WITH_BACKS = 4
"""The rows in which a seat's cards are drawn whole."""
_FACE_UP, _ROOMY = 41, 140
"""The columns of 13 small cards face up, and of a felt with room for them beside a trick."""


class Seating(NamedTuple):
    """`others` go round from your left. Your plate and the status are on the `line`."""

    others: tuple[Region, ...]
    middle: Region
    size: Size
    line: Region
    hand: Region
    fan: Fan


@lru_cache
def seat_everyone(felt: Size, others: int, cards: int, has_trick: bool) -> Seating:
    """The cards in the middle are as large as your own, and both as large as will fit."""
    along_top = others - 2 if others > 1 else others
    top = min(along_top, 1 if has_trick and along_top == 1 else 2)
    fans = [fan for fan in FANS if fan.holds(cards, felt.width - 2)] or FANS[-1:]

    def middle_rows(size: Size) -> int:
        return 2 * size.height + 1 if has_trick else size.height + 1

    def spare(size: Size, fan: Fan) -> int:
        return felt.height - top - bool(top) - middle_rows(size) - 1 - fan.height

    def fits(size: Size, fan: Fan) -> bool:
        across = (3 if has_trick else 2) * (size.width + 2) + 2 * _SIDE
        return spare(size, fan) >= 0 and across <= felt.width

    # Only a hand too long for cards of the middle's size has smaller ones.
    pairs = [
        (size, fan)
        for size in SIZES
        for fan in fans
        if fan.size == size or (fan.size.area < size.area and Fan(size, 1) not in fans)
    ]
    pairs.sort(key=lambda pair: (-pair[1].size.area, pair[1].rows))
    size, fan = next((pair for pair in pairs if fits(*pair)), (SIZES[-1], fans[-2:][0]))
    rows = spare(size, fan)
    grown = next((more for more in (_WITH_BACKS, 2) if top and top + rows >= more), top)
    gap = max(0, rows - (grown - top)) // 4
    width = min(felt.width, 2 * _SIDE + 8 * size.width)
    left, head = (felt.width - width) // 2, Region(0, gap, felt.width, grown)
    hand = Region(1, felt.height - gap - fan.height, felt.width - 2, fan.height)
    line = Region(left, hand.y - 1, width, 1)
    y = head.bottom + max(0, line.y - head.bottom - middle_rows(size) + 1) // 2
    middle = Region(left, y, width, middle_rows(size))
    spots = _round_the_table(
        others, along_top, head, middle, has_backs=size.height >= 7 and rows > 0
    )
    return Seating(spots, middle, size, line, hand, fan)


def _round_the_table(
    others: int, along_top: int, head: Region, middle: Region, has_backs: bool
) -> tuple[Region, ...]:
    share = middle.width // max(1, along_top)
    top = [
        Region(middle.x + n * share + (share - PLATE_WIDTH) // 2, head.y, PLATE_WIDTH, head.height)
        for n in range(along_top)
    ]
    if others < 2:
        return tuple(top)
    rows = _WITH_BACKS if has_backs else 2
    y = middle.y + max(0, middle.height - rows - 2) // 2
    left, right = (
        Region(x, y, PLATE_WIDTH, rows) for x in (middle.x + 1, middle.right - _SIDE + 1)
    )
    return (left, *top, right)


def in_a_line(figures: Sequence[Figure]) -> str:
    return " · ".join(f"{figure.label} {figure.text}" for figure in figures)


def draw_seat_plate(
    canvas: Canvas, x: int, y: int, seat: Seat, name: str, unit: bool = True
) -> None:
    """A star is on whoever is ahead. The score's `unit` gives way to a long name."""
    name, star = marked(name, seat.computer), "★ " if seat.rank == 1 else ""
    score = (star + seat.score).strip()
    if not unit or cell_len(name + score) > PLATE_WIDTH - 3:
        score = star + seat.score.partition(" ")[0]
    draw_plate(canvas, x, y, seat.seat, name, score, to_move=seat.to_move)


def draw_seat(canvas: Canvas, area: Region, seat: Seat, hand: Place | None, counted: bool) -> None:
    """Where hands differ in length the fan is `counted`, so the score must say what it counts."""
    draw_seat_plate(canvas, area.x, area.y, seat, seat.name, unit=counted)
    if hand is None:
        return
    notes = [count(hand.count, "card") if counted else "", in_a_line(hand.figures), seat.state]
    note = " · ".join(filter(None, notes))
    if any(hand.cards) and area.height >= _WITH_BACKS and canvas.width >= _ROOMY:
        x = area.x - (_FACE_UP - area.width) * area.x // (canvas.width - area.width)  # Inwards.
        draw_hand(canvas, Region(x, area.y + 1, _FACE_UP, 1), SIZES[-1], hand.cards)
        canvas.centre(area.bottom - 1, note and f" {note} ", "bold", area)
    elif any(hand.cards):
        beside = area.translate((area.width + 2, 0) if area.height == 1 else (0, 1))
        _write_by_suit(canvas, beside, [card for card in hand.cards if card])
        canvas.centre(area.y + 2, note if area.height > 2 else "", "bold", area)
    elif area.height == 1:
        canvas.write(area.right + 2, area.y, "▊" * hand.count, "fan")
        canvas.write(area.x - 2 - cell_len(note), area.y, note, "bold")
    elif area.height < _WITH_BACKS:
        _draw_edges(canvas, area, hand, note)
    else:
        _draw_fan(canvas, area.shrink((1, 0, 0, 0)), hand, note)


def _write_by_suit(canvas: Canvas, area: Region, cards: list[Card]) -> None:
    """A hand face up in one line, as a newspaper prints it."""
    parts = [
        (f" {suit.symbol}{''.join(card.code[0] for card in held)}", suit.name.lower())
        for suit, held in groupby(cards, lambda card: card.suit)
    ]
    canvas.centre_parts(area.y, [*parts, (" ", "clubs")], area.grow((0, 2, 0, 1)))


def _draw_edges(canvas: Canvas, area: Region, hand: Place, note: str) -> None:
    note = fit(f" {note}" if note else "", area.width)
    edges = "▊" * min(hand.count, area.width - cell_len(note))
    canvas.centre_parts(area.y + 1, [(edges, "fan"), (note, "bold")], area)


def _draw_fan(canvas: Canvas, area: Region, hand: Place, note: str) -> None:
    size = SIZES[-1]
    if cards := min(hand.count, area.width - size.width + 1):
        draw_backs(canvas, area.x + (area.width - size.width - cards + 1) // 2, area.y, size, cards)
    if note:
        canvas.centre(area.bottom - 1, note.center(area.width), "bold", area)
