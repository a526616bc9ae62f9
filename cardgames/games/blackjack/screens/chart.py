"""The strategy chart for the player's rules."""

from functools import partial

from textual.app import ComposeResult

from cardgames.games.blackjack.coach.strategy import MOVES, Chart
from cardgames.games.blackjack.coach.words import legend_of
from cardgames.games.blackjack.screens import coach_worker
from cardgames.games.blackjack.screens.casino_line import CoachScreen
from cardgames.games.blackjack.screens.chart_art import ChartSheet, cell_width, draw_chart
from cardgames.games.blackjack.words.house import placard
from cardgames.ui.canvas import Canvas
from cardgames.ui.look import stylesheet

_ONE_LETTER = {"Ds": "d", "Rs": "r", "Rp": "X"}


class ChartScreen(CoachScreen):
    CSS_PATH = stylesheet("blackjack")
    heading = "Basic strategy"

    def body(self) -> ComposeResult:
        self._chart: Chart = {}
        self._sheet = ChartSheet(self._paint)
        yield self._sheet

    def on_mount(self) -> None:
        self.run_worker(self._work_out())

    def status(self) -> str:
        return "" if self._chart else "Working it out…"

    async def _work_out(self) -> None:
        self._chart = await coach_worker.chart(self.casino.rules)
        self._sheet.redraw()
        self.show_bars()

    def _cell(self, width: int, row: str, upcard: int) -> tuple[str, str]:
        action = self._chart.get(row, {}).get(upcard)
        return (_brief(action, width), MOVES[action[0]]) if action else ("·", "quiet")

    def _paint(self, canvas: Canvas) -> None:
        width = cell_width(canvas)
        room = draw_chart(canvas, partial(self._cell, width))
        for y, (code, meaning) in enumerate(legend_of(self._chart).items(), room.y):
            x = canvas.write(room.x, y, f"{_brief(code, width):<2}", MOVES[code[0]])
            canvas.write(x + 1, y, meaning)
        for y, line in enumerate(placard(self.casino.rules)[1:-1], room.y):
            canvas.write(room.x + room.width // 2 + 3, y, line, "quiet")


def _brief(action: str, width: int) -> str:
    """A code that filled its cell would run into the next. Hitting is the usual fallback."""
    code = action.removesuffix("h")
    return code if len(code) < width else _ONE_LETTER[code]
