"""What the coach's screens share: the player's casino, named in a line under the title."""

from functools import cached_property

from textual.app import ComposeResult

from cardgames.games.blackjack.coach.casino import Casino, casino_of
from cardgames.games.blackjack.words.house import in_a_line
from cardgames.ui.canvas import Canvas, fit
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.painted import Painted, inks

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
