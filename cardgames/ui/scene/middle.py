"""The middle of the table: a trick, or the piles that everyone plays from."""

from rich.cells import cell_len
from textual.geometry import Offset, Region, Size

from cardgames.table.scene import Place
from cardgames.ui.canvas import Canvas
from cardgames.ui.card_art import FACE, LIT, draw_card, draw_hand, draw_stack

from .hand import SUITS

_APART = 2
# Across and down from the top of the middle, in cards: yours, and then round from your left.
_NEAR, _LEFT, _FAR, _RIGHT = (0, 1), (-1, 0.5), (0, 0), (1, 0.5)
_TRICK_SPOTS: dict[int, list[tuple[int, float]]] = {
    2: [_NEAR, _FAR],
    3: [_NEAR, _LEFT, _RIGHT],
    4: [_NEAR, _LEFT, _FAR, _RIGHT],
    5: [_NEAR, (-1, 1), (-1, 0), (1, 0), (1, 1)],
    6: [_NEAR, (-1, 1), (-1, 0), _FAR, (1, 0), (1, 1)],
}


def trick_spot(area: Region, size: Size, seats: int, after_you: int) -> Offset:
    """Where a seat's card goes: in the middle, on that seat's side."""
    across, down = _TRICK_SPOTS[max(2, seats)][after_you]
    x = area.x + (area.width - size.width) // 2 + across * (size.width + _APART)
    return Offset(x, area.y + int(down * (size.height + 1)))


def draw_played(canvas: Canvas, spot: Region, place: Place, is_awaited: bool, top: int) -> None:
    """A seat's card in the trick, with its note on the outer side, or the place for it."""
    if not place.cards:
        if is_awaited:
            canvas.frame(spot, "bright")
        return
    draw_card(canvas, *spot.offset, spot.size, place.cards[-1], LIT if place.to_move else FACE)
    if not place.note:
        return
    ink, middle = "bright" if place.to_move else "print", canvas.width // 2
    y = spot.y if spot.y == top else spot.bottom - 1
    if spot.right < middle:
        text = place.note + (" ▸" if place.to_move else "")
        canvas.write(spot.x - 1 - cell_len(text), y, text, ink)
    else:
        canvas.write(spot.right + 1, y, ("◂ " if place.to_move else "") + place.note, ink)


def pile_spots(area: Region, size: Size, piles: list[Place]) -> list[Region]:
    """Side by side. A pile that shows several cards has the width to spread them."""
    widths = [size.width + 4 * max(0, min(4, len(pile.cards)) - 1) for pile in piles]
    x = area.x + (area.width - sum(widths) - 2 * _APART * (len(piles) - 1)) // 2
    spots = []
    for width in widths:
        spots.append(Region(x, area.y, width, size.height))
        x += width + 2 * _APART
    return spots


def draw_pile(canvas: Canvas, spot: Region, size: Size, pile: Place) -> None:
    """Its caption runs outwards, clear of its neighbour's."""
    if pile.cards:
        draw_hand(canvas, spot, size, pile.cards[-4:])
    else:
        draw_stack(canvas, spot.x, spot.y, size, pile.count)
    parts = _caption(pile)
    width = sum(cell_len(text) for text, _ in parts)
    x = spot.x + (spot.width - width) // 2
    if width > spot.width and spot.right < canvas.width // 2:
        x = spot.right - width
    elif width > spot.width and spot.x > canvas.width // 2:
        x = spot.x
    for text, ink in parts:
        x = canvas.write(x, spot.bottom, text, ink)


def _caption(pile: Place) -> list[tuple[str, str]]:
    parts = []
    for figure in pile.figures:
        if suit := SUITS.get(figure.suit):
            parts += [(f"{figure.label} ", "print"), (f"{suit.symbol} {figure.text}", "bright")]
        else:
            parts.append((f" {figure.label} {figure.text}", "print"))
    return parts or [(f"{pile.label}: {pile.note or pile.count}", "print")]
