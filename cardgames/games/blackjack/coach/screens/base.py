"""What the coach's screens share: the player's casino, and sums that no key waits for.

The sums are done in a thread, which imports NumPy too. They go in short steps, so a screen that
closes takes the rest of its work with it.
"""

import asyncio
from collections.abc import Callable
from functools import cached_property, partial
from typing import ParamSpec, TypeVar

from textual.app import ComposeResult

from cardgames.table.options import Choices
from cardgames.ui.canvas import Canvas, Painted, Sheet, fit, inks
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.setup import SetupScreen

from ...entry import HOUSE
from ...pages import in_a_line
from .. import drills, remembered
from ..advice import Yardstick
from ..advisor import advise
from ..casino import Casino, casino_of
from ..decisions import Decisions
from ..sitting import Decision, Graded
from ..strategy import Indices
from ..words import tell_edge

T = TypeVar("T")
P = ParamSpec("P")
_MISFIT = "Your plan no longer fits"


async def think(job: Callable[P, T], *arguments: P.args, **named: P.kwargs) -> T:
    return await asyncio.wrap_future(remembered.begin(partial(job, *arguments, **named)))


async def indices_in(casino: Casino) -> Indices:
    indices = await think(remembered.indices, casino.rules, casino.system, casino.strategy)
    assert indices
    return drills.playable(casino.rules, indices)


async def grade(decision: Decision, yardstick: Yardstick) -> Graded:
    return Graded(decision, await think(advise, decision.spot, yardstick))


async def grade_saved(decisions: Decisions, progress: Callable[[int, int], None]) -> None:
    """Grade what is not yet graded, saving as it goes."""
    ungraded = decisions.ungraded()
    for start in range(0, len(ungraded), 50):
        progress(start, len(ungraded))
        batch = ungraded[start : start + 50]
        decisions.grade([((await grade(move, by)).loss, number) for number, move, by in batch])


class CasinoLine(Painted):
    COMPONENT_CLASSES = inks("warning")

    def __init__(self, casino: Casino) -> None:
        super().__init__()
        self._casino = casino

    def show(self, casino: Casino) -> None:
        self._casino = casino
        self.redraw()

    def paint(self, canvas: Canvas) -> None:
        system = f" · {self._casino.system.title}"
        rules = fit(in_a_line(self._casino.rules), canvas.width - len(system) - 2)
        x = canvas.write(1, 0, rules + system)
        if self._casino.misfit and (start := canvas.width - len(_MISFIT) - 1) > x:
            canvas.write(start, 0, _MISFIT, "warning")


class CoachScreen(BaseScreen):
    @cached_property
    def casino(self) -> Casino:
        return casino_of(self.app.user)

    def subtitle(self) -> ComposeResult:
        yield CasinoLine(self.casino)


class SheetScreen(CoachScreen):
    """One painted sheet, which is `waiting` until its figures have been worked out."""

    CSS_PATH = stylesheet("blackjack")
    SHEET = Sheet
    waiting = "Grading…"

    async def work_out(self) -> str:
        """Find what there is to show, and return the status."""
        raise NotImplementedError

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def body(self) -> ComposeResult:
        self._sheet, self._status = self.SHEET(self.paint), self.waiting
        yield self._sheet

    def on_mount(self) -> None:
        self.run_worker(self._fill())

    def status(self) -> str:
        return self._status

    async def graded(self) -> Decisions:
        saved = Decisions(self.app.user.history, self.app.user.player.key)
        await grade_saved(saved, lambda done, of: self._say(f"Grading {done:,} of {of:,}…"))
        return saved

    async def _fill(self) -> None:
        self._say(await self.work_out())
        self._sheet.redraw()

    def _say(self, status: str) -> None:
        self._status = status
        self.show_bars()


class HouseScreen(SetupScreen):
    """Choosing a Casino table's rules, with the edge that they give the house."""

    @staticmethod
    async def comment(choices: Choices) -> str:
        return tell_edge(await think(remembered.edge, choices[HOUSE]))

    def choices_changed(self) -> None:
        self.show_note("Working out the house edge…")
        self.until_changed(self._note_the_edge)

    async def _note_the_edge(self) -> None:
        self.show_note(await self.comment(self.choices))
