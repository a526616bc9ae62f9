"""Reading a game's rules without starting it."""

from functools import partial

from cardgames.table.entry import Offer
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.screens.page import PageScreen
from cardgames.ui.widgets.menu import Item


class RulesMenu(MenuScreen):
    def __init__(self) -> None:
        super().__init__("Rules", "Which game?", [])

    def on_mount(self) -> None:
        offers = self.app.user.games.offers
        items = [Item(o.key, o.title, o.about, partial(self._read, o)) for o in offers]
        self.menu.show("Which game?", items)

    async def _read(self, offer: Offer) -> None:
        await self.app.open(PageScreen(self.app.user.games.page(offer, self.app.user.settings)))
