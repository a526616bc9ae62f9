"""How well a player plays: accuracy over time, and where on the chart they err."""

from collections import Counter

from textual.app import ComposeResult

from cardgames.games.blackjack.coach.decisions import Decisions, Grade
from cardgames.games.blackjack.screens.chart_art import ChartSheet, draw_chart
from cardgames.games.blackjack.screens.grading import GradingScreen
from cardgames.ui.canvas import Canvas
from cardgames.ui.charts import draw_trend

_MOVES_A_POINT = 10


class AccuracyScreen(GradingScreen):
    heading = "Mistakes by hand (· is none)"

    def body(self) -> ComposeResult:
        self._grades: list[Grade] = []
        self._sheet = ChartSheet(self._paint)
        yield self._sheet

    def graded(self, saved: Decisions) -> str:
        self._grades = grades = saved.grades()
        self._sheet.redraw()
        right = sum(not grade.loss for grade in grades)
        return f"{right / len(grades):.0%} right of {len(grades):,}" if grades else "No moves yet"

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
