"""A screen that is one long list."""

from textual.app import ComposeResult

from cardgames.ui.bindings import key
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.listing import Listing

_FAR = 10**9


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
