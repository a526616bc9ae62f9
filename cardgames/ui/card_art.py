"""Cards and hands, drawn at whatever size there is room for."""

from collections.abc import Sequence

from textual.geometry import Region, Size

from cardgames.engine.cards import Card, Rank
from cardgames.ui.canvas import Canvas
from cardgames.ui.charts import draw_figure

SIZES = (Size(13, 9), Size(11, 7), Size(7, 5), Size(5, 4), Size(5, 3))
TILE = Size(3, 1)
BOLD_SIZES = (Size(24, 16), Size(12, 9), Size(12, 7))
"""Those at which `draw_bold_card` has room for its figure."""

# The rows, out of seven, that have a pip on each side, and a pip in the middle.
_PIPS = {
    1: ((), (3,)),
    2: ((), (0, 6)),
    3: ((), (0, 3, 6)),
    4: ((0, 6), ()),
    5: ((0, 6), (3,)),
    6: ((0, 3, 6), ()),
    7: ((0, 3, 6), (1,)),
    8: ((0, 3, 6), (1, 5)),
    9: ((0, 2, 4, 6), (3,)),
    10: ((0, 2, 4, 6), (1, 5)),
}
_IN_FIVE_ROWS = (0, 1, 1, 2, 3, 3, 4)
_COURT = {Rank.JACK: "♞", Rank.QUEEN: "♛", Rank.KING: "♚"}


def _corner(size: Size) -> int:
    """The columns of a covered card that must show for its rank and suit to be read."""
    return 4 if size.height > 5 else 3 if size.height == 5 else 2


def largest(width: int, height: int, cards: int = 1) -> Size:
    """The largest size at which `cards` overlapping cards fit; `TILE` if none does."""
    for size in SIZES:
        if size.height <= height and size.width + _corner(size) * (cards - 1) <= width:
            return size
    return TILE


def draw_card(canvas: Canvas, x: int, y: int, size: Size, card: Card | None) -> None:
    """None is a card face down."""
    area = Region(x, y, *size)
    if card is None:
        draw_backs(canvas, x, y, size)
        return
    ink, suit, rank = card.suit.name.lower(), card.suit.symbol, _rank(card)
    if size == TILE:
        canvas.write(x, y, f"{rank:>2}{suit}", ink)
        return
    canvas.fill(area, " ", ink)
    canvas.fill(Region(x, y, 1, size.height), "▏", "edge")
    if size.height > 5:
        # The suit goes beside the rank: under it, it would be counted as one more pip.
        canvas.write(x + 1, y, rank + suit, ink)
        canvas.write(area.right - 3, area.bottom - 1, rank + suit, ink)
        _draw_middle(canvas, area.shrink((1, 3, 1, 3)), card, ink)
        return
    canvas.write(x + 1, y, rank, ink)
    canvas.write(x + 1, y + 1, suit, ink)
    if size.height == 5:
        canvas.write(x + size.width // 2, y + 2, _COURT.get(card.rank, suit), ink)
        canvas.write(area.right - 2, area.bottom - 1, rank, ink)
    else:
        canvas.write(area.right - 2, area.bottom - 1, suit, ink)


def draw_backs(canvas: Canvas, x: int, y: int, size: Size, cards: int = 1, step: int = 1) -> None:
    """Cards face down, each of which leaves `step` columns of the one before in sight."""
    inside = size.width - 2
    rows = [f"╭{'─' * inside}╮", *[f"│{'╳' * inside}│"] * (size.height - 2), f"╰{'─' * inside}╯"]
    for down, row in enumerate(["▒" * size.width] if size == TILE else rows):
        canvas.write(x, y + down, row[:step] * (cards - 1) + row, "back")


def draw_bold_card(canvas: Canvas, x: int, y: int, size: Size, card: Card) -> None:
    """One large rank in place of the pips."""
    if size not in BOLD_SIZES:
        draw_card(canvas, x, y, size, card)
        return
    area, ink, rank = Region(x, y, *size), card.suit.name.lower(), _rank(card)
    corner = rank_and_suit(card)
    canvas.fill(area, " ", ink)
    canvas.write(x + 1, y, corner, ink)
    canvas.write(area.right - 1 - len(corner), area.bottom - 1, corner, ink)
    draw_figure(canvas, area.shrink((1, 1, 1, 1)), rank, ink)


def rank_and_suit(card: Card) -> str:
    return _rank(card) + card.suit.symbol


def _rank(card: Card) -> str:
    return card.rank.label if card.rank is Rank.TEN else card.code[0]


def _draw_middle(canvas: Canvas, area: Region, card: Card, ink: str) -> None:
    middle, suit = area.x + area.width // 2, card.suit.symbol
    if card.rank in _COURT:
        canvas.frame(area, ink)
        for step, mark in enumerate((suit, _COURT[card.rank], suit), -1):
            spread = step * (area.height // 2 - 1)
            canvas.write(middle + spread, area.y + area.height // 2 + spread, mark, ink)
        return
    sides, centre = _PIPS[card.rank]
    for rows, columns in ((sides, (middle - 2, middle + 2)), (centre, (middle,))):
        for row in rows:
            for column in columns:
                down = row if area.height == 7 else _IN_FIVE_ROWS[row]
                canvas.write(column, area.y + down, suit, ink)


def draw_hand(canvas: Canvas, area: Region, size: Size, cards: Sequence[Card | None]) -> None:
    """Centre a hand in `area`, overlapping its cards as far as it must."""
    if size == TILE:
        _draw_tiles(canvas, area, cards)
        return
    gaps = max(1, len(cards) - 1)
    step = min(
        size.width - 3 if size.height > 5 else size.width - 2, (area.width - size.width) // gaps
    )
    x = area.x + (area.width - size.width - step * (len(cards) - 1)) // 2
    for position, card in enumerate(cards):
        draw_card(canvas, x + position * step, area.y, size, card)
        if card and step < 3 and position < len(cards) - 1:  # A ten has room only for a T.
            canvas.write(x + position * step + 1, area.y, card.code[0], card.suit.name.lower())


def _draw_tiles(canvas: Canvas, area: Region, cards: Sequence[Card | None]) -> None:
    """Rows of tiles; if even those overflow, the latest cards are the ones kept."""
    per_row = max(1, area.width // TILE.width)
    shown = cards[-per_row * max(1, area.height) :]
    left = area.x + (area.width - TILE.width * min(per_row, len(shown))) // 2
    for position, card in enumerate(shown):
        row, column = divmod(position, per_row)
        draw_card(canvas, left + column * TILE.width, area.y + row, TILE, card)
    if len(shown) < len(cards):
        canvas.write(left, area.y, f"+{len(cards) - len(shown) + 1:<2}", "edge")


def draw_stack(canvas: Canvas, x: int, y: int, size: Size, cards: int) -> None:
    """A face-down stack, or the outline of where one was."""
    if cards:
        draw_card(canvas, x, y, size, None)
    else:
        canvas.frame(Region(x, y, *size), "print")
