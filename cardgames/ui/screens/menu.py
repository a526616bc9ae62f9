"""Screens that are one list: of choices, or of many lines."""

from collections.abc import Callable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from cardgames.ui.bars import Hint
from cardgames.ui.canvas import Canvas, Painted, fit, inks
from cardgames.ui.keys import key
from cardgames.ui.menu import Item, Menu
from cardgames.ui.screens.base import BaseScreen

_ITEM_KEYS = "abcdefghijklmnoprstuvwxyz123456789"
_FAR = 10**9


class MenuScreen(BaseScreen):
    BINDINGS = [
        key("up", "move(-1)"),
        key("down", "move(1)"),
        key("left", "cross(-1)"),
        key("right", "cross(1)"),
        key("enter", "choose"),
        *(key(letter, f"pick('{letter}')") for letter in _ITEM_KEYS),
    ]

    def __init__(self, heading: str, question: str, items: Sequence[Item]) -> None:
        super().__init__()
        self.heading = heading
        self.menu = Menu(question, items)

    def body(self) -> ComposeResult:
        yield self.menu

    def hints(self) -> list[Hint]:
        return [Hint("up down", "Move"), Hint("enter", "Choose")]

    def action_move(self, step: int) -> None:
        self.menu.move(step)

    def action_cross(self, step: int) -> None:
        self.menu.cross(step)

    async def action_choose(self) -> None:
        await self.menu.items[self.menu.position].choose()

    async def action_pick(self, letter: str) -> None:
        for position, item in enumerate(self.menu.items):
            if item.key == letter:
                self.menu.move(position - self.menu.position)
                await item.choose()


class Listing(Painted):
    """A click chooses a line, and a click on the chosen line presses Enter."""

    COMPONENT_CLASSES = inks("heading chosen")
    position = length = 0
    _first = 0
    _above: Sequence[str] = ()

    def show(self, above: Sequence[str], length: int, line: Callable[[int], str]) -> None:
        self._above, self.length, self._line = above, length, line
        self.move(0)

    def move(self, step: int) -> None:
        self.position = max(0, min(self.position + step, self.length - 1))
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        for y, line in enumerate(self._above):
            canvas.write(2, y, fit(line, canvas.width - 2), "heading")
        top = len(self._above)
        rows = max(1, canvas.height - top)
        self._first = max(min(self._first, self.position), self.position - rows + 1)
        for position in range(self._first, min(self._first + rows, self.length)):
            area = Region(0, top + position - self._first, canvas.width, 1)
            mark, ink = ("▸", "chosen") if position == self.position else (" ", "")
            canvas.fill(area, " ", ink)
            canvas.write(0, area.y, fit(f"{mark} {self._line(position)}", area.width), ink)
            if ink:
                canvas.hotspot(area, "enter")

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is not None and offset.y >= len(self._above):
            self.move(self._first + offset.y - len(self._above) - self.position)

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)


class ListScreen(BaseScreen):
    BINDINGS = [
        key("up", "move(-1)"),
        key("down", "move(1)"),
        key("pageup", "move(-20)"),
        key("pagedown", "move(20)"),
        key("home", f"move({-_FAR})"),
        key("end", f"move({_FAR})"),
        key("enter", "choose"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.listing = Listing()

    def body(self) -> ComposeResult:
        yield self.listing

    async def choose(self, position: int) -> None:
        raise NotImplementedError

    def action_move(self, step: int) -> None:
        self.listing.move(step)

    async def action_choose(self) -> None:
        if self.listing.length:
            await self.choose(self.listing.position)
