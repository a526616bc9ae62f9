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
        super().__init__("Rules", "Which game?", [])

    def on_mount(self) -> None:
        house = self.games.home.settings.casino
        pages = [
            ("s", "Snap", "Spot the pair", snap_page(SnapRules())),
            ("b", "Classic Blackjack", "Against the computer", blackjack_page(Variant.CLASSIC)),
            ("c", "Casino Blackjack", "For chips", blackjack_page(Variant.CASINO, house)),
            ("n", "Showdown", "Blackjack over a network", blackjack_page(Variant.SHOWDOWN)),
        ]
        items = [
            Item(key, name, about, partial(self._read, page)) for key, name, about, page in pages
        ]
        self.menu.show("Which game?", items)

    async def _read(self, page: Page) -> None:
        await self.games.open(PageScreen(page))
