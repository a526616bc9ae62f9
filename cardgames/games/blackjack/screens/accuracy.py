"""How well a player plays: accuracy over time, and where on the chart they err."""

from collections import Counter

from textual.app import ComposeResult

from cardgames.games.blackjack.coach.decisions import Decisions, Grade
from cardgames.games.blackjack.screens import coach_worker
from cardgames.games.blackjack.screens.chart_art import ChartSheet, draw_chart
from cardgames.ui.canvas import Canvas
from cardgames.ui.charts import draw_trend
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen

_MOVES_A_POINT = 10


class AccuracyScreen(BaseScreen):
    CSS_PATH = stylesheet("blackjack")
    heading = "Mistakes by hand (· is none)"

    def body(self) -> ComposeResult:
        self._grades: list[Grade] = []
        self._status = "Grading…"
        self._sheet = ChartSheet(self._paint)
        yield self._sheet

    def on_mount(self) -> None:
        self.run_worker(self._grade())

    def status(self) -> str:
        return self._status

    def _say(self, status: str) -> None:
        self._status = status
        self.show_bars()

    async def _grade(self) -> None:
        saved = Decisions(self.app.user.history, self.app.user.player.key)
        await coach_worker.grade_saved(
            saved, lambda done, of: self._say(f"Grading {done:,} of {of:,}…")
        )
        self._grades = grades = saved.grades()
        right = sum(not grade.loss for grade in grades)
        self._say(
            f"{right / len(grades):.0%} right of {len(grades):,}" if grades else "No moves yet"
        )
        self._sheet.redraw()

    def _paint(self, canvas: Canvas) -> None:
        met = Counter(grade[:2] for grade in self._grades)
        missed = Counter(grade[:2] for grade in self._grades if grade.loss)

        def cell(row: str, upcard: int) -> tuple[str, str]:
            if times := missed[row, upcard]:
                return str(min(times, 99)), "hit" if 2 * times >= met[row, upcard] else "double"
            return ("·", "stand") if met[row, upcard] else ("", "empty")

        right = [100.0 * (not grade.loss) for grade in self._grades]
        ends = range(len(right), min(len(right), _MOVES_A_POINT) - 1, -_MOVES_A_POINT)
        runs = [right[max(0, end - _MOVES_A_POINT) : end] for end in reversed(ends) if end]
        accuracy = [sum(run) / len(run) for run in runs]
        draw_trend(
            canvas, draw_chart(canvas, cell), "Accuracy over time", accuracy, "{}%".format, (0, 100)
        )
