"""The indices that the player learns, for their rules and counting system."""

from collections.abc import Sequence

from textual.app import ComposeResult

from cardgames.games.blackjack.coach.count_words import ORDER_OF_MOVES, count_name, counting_page
from cardgames.games.blackjack.coach.indices.words import HEADINGS, Row, index_rows
from cardgames.games.blackjack.coach.strategy import OWN
from cardgames.games.blackjack.screens import coach_worker
from cardgames.games.blackjack.screens.casino_line import CoachScreen
from cardgames.table.page import Page
from cardgames.ui.canvas import Canvas
from cardgames.ui.look import stylesheet
from cardgames.ui.widgets.sheet import Sheet

_COLUMNS = "{:<9} {:<2}{:>6} {:<9} {:<9}"
_WIDTH, _HEIGHT = 78, 18


class IndexTable(CoachScreen):
    CSS_PATH = stylesheet("blackjack")
    heading = "Index table"

    def body(self) -> ComposeResult:
        self._rows: list[Row] = []
        self._sheet = Sheet(self._paint)
        yield self._sheet

    def on_mount(self) -> None:
        self.run_worker(self._work_out())

    def status(self) -> str:
        return "" if self._rows else "Working them out…"

    def page(self) -> Page:
        return counting_page(self.casino.system, self.casino.rules.decks)

    async def _work_out(self) -> None:
        self._rows = index_rows(await coach_worker.indices_in(self.casino))
        self._sheet.redraw()
        self.show_bars()

    def _notes(self) -> list[str]:
        is_own = self.casino.strategy == OWN
        kind = count_name(self.casino.system)
        return [
            f"Each is a {kind}. Make the first move at the index or above it.",
            ORDER_OF_MOVES,
            "Worked out for your rules. After insurance, those worth most come first."
            if is_own
            else "The published indices, as far as they suit your rules.",
        ]

    def _paint(self, canvas: Canvas) -> None:
        if not self._rows:
            return
        x, top = max(0, canvas.width - _WIDTH) // 2, max(0, canvas.height - _HEIGHT) // 3
        half, gap = (len(self._rows) + 1) // 2, min(4, x - 1)
        _paint_rows(canvas, x - gap, top, self._rows[:half])
        _paint_rows(canvas, x + gap + _WIDTH // 2 + 1, top, self._rows[half:])
        for y, note in enumerate(self._notes(), top + half + 2):
            canvas.write(x - gap, y, note, "quiet")


def _paint_rows(canvas: Canvas, x: int, top: int, rows: Sequence[Row]) -> None:
    canvas.write(x, top, _COLUMNS.format(*HEADINGS), "heading")
    for y, row in enumerate(rows, top + 1):
        canvas.write(x, y, _COLUMNS.format(*row))
