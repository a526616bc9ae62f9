"""Choosing a Blackjack table."""

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import HouseRules
from cardgames.tables.blackjack.view import BlackjackSetup
from cardgames.tables.deals import Deals
from cardgames.ui.screens.blackjack import local_blackjack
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
        await self._play(BlackjackSetup(Variant.CLASSIC))

    async def _choose_house(self) -> None:
        from cardgames.ui.screens.house import HouseScreen

        await self.games.open(HouseScreen(HouseRules(), self._casino))

    async def _casino(self, rules: HouseRules) -> None:
        await self._play(BlackjackSetup(Variant.CASINO, rules))

    async def _play(self, setup: BlackjackSetup) -> None:
        await self.games.play(local_blackjack(self.games, setup, Deals()))
