"""Reading a game's rules without starting it."""

from functools import partial

from cardgames.text.rules import Page, every_page
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.screens.page import PageScreen
from cardgames.ui.widgets.menu import Item


class RulesMenu(MenuScreen):
    def __init__(self) -> None:
        super().__init__("Rules", "Which game?", [])

    def on_mount(self) -> None:
        pages = every_page(self.games.home.settings.casino)
        items = [
            Item(name[0].lower(), name, about, partial(self._read, page))
            for name, about, page in pages
        ]
        self.menu.show("Which game?", items)

    async def _read(self, page: Page) -> None:
        await self.games.open(PageScreen(page))
