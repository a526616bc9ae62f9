"""The felt of a game's table, which both its screen and the history draw on."""

from typing import Generic, TypeVar

from cardgames.table.contract import AnyGame
from cardgames.table.messages import SeatedView, Update
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.glyphs import LETTERS
from cardgames.ui.widgets.painted import Felt

View = TypeVar("View", bound=SeatedView)

Banner = tuple[str, str]
"""A line of status, and its ink."""


class TableFelt(Felt, Generic[View]):
    view: View | None = None
    my_seat: int | None = None
    banner: Banner = ("", "")

    def show(self, view: View, my_seat: int | None, banner: Banner) -> None:
        self.view, self.my_seat, self.banner = view, my_seat, banner
        self.redraw()

    def show_past(self, game: AnyGame, update: Update[View, object], seat: int) -> None:
        self.show(update.view, seat, ("", "print"))

    @property
    def has_halves(self) -> bool:
        """Whether a figure may use half blocks."""
        return LETTERS not in self.app.get_line_filters()

    def paint_banner(self, canvas: Canvas, y: int) -> None:
        """A long list of names gives way to the countdown after it."""
        text, ink = self.banner
        head, dot, tail = text.rpartition(" · ")
        if tail.endswith(" s"):
            text = fit(head, canvas.width - 2 - len(dot + tail)) + dot + tail
        canvas.centre(y, f" {text} " if text else "", ink)
