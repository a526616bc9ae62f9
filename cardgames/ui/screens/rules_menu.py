"""Reading a game's rules without starting it."""

from functools import partial

from cardgames.table.page import Page
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.screens.page import PageScreen
from cardgames.ui.widgets.menu import Item


class RulesMenu(MenuScreen):
    def __init__(self) -> None:
        super().__init__("Rules", "Which game?", [])

    def on_mount(self) -> None:
        pages = self.app.user.games.pages(self.app.user.settings)
        items = [Item(t.key, t.title, t.about, partial(self._read, page)) for t, page in pages]
        self.menu.show("Which game?", items)

    async def _read(self, page: Page) -> None:
        await self.app.open(PageScreen(page))
