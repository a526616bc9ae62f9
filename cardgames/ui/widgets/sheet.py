"""A page of figures and charts."""

from collections.abc import Callable

from cardgames.ui.canvas import Canvas
from cardgames.ui.widgets.painted import Painted, inks


class Sheet(Painted):
    COMPONENT_CLASSES = inks("heading quiet bar")

    def __init__(self, painter: Callable[[Canvas], None]) -> None:
        super().__init__()
        self._painter = painter

    def paint(self, canvas: Canvas) -> None:
        self._painter(canvas)
