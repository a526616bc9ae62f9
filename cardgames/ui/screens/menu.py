"""A screen that is one list of choices."""

from collections.abc import Sequence

from textual.app import ComposeResult

from cardgames.ui.bindings import key
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.menu import Item, Menu

_ITEM_KEYS = "abcdefghijklmnoprstuvwxyz123456789"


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
