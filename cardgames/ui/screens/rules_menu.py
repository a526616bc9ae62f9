"""Reading a game's rules without starting it."""

from functools import partial

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.snap import SnapRules
from cardgames.text.rules import Page, blackjack_page, snap_page
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.screens.page import PageScreen
from cardgames.ui.widgets.menu import Item


class RulesMenu(MenuScreen):
    def __init__(self) -> None:
        pages = {
            "s": snap_page(SnapRules()),
            "b": blackjack_page(Variant.CLASSIC),
            "c": blackjack_page(Variant.CASINO),
            "n": blackjack_page(Variant.SHOWDOWN),
        }
        items = [
            Item(key, page.title, "", partial(self._read, page)) for key, page in pages.items()
        ]
        super().__init__("Rules", "Which game?", items)

    async def _read(self, page: Page) -> None:
        await self.games.open(PageScreen(page))
