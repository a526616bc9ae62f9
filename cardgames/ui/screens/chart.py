"""The strategy chart for the player's rules, worked out column by column."""

from textual.app import ComposeResult

from cardgames.coach.strategy import MOVES, ROWS
from cardgames.coach.values import VALUES
from cardgames.text.coach import LEGEND
from cardgames.text.house import placard, preset_name
from cardgames.ui import thinking
from cardgames.ui.canvas import Canvas
from cardgames.ui.chart_art import draw_chart
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.sheet import Sheet


class ChartScreen(BaseScreen):
    def body(self) -> ComposeResult:
        self._rules = self.games.home.settings.casino
        self.heading = f"Basic strategy: {preset_name(self._rules)}"
        self._cells: dict[tuple[str, int], str] = {}
        self._sheet = Sheet(self._paint)
        yield self._sheet

    def on_mount(self) -> None:
        self.run_worker(self._work_out())

    def status(self) -> str:
        return "" if len(self._cells) == len(ROWS) * len(VALUES) else "Working it out…"

    async def _work_out(self) -> None:
        for upcard in VALUES:
            column = await thinking.chart_column(self._rules, upcard)
            self._cells |= {(row, upcard): action for row, action in column.items()}
            self._sheet.redraw()
        self.show_bars()

    def _cell(self, row: str, upcard: int) -> tuple[str, str]:
        action = self._cells.get((row, upcard))
        return (_brief(action), MOVES[action[0]]) if action else ("·", "quiet")

    def _paint(self, canvas: Canvas) -> None:
        room = draw_chart(canvas, self._cell)
        for y, (code, meaning) in enumerate(LEGEND.items(), room.y):
            x = canvas.write(room.x, y, f"{_brief(code):<2}", MOVES[code[0]])
            canvas.write(x + 1, y, meaning)
        for y, line in enumerate(
            [f"Decks: {self._rules.decks}", *placard(self._rules)[1:-1]], room.y
        ):
            canvas.write(room.x + room.width // 2 + 3, y, line, "quiet")


def _brief(action: str) -> str:
    """Hitting is the usual fallback, and without its letter the narrow cells stand apart."""
    return action.removesuffix("h")
