"""The trainer: a path from the first drill to being ready, and the menus on the way."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult

from cardgames.games.blackjack.coach.casino import casino_of
from cardgames.games.blackjack.coach.marks import Marks, Skill
from cardgames.games.blackjack.coach.progress import GOALS, passing, standing
from cardgames.games.blackjack.options import SYSTEM
from cardgames.games.blackjack.rules.systems import SYSTEMS, System
from cardgames.games.blackjack.screens.casino_line import CasinoLine, CoachScreen
from cardgames.games.blackjack.screens.chart import ChartScreen
from cardgames.games.blackjack.screens.count_drills import (
    CountDownDrill,
    RunningCountDrill,
    TrayDrill,
    TrueCountDrill,
)
from cardgames.games.blackjack.screens.index_table import IndexTable
from cardgames.games.blackjack.screens.plan import PlanScreen, practise
from cardgames.games.blackjack.screens.progress import ProgressScreen
from cardgames.games.blackjack.screens.strategy_drills import IndexDrill, StrategyDrill
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.shell import Action
from cardgames.ui.widgets.menu import Item

Opens = Callable[[], BaseScreen]
Entry = tuple[str, str, str, Opens]
_READY = "You have done every step, and meet all four goals"


class _Screens(MenuScreen):
    def __init__(self, heading: str, question: str, entries: list[Entry]) -> None:
        super().__init__(heading, question, self._items(entries))

    def _items(self, entries: list[Entry]) -> list[Item]:
        return [
            Item(key, label, detail, partial(self._go, to)) for key, label, detail, to in entries
        ]

    async def _go(self, screen: Opens) -> None:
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
        await self.app.change_settings({SYSTEM.setting: name}, self.close)


def _about(system: System) -> str:
    kind = "with a true count" if system.has_true_count else "with no division"
    return f"Cards count up to {max(system.tags)}, {kind}"


class Step(NamedTuple):
    """`task` is what is left to do, for someone who is on this step."""

    key: str
    name: str
    about: str
    go: Action
    is_done: bool
    task: str


class TrainerMenu(_Screens, CoachScreen):
    def __init__(self) -> None:
        super().__init__("Trainer", "", [])

    def subtitle(self) -> ComposeResult:
        self._line = CasinoLine(self.casino)
        yield self._line

    def on_mount(self) -> None:
        self.menu.position = self._list()

    def uncovered(self) -> None:
        """A step may be done, or the casino changed."""
        self.casino = casino_of(self.app.user)
        self._line.show(self.casino)
        self._list()

    def _list(self) -> int:
        """Return the place of the step that the learner is on."""
        steps = self._steps()
        to_do = [step for step in steps if not step.is_done]
        now = steps.index(to_do[0]) if to_do else len(steps) - 1
        items = [
            Item(
                step.key,
                f"{'✓' if step.is_done else n} {step.name}",
                step.task if step in to_do[:1] else step.about,
                step.go,
            )
            for n, step in enumerate(steps, 1)
        ]
        heading = f"Step {now + 1} of {len(steps)}: {steps[now].name}"
        if len(to_do) > 1:
            heading += f". Next: {to_do[1].name}"
        self.menu.show(heading if to_do else _READY, items + self._items(self._references()))
        return now

    def _steps(self) -> list[Step]:
        user, casino = self.app.user, self.casino
        marks = Marks(user.history, user.player.key, casino.system)
        found = {skill: marks.of(skill) for skill in Skill}

        def drill(skill: Skill, key: str, name: str, about: str, screen: Opens) -> Step:
            run = passing(skill, found[skill])
            task = f"Get {run.goal.needed} of {run.goal.latest} right. You have {run.good}."
            return Step(key, name, about, partial(self._go, screen), run.is_met, task)

        met = sum(standing(skill, found[skill]).is_met for skill in GOALS)
        return [
            drill(Skill.PLAY, "s", "Strategy drill", "Brings back your mistakes", _which_hands),
            drill(Skill.COUNT_DOWN, "d", "Count down a deck", "Against the clock", _what_pace),
            drill(Skill.COUNT, "t", *_count_drill(casino.system)),
            drill(Skill.INDEX, "i", "Index plays", "When the count beats the chart", IndexDrill),
            Step(
                "b",
                "Betting plan",
                "What to bet, win and risk",
                partial(self._go, PlanScreen),
                bool(casino.fitting_plan),
                "It no longer fits: work it out again." if casino.plan else "Adopt one.",
            ),
            Step(
                "g",
                "Go to the table",
                f"Every {'bet and ' if casino.fitting_plan else ''}move is graded",
                self._practise,
                met == len(GOALS),
                f"Meet Progress's {len(GOALS)} goals. You have {met}.",
            ),
        ]

    def _references(self) -> list[Entry]:
        """The tray is judged only to make a true count."""
        system = self.casino.system
        tray: list[Entry] = [("r", "Discard tray", "", TrayDrill)] if system.has_true_count else []
        return [
            ("c", "Strategy chart", "", ChartScreen),
            ("x", "Index table", "", IndexTable),
            *tray,
            ("p", "Progress", "", ProgressScreen),
            ("y", "Counting system", "", partial(SystemMenu, system)),
        ]

    async def _practise(self) -> None:
        await practise(self.app, self.casino)


def _count_drill(system: System) -> tuple[str, str, Opens]:
    if system.has_true_count:
        return "True count", "From the running count", TrueCountDrill
    return "Running count", "Carry it on through a shoe", RunningCountDrill
