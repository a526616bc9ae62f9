"""A learner's progress: whether they are ready, and each skill week by week."""

from textual.app import ComposeResult

from cardgames.games.blackjack.coach.decisions import Decisions
from cardgames.games.blackjack.coach.marks import Marks, Skill
from cardgames.games.blackjack.coach.progress import (
    DECK_SECONDS,
    GOALS,
    Standing,
    Week,
    by_week,
    standing,
)
from cardgames.games.blackjack.rules.systems import System
from cardgames.games.blackjack.screens.grading import GradingScreen
from cardgames.table.page import Page
from cardgames.text.grammar import listed
from cardgames.ui.canvas import Canvas
from cardgames.ui.widgets.sheet import Sheet

_WIDTH, _BAR = 76, 10
_NAMES = {Skill.PLAY: "Play", Skill.COUNT: "Count", Skill.BET: "Bet", Skill.COUNT_DOWN: "Speed"}
_GOOD = {
    Skill.PLAY: "moves right",
    Skill.COUNT: "counts right",
    Skill.BET: "bets right",
    Skill.COUNT_DOWN: f"decks right in {DECK_SECONDS} s",
}


def _page(system: System) -> Page:
    drills = "true count and tray drills" if system.has_true_count else "running count drill"
    return Page(
        "Progress",
        {
            "What is measured": [
                "Play: your moves at the table, and in the strategy and index drills.",
                f"Count: the table's count checks, and the {drills}.",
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


class ProgressScreen(GradingScreen):
    heading = "Progress"

    def body(self) -> ComposeResult:
        self._standings: dict[Skill, Standing] = {}
        self._weeks: list[Week] = []
        self._sheet = Sheet(self._paint)
        yield self._sheet

    def page(self) -> Page:
        return _page(self.casino.system)

    def graded(self, saved: Decisions) -> str:
        history, player = self.app.user.history, self.app.user.player
        system = self.casino.system
        marks = {skill: Marks(history, player.key, system).of(skill) for skill in GOALS}
        self._standings = {skill: standing(skill, marks[skill]) for skill in GOALS}
        self._weeks = by_week(marks)
        self._sheet.redraw()
        return player.name

    def _paint(self, canvas: Canvas) -> None:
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
