"""The trainer's menus."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from cardgames.games.blackjack.options import SYSTEM, system_in
from cardgames.games.blackjack.rules.systems import SYSTEMS, System
from cardgames.games.blackjack.screens.chart import ChartScreen
from cardgames.games.blackjack.screens.count_drills import (
    CountDownDrill,
    RunningCountDrill,
    TrayDrill,
    TrueCountDrill,
)
from cardgames.games.blackjack.screens.index_table import IndexTable
from cardgames.games.blackjack.screens.plan import PlanScreen
from cardgames.games.blackjack.screens.progress import ProgressScreen
from cardgames.games.blackjack.screens.strategy_drills import IndexDrill, StrategyDrill
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.widgets.menu import Item

Entry = tuple[str, str, str, Callable[[], BaseScreen]]


class _Screens(MenuScreen):
    def __init__(self, heading: str, question: str, entries: list[Entry]) -> None:
        super().__init__(heading, question, self._items(entries))

    def _items(self, entries: list[Entry]) -> list[Item]:
        return [
            Item(key, label, detail, partial(self._go, to)) for key, label, detail, to in entries
        ]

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


class SystemMenu(MenuScreen):
    def __init__(self, chosen: System) -> None:
        items = [
            Item(name[0], system.title, _about(system), partial(self._choose, name))
            for name, system in SYSTEMS.items()
        ]
        super().__init__("Counting system", "Which do you count by?", items)
        self.menu.position = list(SYSTEMS).index(chosen.name)

    async def _choose(self, name: str) -> None:
        self.app.user.change({SYSTEM.setting: name})
        await self.close()


def _about(system: System) -> str:
    kind = "with a true count" if system.has_true_count else "with no division"
    return f"Cards count up to {max(system.tags)}, {kind}"


def _count_drills(system: System) -> list[Entry]:
    """The tray is judged only to make a true count."""
    if not system.has_true_count:
        return [("t", "Running count", "Carry it on through a shoe", RunningCountDrill)]
    return [
        ("t", "True count", "From the running count", TrueCountDrill),
        ("r", "Discard tray", "Judge the decks that are gone", TrayDrill),
    ]


def _lessons(system: System) -> list[Entry]:
    return [
        ("c", "Strategy chart", "For the house rules in your settings", ChartScreen),
        ("s", "Strategy drill", "Brings back your own mistakes", _which_hands),
        ("d", "Count down a deck", f"{system.title}, against the clock", _what_pace),
        *_count_drills(system),
        ("x", "Index table", "When the count overrules the chart", IndexTable),
        ("i", "Index plays", "A drill of that table", IndexDrill),
        ("b", "Betting plan", "What to bet, win and risk", PlanScreen),
        ("p", "Progress", "Week by week: are you ready?", ProgressScreen),
        ("y", "Counting system", f"You count by {system.title}", partial(SystemMenu, system)),
    ]


class TrainerMenu(_Screens):
    def __init__(self) -> None:
        super().__init__("Trainer", "Get better at Blackjack", [])

    def body(self) -> ComposeResult:
        self.uncovered()
        return super().body()

    def uncovered(self) -> None:
        """The system may have changed."""
        lessons = _lessons(system_in(self.app.user.settings))
        self.menu.show(self.menu.heading, self._items(lessons))
