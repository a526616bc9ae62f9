"""The notice that covers a screen while the window is too small for it."""

from textual.geometry import Size

from cardgames.ui.canvas import Canvas
from cardgames.ui.widgets.painted import Painted

SMALLEST = Size(80, 22)


def is_too_small(size: Size) -> bool:
    return size.width < SMALLEST.width or size.height < SMALLEST.height


class TooSmall(Painted):
    def paint(self, canvas: Canvas) -> None:
        lines = (
            "Window too small",
            f"Needs {SMALLEST.width}x{SMALLEST.height}",
            f"It is {canvas.width}x{canvas.height}",
            "q quits",
        )
        for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
            canvas.centre(y, line)
