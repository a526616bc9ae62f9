"""Cards and hands, drawn at whatever size there is room for."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region, Size

from cardgames.engine.cards import Card, Rank
from cardgames.ui.canvas import Canvas
from cardgames.ui.charts import draw_figure
from cardgames.ui.pictures import draw_picture, has_picture

_WITH_PICTURES = (Size(17, 13), Size(15, 11), Size(13, 9), Size(11, 7))
_NARROW = (Size(5, 4), Size(5, 3))
SIZES = (*_WITH_PICTURES, Size(7, 5), Size(7, 4), *_NARROW)
TILE = Size(4, 1)
BOLD_SIZES = (Size(24, 16), Size(12, 9), Size(12, 7))
"""Those at which `draw_bold_card` has room for its figure."""

# The papers that a card can be printed on: as it is, to part it from its neighbours in a column,
# out of play for now, and singled out.
FACE, SHADE, DIM, LIT = "face", "shade", "dim", "lit"

# The rows, out of seven, that have a pip on each side, and a pip in the middle.
_PIPS = {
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
_SPREAD = {5: (0, 1, 1, 2, 3, 3, 4), 11: (0, 2, 3, 5, 7, 8, 10)}
"""Where those seven fall, by the rows that there are. Otherwise they are the middle seven."""
_COURT = {Rank.JACK: "♞", Rank.QUEEN: "♛", Rank.KING: "♚"}


def corner(size: Size) -> int:
    """The columns of a covered card that must show for its rank and suit to be read."""
    return 3 if size in _NARROW else 4


def largest(width: int, height: int, cards: int = 1) -> Size:
    """The largest size at which `cards` overlapping cards fit; `TILE` if none does."""
    for size in SIZES:
        if size.height <= height and size.width + corner(size) * (cards - 1) <= width:
            return size
    return TILE


def narrowed(size: Size, step: int) -> Size:
    """Plain cards that lie `step` apart look calmer slim and whole than overlapped."""
    is_plain = size not in _WITH_PICTURES and size not in _NARROW
    return Size(step, size.height) if is_plain and corner(size) <= step < size.width else size


def draw_card(
    canvas: Canvas,
    x: int,
    y: int,
    size: Size,
    card: Card | None,
    paper: str = FACE,
    covered: bool = False,
) -> None:
    """None is a card face down. One that will be `covered` has no lower index to be cut."""
    canvas.paste(x, y, _face(card, size, paper, covered) if card else _back(size))


@lru_cache(maxsize=16)
def _back(size: Size) -> Canvas:
    draw_backs(back := Canvas(*size), 0, 0, size)
    return back


@lru_cache(maxsize=256)
def _face(card: Card, size: Size, paper: str, covered: bool) -> Canvas:
    face, ink = Canvas(*size), f"{card.suit.name.lower()} on {paper}"
    area, index = face.region, rank_and_suit(card)
    face.fill(area, " ", ink)
    # Half a column of felt comes with each card, so that no two run together.
    face.fill(Region(0, 0, 1, size.height), "▐", f"{paper} on felt")
    face.write(1, 0, index, ink)
    if size in _NARROW:  # These lie so close that a ten's suit would be covered.
        face.write(1, 0, f"{_rank(card):3}", ink)
        face.write(1, 1, card.suit.symbol, ink)
        face.write(3, size.height - 1, card.suit.symbol, ink)
    elif size != TILE:
        if not covered:
            face.write(max(1, size.width - 1 - len(index)), size.height - 1, index, ink)
        inside = area.shrink((1, 2, 1, 2))
        if size not in _WITH_PICTURES:
            face.centre(size.height // 2, _COURT.get(card.rank, card.suit.symbol), ink)
        elif has_picture(card):
            draw_picture(face, inside, card, paper)
        else:
            _draw_pips(face, inside, card, ink)
    return face


def _draw_pips(canvas: Canvas, area: Region, card: Card, ink: str) -> None:
    middle, aside = area.x + area.width // 2, area.width // 3
    sides, centre = _PIPS[card.rank]
    down = _SPREAD.get(area.height) or range((area.height - 7) // 2, area.height)
    for rows, columns in ((sides, (middle - aside, middle + aside)), (centre, (middle,))):
        for row in rows:
            for column in columns:
                canvas.write(column, area.y + down[row], card.suit.symbol, ink)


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
    area, ink, index = Region(x, y, *size), card.suit.name.lower(), rank_and_suit(card)
    canvas.fill(area, " ", ink)
    canvas.write(x + 1, y, index, ink)
    canvas.write(area.right - 1 - len(index), area.bottom - 1, index, ink)
    draw_figure(canvas, area.shrink((1, 1, 1, 1)), _rank(card), ink)


def rank_and_suit(card: Card) -> str:
    return _rank(card) + card.suit.symbol


def _rank(card: Card) -> str:
    return card.rank.label if card.rank is Rank.TEN else card.code[0]


def draw_hand(canvas: Canvas, area: Region, size: Size, cards: Sequence[Card | None]) -> None:
    """Centre a hand in `area`, overlapping its cards as far as it must."""
    if size == TILE:
        _draw_tiles(canvas, area, cards)
        return
    step = min(size.width - 2, (area.width - size.width) // max(1, len(cards) - 1))
    x = area.x + (area.width - size.width - step * (len(cards) - 1)) // 2
    for position, card in enumerate(cards):
        draw_card(
            canvas, x + position * step, area.y, size, card, covered=position < len(cards) - 1
        )


def _draw_tiles(canvas: Canvas, area: Region, cards: Sequence[Card | None]) -> None:
    """Rows of tiles; if even those overflow, the latest cards are the ones kept."""
    per_row = max(1, area.width // TILE.width)
    shown = cards[-per_row * max(1, area.height) :]
    left = area.x + (area.width - TILE.width * min(per_row, len(shown))) // 2
    for position, card in enumerate(shown):
        row, column = divmod(position, per_row)
        paper = SHADE if (area.y + row) % 2 else FACE
        draw_card(canvas, left + column * TILE.width, area.y + row, TILE, card, paper)
    if len(shown) < len(cards):
        canvas.write(left + 1, area.y, f"+{len(cards) - len(shown) + 1:<2}", "edge")


def draw_stack(canvas: Canvas, x: int, y: int, size: Size, cards: int) -> None:
    """A face-down stack, or the outline of where one was."""
    if cards:
        draw_card(canvas, x, y, size, None)
    else:
        canvas.frame(Region(x, y, *size), "print")
