"""A link as a QR code, two modules to a cell."""

from collections.abc import Sequence
from functools import lru_cache

import segno
from textual.filter import LineFilter
from textual.geometry import Size

from cardgames.ui.canvas import Canvas
from cardgames.ui.glyphs import LETTERS
from cardgames.ui.widgets.painted import Painted, inks

_QUIET_ZONE = 4


@lru_cache(maxsize=4)
def _modules(link: str) -> list[list[int]]:
    """With a light row added, since every code has an odd number."""
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=_QUIET_ZONE)]
    return [*rows, rows[0]]


def size_of(link: str) -> Size:
    rows = _modules(link)
    return Size(len(rows[0]), len(rows) // 2)


class QrCode(Painted):
    """Black on white in every theme. Backgrounds do most of it, as glyphs can leave gaps."""

    COMPONENT_CLASSES = inks("dark light")
    _link = ""

    def show(self, link: str) -> None:
        if link != self._link:
            self._link, self.display = link, bool(link)
            self.styles.width = size_of(link).width if link else 0
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        rows = _modules(self._link) if self._link else []
        top = (canvas.height - len(rows) // 2) // 2
        for y, pair in enumerate(zip(rows[::2], rows[1::2], strict=True), top):
            for x, (upper, lower) in enumerate(zip(*pair, strict=True)):
                canvas.write(x, y, " " if upper == lower else "▄", "dark" if upper else "light")

    def line_filters(self) -> Sequence[LineFilter]:
        """Someone who prefers letters for suits still needs the blocks."""
        return [each for each in super().line_filters() if each is not LETTERS]
