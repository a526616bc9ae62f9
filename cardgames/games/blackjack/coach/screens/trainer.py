"""The trainer: a path from the first drill to being ready, and the progress along it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult

from cardgames.table.grammar import listed
from cardgames.table.scene import Page
from cardgames.ui.canvas import Canvas
from cardgames.ui.menu import Item
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.menu import MenuScreen
from cardgames.ui.shell import Action

from ...entry import SYSTEM
from ...rules.systems import SYSTEMS, System
from ..casino import casino_of
from ..progress import DECK_SECONDS, GOALS, Marks, Skill, Standing, Week, by_week, passing, standing
from . import drills
from .base import CasinoLine, CoachScreen, SheetScreen
from .chart import ChartScreen, IndexTable
from .plan import PlanScreen, practise

_WIDTH, _BAR = 76, 10
_NAMES = {Skill.PLAY: "Play", Skill.COUNT: "Count", Skill.BET: "Bet", Skill.COUNT_DOWN: "Speed"}
_GOOD = {
    Skill.PLAY: "moves right",
    Skill.COUNT: "counts right",
    Skill.BET: "bets right",
    Skill.COUNT_DOWN: f"decks right in {DECK_SECONDS} s",
}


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
        (kind[0], kind.title(), kinds[kind], partial(drills.StrategyDrill, kind)) for kind in kinds
    ]
    return _Screens("Strategy drill", "Which hands?", entries)


def _what_pace() -> BaseScreen:
    paces = {"Your own": 0, "Slow": 1500, "Steady": 1000, "Quick": 600, "Expert": 400}
    entries: list[Entry] = []
    for n, (name, ms) in enumerate(paces.items(), 1):
        about = f"{ms:,} ms a card" if ms else "Space turns each card"
        entries.append((str(n), name, about, partial(drills.CountDownDrill, ms)))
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

    async def action_pick(self, letter: str) -> None:
        """A step's number opens it too."""
        keys = {str(n): item.key for n, item in enumerate(self.menu.items[: self.menu.major], 1)}
        await super().action_pick(keys.get(letter, letter))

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
            drill(
                Skill.INDEX, "i", "Index plays", "When the count beats the chart", drills.IndexDrill
            ),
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
                partial(practise, self.app, casino),
                met == len(GOALS),
                f"Meet Progress's {len(GOALS)} goals. You have {met}.",
            ),
        ]

    def _references(self) -> list[Entry]:
        """The tray is judged only to make a true count."""
        system = self.casino.system
        tray: list[Entry] = (
            [("r", "Discard tray", "", drills.TrayDrill)] if system.has_true_count else []
        )
        return [
            ("c", "Strategy chart", "", ChartScreen),
            ("x", "Index table", "", IndexTable),
            *tray,
            ("p", "Progress", "", ProgressScreen),
            ("y", "Counting system", "", partial(SystemMenu, system)),
        ]


def _count_drill(system: System) -> tuple[str, str, Opens]:
    if system.has_true_count:
        return "True count", "From the running count", drills.TrueCountDrill
    return "Running count", "Carry it on through a shoe", drills.RunningCountDrill


def _page(system: System) -> Page:
    counted = "true count and tray drills" if system.has_true_count else "running count drill"
    return Page(
        "Progress",
        {
            "What is measured": [
                "Play: your moves at the table, and in the strategy and index drills.",
                f"Count: the table's count checks, and the {counted}.",
                "Bet: your bets at the Casino table, once you have adopted a plan's ramp.",
                "Speed: counting down a deck. A week shows the middle time of the right ones.",
                f"Count, Bet and Speed are those of {system.title}: each system has its own.",
            ],
            "Ready": [
                "You are ready when your latest tries meet all four goals at once.",
                "The goals are a rule of thumb. A plan's figures assume no mistakes at all.",
            ],
        },
    )


class ProgressScreen(SheetScreen):
    heading = "Progress"
    _standings: dict[Skill, Standing] = {}

    def page(self) -> Page:
        return _page(self.casino.system)

    async def work_out(self) -> str:
        await self.graded()
        history, player = self.app.user.history, self.app.user.player
        system = self.casino.system
        marks = {skill: Marks(history, player.key, system).of(skill) for skill in GOALS}
        self._standings = {skill: standing(skill, marks[skill]) for skill in GOALS}
        self._weeks = by_week(marks)
        return player.name

    def paint(self, canvas: Canvas) -> None:
        if not self._standings:
            return
        x, top = max(0, canvas.width - _WIDTH) // 2, 1 + max(0, canvas.height - 24) // 4
        canvas.write(x, top, _verdict(self._standings), "heading")
        for y, (skill, found) in enumerate(self._standings.items(), top + 2):
            _paint_goal(canvas, x, y, skill, found)
        canvas.write(x, top + 7, _row("Week of", *_NAMES.values()), "heading")
        for y, week in enumerate(self._weeks, top + 8):
            canvas.write(x, y, _week_row(week))
        if not self._weeks:
            canvas.write(x, top + 8, "Nothing yet. Try a drill, or play at the Casino.", "quiet")


def _verdict(standings: dict[Skill, Standing]) -> str:
    unmet = [_NAMES[skill].lower() for skill, found in standings.items() if not found.is_met]
    if unmet:
        return f"Not ready yet: work on {listed(unmet)}."
    return "Ready: you meet all four goals."


def _paint_goal(canvas: Canvas, x: int, y: int, skill: Skill, found: Standing) -> None:
    goal = found.goal
    filled = _BAR if found.is_met else min(_BAR - 1, _BAR * found.good // goal.needed)
    canvas.write(x, y, _NAMES[skill])
    canvas.write(x + 6, y, "·" * _BAR, "quiet")
    canvas.write(x + 6, y, "█" * filled, "bar")
    canvas.write(x + 17, y, f"{found.good:>3} of {found.tried:<3} {'Met' if found.is_met else ''}")
    wanted = f"Goal: {goal.needed} of the last {goal.latest} {_GOOD[skill]}"
    canvas.write(x + 34, y, wanted, "quiet")


def _row(first: str, *cells: str) -> str:
    return f"{first:<12}" + "".join(f"{cell:>16}" for cell in cells)


def _week_row(week: Week) -> str:
    def accuracy(skill: Skill) -> str:
        share = week.accuracy(skill)
        return "·" if share is None else f"{share:.1%} of {len(week.marks[skill]):,}"

    seconds = week.deck_seconds
    none = "none right" if week.marks[Skill.COUNT_DOWN] else "·"
    return _row(
        f"{week.monday.day:>2} {week.monday:%b %Y}",
        *map(accuracy, (Skill.PLAY, Skill.COUNT, Skill.BET)),
        none if seconds is None else f"{seconds:.1f} s a deck",
    )
