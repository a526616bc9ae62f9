"""The first screen. It imports each of the others only when it is chosen, to start quickly."""

from cardgames.ui.screens.base import QUIT, RULES
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.menu import Item


class WelcomeScreen(MenuScreen):
    def __init__(self) -> None:
        items = [
            Item("s", "Play Snap", "Spot the pair before the computer does", self._snap),
            Item("b", "Play Blackjack", "Get close to 21, but not over", self._blackjack),
            Item("r", "Read the rules", "How each game is played", self._rules),
            Item("d", "Sort the deck", "All 52 cards, in four orders", self._sort),
            Item("h", "Host a table", "Play with friends on a network", self._host, True),
            Item("j", "Join a table", "You need the host's address", self._join),
            Item("q", "Quit", "", self._quit, new_group=True),
        ]
        super().__init__("cardgames", "Welcome to the card table", items)

    def common_hints(self) -> list[Hint]:
        return [RULES, QUIT]

    async def action_back(self) -> None:
        """There is nothing behind this screen."""

    async def _snap(self) -> None:
        from cardgames.ui.screens.snap_setup import SnapSetupScreen

        await self.games.open(SnapSetupScreen())

    async def _blackjack(self) -> None:
        from cardgames.ui.screens.blackjack_menu import BlackjackMenu

        await self.games.open(BlackjackMenu())

    async def _rules(self) -> None:
        from cardgames.ui.screens.rules_menu import RulesMenu

        await self.games.open(RulesMenu())

    async def _sort(self) -> None:
        from cardgames.ui.screens.sort import SortScreen

        await self.games.open(SortScreen())

    async def _host(self) -> None:
        from cardgames.ui.screens.host import HostScreen

        await self.games.open(HostScreen())

    async def _join(self) -> None:
        from cardgames.ui.screens.join import JoinScreen

        await self.games.open(JoinScreen())

    async def _quit(self) -> None:
        await self.games.action_quit()
