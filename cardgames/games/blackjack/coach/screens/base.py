"""What the coach's screens share: the player's casino, and sums that no key waits for.

The sums are done in a thread, which imports NumPy too. They go in short steps, so a screen that
closes takes the rest of its work with it.
"""

import asyncio
from collections.abc import Callable
from functools import cached_property, partial
from importlib import import_module
from typing import TypeVar

from textual.app import ComposeResult

from cardgames.ui.canvas import Canvas, Painted, fit, inks
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen

from ...pages import in_a_line
from ...rules.events import Move
from .. import drills, remembered
from ..advice import Advice, CasinoRules, Spot, Yardstick
from ..casino import Casino, casino_of
from ..decisions import Decisions
from ..sitting import Decision, Graded
from ..strategy import Chart, Indices

T = TypeVar("T")


async def think(job: Callable[[], T]) -> T:
    return await asyncio.wrap_future(remembered.begin(job))


async def advise(spot: Spot, yardstick: Yardstick) -> Advice:
    await _load()
    from .. import advisor

    return await think(partial(advisor.advise, spot, yardstick))


async def strategy_move(spot: Spot, count: int, by: str) -> Move:
    await _load()
    from .. import advisor

    return await think(partial(advisor.strategy_move, spot, count, by))


async def indices_in(casino: Casino) -> Indices:
    indices = await think(partial(remembered.indices, casino.rules, casino.system, casino.strategy))
    assert indices
    return drills.playable(casino.rules, indices)


async def chart(table: CasinoRules) -> Chart:
    return await think(partial(remembered.chart, table))


async def _load() -> None:
    await think(partial(import_module, "cardgames.games.blackjack.coach.advisor"))


async def grade(decision: Decision, yardstick: Yardstick) -> Graded:
    return Graded(decision, await advise(decision.spot, yardstick))


async def edge(table: CasinoRules) -> float:
    return await think(partial(remembered.edge, table))


async def grade_saved(decisions: Decisions, progress: Callable[[int, int], None]) -> None:
    """Grade what is not yet graded, saving as it goes."""
    ungraded = decisions.ungraded()
    for start in range(0, len(ungraded), 50):
        progress(start, len(ungraded))
        batch = ungraded[start : start + 50]
        decisions.grade([((await grade(move, by)).loss, number) for number, move, by in batch])


_MISFIT = "Your plan no longer fits"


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


class GradingScreen(CoachScreen):
    CSS_PATH = stylesheet("blackjack")
    _status = "Grading…"

    def graded(self, saved: Decisions) -> str:
        """Show what there now is to show, and return the status."""
        raise NotImplementedError

    def on_mount(self) -> None:
        self.run_worker(self._grade())

    def status(self) -> str:
        return self._status

    async def _grade(self) -> None:
        saved = Decisions(self.app.user.history, self.app.user.player.key)
        await grade_saved(saved, lambda done, of: self._say(f"Grading {done:,} of {of:,}…"))
        self._say(self.graded(saved))

    def _say(self, status: str) -> None:
        self._status = status
        self.show_bars()
