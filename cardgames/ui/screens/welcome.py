"""The first screen."""

from functools import partial
from importlib import import_module

from cardgames.storage.history import RETRY_SECONDS, Slot
from cardgames.ui.screens.base import QUIT, RULES, BaseScreen
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.menu import Item

# Each screen is imported only when it is chosen, to start quickly. One with no detail is minor.
_DOORS = [
    ("s", "Play Snap", "Spot the pair before the computer does", "snap_setup.SnapSetupScreen"),
    ("b", "Play Blackjack", "Get close to 21, but not over", "blackjack_menu.BlackjackMenu"),
    ("r", "Read the rules", "How each game is played", "rules_menu.RulesMenu"),
    ("d", "Sort the deck", "All 52 cards, in four orders", "sort.SortScreen"),
    ("h", "Host a table", "", "host.HostScreen"),
    ("j", "Join a table", "", "join.JoinScreen"),
    ("t", "Trainer", "", "trainer.TrainerMenu"),
    ("i", "Statistics", "", "stats.StatsScreen"),
    ("p", "Players", "", "players.PlayersScreen"),
    ("o", "Settings", "", "settings.SettingsScreen"),
]


class WelcomeScreen(MenuScreen):
    def __init__(self) -> None:
        super().__init__("cardgames", "", [])

    def on_mount(self) -> None:
        self.list_choices()
        self.set_interval(RETRY_SECONDS, self._catch_up)

    def _catch_up(self) -> None:
        """This screen lies under every other, so it is always there to do this."""
        history = self.games.home.history
        if history.is_locked:
            history.catch_up()
            for screen in self.app.screen_stack:
                if isinstance(screen, BaseScreen):
                    screen.show_warning()

    def on_screen_resume(self) -> None:
        self.list_choices()

    def list_choices(self) -> None:
        home = self.games.home
        items = [
            Item(key, label, detail, partial(self._go, to)) for key, label, detail, to in _DOORS
        ]
        if slot := home.history.to_resume(home.player.key):
            resume = partial(self._resume, slot)
            items.insert(
                0,
                Item(
                    "c", "Carry on", f"Your unfinished {slot.game.partition('-')[0]} game", resume
                ),
            )
        if self.games.last_sitting:
            items.append(Item("v", "Review", "", partial(self._go, "review.ReviewScreen")))
        several = len(home.players) > 1
        greeting = f"Playing as {home.player.name}" if several else "Welcome to the card table"
        self.menu.show(greeting, [*items, Item("q", "Quit", "", self.games.action_quit)])
        self.show_bars()

    def common_hints(self) -> list[Hint]:
        return [RULES, QUIT]

    async def action_back(self) -> None:
        """There is nothing behind this screen."""

    async def _go(self, to: str) -> None:
        module, name = to.split(".")
        await self.games.open(getattr(import_module(f"{__package__}.{module}"), name)())

    async def _resume(self, slot: Slot) -> None:
        from cardgames.storage.local import resumed_chair
        from cardgames.ui.screens.screen_for import screen_for

        if chair := resumed_chair(self.games.home, self.games.clock, slot):
            await self.games.play(screen_for(chair))
        else:
            self.list_choices()
