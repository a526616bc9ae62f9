"""The welcome screen's menu: every game, beside a picture of the chosen one's table."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, count

from textual.geometry import Region, Size

from cardgames.engine.cards import Card
from cardgames.table.entry import Poster
from cardgames.ui.canvas import Canvas, fit, wrap
from cardgames.ui.card_art import SIZES, corner, draw_hand
from cardgames.ui.menu import Menu
from cardgames.ui.plates import draw_plate

_LIST_WIDTH, _GAP = 39, 2
_LARGEST = Size(150, 43)
_ABOVE, _BELOW = 2, 4
"""The rows for the heading, and for the minor items."""
_NO_GAME = ("AS KH QC JD TS", "")


class PosterMenu(Menu):
    def __init__(self, posters: Mapping[str, tuple[Poster, str]]) -> None:
        """By key, each poster and what its game is about."""
        super().__init__("", [])
        self._posters = {key: (poster.picture, about) for key, (poster, about) in posters.items()}
        self.records: dict[str, str] = {}
        self.notes = {key: "" for key, (poster, _) in posters.items() if poster.note}

    def paint(self, canvas: Canvas) -> None:
        if not self.items:
            return
        width, height = min(canvas.width - 2, _LARGEST.width), min(canvas.height, _LARGEST.height)
        x, y = (canvas.width - width) // 2, (canvas.height - height) // 2
        canvas.centre(y, self.heading, "bright")
        self.paint_minor(canvas, (canvas.width - 78) // 2, y + height - _BELOW, 78)
        area = Region(x, y + _ABOVE, width, height - _ABOVE - _BELOW)
        if first := int(self.items[0].key not in self._posters):  # Its words need the whole width.
            top, area = area.split_horizontal(1)
            self.paint_item(canvas, top, 0)
        games, table = area.split_vertical(_LIST_WIDTH)
        self._paint_games(canvas, games, range(first, self.major))
        key = self.items[self.position].key
        picture, about = self._posters.get(key, _NO_GAME)
        _paint_poster(canvas, table.shrink((0, 0, 0, 1)), picture, about, self.records.get(key, ""))

    def _paint_games(self, canvas: Canvas, area: Region, games: range) -> None:
        is_roomy = area.height >= 2 * len(games) + 1
        rows = [1 + (is_roomy or self.items[game].key in self.notes) for game in games]
        tops = accumulate(rows, initial=area.y + max(0, area.height - sum(rows) + is_roomy) // 2)
        for position, y in zip(games, tops, strict=False):
            self.paint_item(canvas, Region(area.x, y, area.width, 1), position)
            if note := self.notes.get(self.items[position].key):
                canvas.write(area.x + 6, y + 1, fit(note, area.width - 6), "print")


def _paint_poster(canvas: Canvas, area: Region, picture: str, about: str, record: str) -> None:
    canvas.frame(area, "print")
    inside, lines = area.shrink((1, 1, 1, 1)), wrap(about, area.width - 4)
    canvas.paste(*inside.offset, _table(picture, inside.size - (0, len(lines))))
    for y, line in enumerate(lines, inside.bottom - len(lines)):
        canvas.centre(y, line, "bold", inside)
    canvas.centre(inside.bottom, record and f" {record} ", "bright", inside)


@lru_cache(maxsize=16)
def _table(picture: str, room: Size) -> Canvas:
    """A `Poster.picture`, with the largest cards that fit, and a plate under each named pile."""
    lines = [[pile.rpartition(":") for pile in line.split("|")] for line in picture.split("/")]

    def widths(size: Size) -> list[list[int]]:
        step = max(corner(size), size.width * 2 // 3)
        return [[size.width + step * (len(p[2].split()) - 1) + _GAP for p in ps] for ps in lines]

    def fits(size: Size) -> bool:
        widest = max(map(sum, widths(size)))
        return widest <= room.width and (size.height + 1) * len(lines) <= room.height

    table, size, others = Canvas(*room), next(filter(fits, SIZES), SIZES[-1]), count(2)
    air = max(0, room.height - (size.height + 1) * len(lines)) // (len(lines) + 1)
    for row, (piles, spans) in enumerate(zip(lines, widths(size), strict=True)):
        gap = max(0, room.width - sum(spans)) // (len(piles) + 1)
        x, y = gap + _GAP // 2, air + row * (size.height + 1 + air)
        for (name, _, codes), span in zip(piles, spans, strict=True):
            cards = [None if code == "##" else Card.parse(code) for code in codes.split()]
            draw_hand(table, Region(x, y, span - _GAP, size.height), size, cards)
            if name := name.strip():
                seat, width = 1 if name == "You" else next(others), len(name) + 2
                left = min(x + (span - _GAP - width) // 2, room.width - width)
                draw_plate(table, left, y + size.height, seat, name, width=width)
            x += span + gap
    return table
