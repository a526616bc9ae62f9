"""The trainer's menus."""

from collections.abc import Callable
from functools import partial

from cardgames.games.blackjack.screens.chart import ChartScreen
from cardgames.games.blackjack.screens.count_drills import CountDownDrill, TrueCountDrill
from cardgames.games.blackjack.screens.plan import PlanScreen
from cardgames.games.blackjack.screens.progress import ProgressScreen
from cardgames.games.blackjack.screens.strategy_drills import IndexDrill, StrategyDrill
from cardgames.games.blackjack.screens.tray_drill import TrayDrill
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.widgets.menu import Item

Entry = tuple[str, str, str, Callable[[], BaseScreen]]


class _Screens(MenuScreen):
    def __init__(self, heading: str, question: str, entries: list[Entry]) -> None:
        items = [
            Item(key, label, detail, partial(self._go, to)) for key, label, detail, to in entries
        ]
        super().__init__(heading, question, items)

    async def _go(self, screen: Callable[[], BaseScreen]) -> None:
        await self.app.open(screen())


def _which_hands() -> BaseScreen:
    kinds = {
        "all": "Every kind",
        "hard": "No ace that counts 11",
        "soft": "An ace that counts 11",
        "pairs": "Split or not",
    }
    entries: list[Entry] = [
        (kind[0], kind.title(), kinds[kind], partial(StrategyDrill, kind)) for kind in kinds
    ]
    return _Screens("Strategy drill", "Which hands?", entries)


def _what_pace() -> BaseScreen:
    paces = {"Your own": 0, "Slow": 1500, "Steady": 1000, "Quick": 600, "Expert": 400}
    entries: list[Entry] = [
        (
            str(n),
            name,
            f"{ms:,} ms a card" if ms else "Space turns each card",
            partial(CountDownDrill, ms),
        )
        for n, (name, ms) in enumerate(paces.items(), 1)
    ]
    return _Screens("Count down a deck", "At what pace?", entries)


class TrainerMenu(_Screens):
    def __init__(self) -> None:
        entries: list[Entry] = [
            ("c", "Strategy chart", "For the house rules in your settings", ChartScreen),
            ("s", "Strategy drill", "Brings back your own mistakes", _which_hands),
            ("d", "Count down a deck", "Hi-Lo, against the clock", _what_pace),
            ("t", "True count", "From the running count", TrueCountDrill),
            ("r", "Discard tray", "Judge the decks that are gone", TrayDrill),
            ("i", "Index plays", "When the count overrules the chart", IndexDrill),
            ("b", "Betting plan", "What to bet, win and risk", PlanScreen),
            ("p", "Progress", "Week by week: are you ready?", ProgressScreen),
        ]
        super().__init__("Trainer", "Get better at Blackjack", entries)
