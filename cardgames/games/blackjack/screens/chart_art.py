"""A grid in the shape of the strategy chart: hard, soft and pairs, side by side."""

from collections.abc import Callable

from textual.geometry import Region

from cardgames.games.blackjack.coach.strategy import ROWS
from cardgames.games.blackjack.coach.values import VALUES, letter
from cardgames.ui.canvas import Canvas
from cardgames.ui.widgets.painted import inks
from cardgames.ui.widgets.sheet import Sheet

_BLOCKS = {"H": "Hard", "S": "Soft", "P": "Pairs"}
_LABEL = 4


class ChartSheet(Sheet):
    COMPONENT_CLASSES = inks("empty hit stand double split surrender")


def cell_width(canvas: Canvas) -> int:
    return max(2, min(4, (canvas.width // len(_BLOCKS) - _LABEL - 2) // len(VALUES)))


def draw_chart(canvas: Canvas, cell: Callable[[str, int], tuple[str, str]]) -> Region:
    """`cell` gives the text and ink for a row and an upcard. Returns the room left over."""
    width = cell_width(canvas)
    block = _LABEL + width * len(VALUES) + 2
    left, top = (canvas.width - len(_BLOCKS) * block) // 2 + 1, max(0, canvas.height - 19) // 3
    for number, (kind, title) in enumerate(_BLOCKS.items()):
        x = left + number * block
        canvas.write(x, top, f"{title}, against:", "heading")
        canvas.write(
            x + _LABEL, top + 1, "".join(letter(up).center(width) for up in VALUES), "quiet"
        )
        for y, row in enumerate((row for row in ROWS if row[0] == kind), top + 2):
            canvas.write(x, y, f"{row[1]},{row[1]}" if kind == "P" else row[1:], "quiet")
            for column, upcard in enumerate(VALUES):
                text, ink = cell(row, upcard)
                canvas.write(x + _LABEL + column * width, y, text.center(width), ink)
    return Region(left + block, top + 13, 2 * block - 2, min(12, canvas.height - top - 13))
