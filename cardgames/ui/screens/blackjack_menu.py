"""Choosing a Blackjack table."""

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import HouseRules
from cardgames.storage.local import blackjack_chair
from cardgames.tables.blackjack.view import BlackjackSetup
from cardgames.tables.deals import Deals
from cardgames.ui.screens.blackjack import BlackjackScreen
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.widgets.menu import Item


class BlackjackMenu(MenuScreen):
    def __init__(self) -> None:
        items = [
            Item("b", "Classic", "You against the computer, no bets", self._classic),
            Item("c", "Casino", "Chips, splits and house rules", self._choose_house),
        ]
        super().__init__("Blackjack", "Which table?", items)

    async def _classic(self) -> None:
        await self._play(Variant.CLASSIC, None)

    async def _choose_house(self) -> None:
        from cardgames.ui.screens.house import HouseScreen

        await self.games.open(HouseScreen(self._casino))

    async def _casino(self, rules: HouseRules) -> None:
        await self._play(Variant.CASINO, rules)

    async def _play(self, variant: Variant, rules: HouseRules | None) -> None:
        app = self.games
        setup = BlackjackSetup(variant, rules, delay_ms=app.home.settings.delay_ms)
        await app.play(BlackjackScreen(blackjack_chair(app.home, app.clock, setup, Deals())))
