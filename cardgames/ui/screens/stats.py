"""A player's statistics."""

from textual.app import ComposeResult
from textual.geometry import Region

from cardgames.engine.money import chips
from cardgames.storage.stats import gather_stats
from cardgames.text.past import footnote, reaction_summary, results_table
from cardgames.ui.canvas import Canvas
from cardgames.ui.charts import draw_histogram, draw_trend
from cardgames.ui.screens.base import BaseScreen, key
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.sheet import Sheet


class StatsScreen(BaseScreen):
    BINDINGS = [key("h", "history"), key("a", "accuracy"), key("x", "reset")]

    def body(self) -> ComposeResult:
        self._sheet = Sheet(self._paint)
        self._gather()
        yield self._sheet

    def _gather(self) -> None:
        home = self.games.home
        self.heading = f"Statistics: {home.player.name}"
        self._stats = gather_stats(home.history, home.player.key)

    def status(self) -> str:
        return f"Bankroll {chips(self._stats.bankroll)}"

    def hints(self) -> list[Hint]:
        return [Hint("h", "History"), Hint("a", "Accuracy"), Hint("x", "Reset")]

    def _paint(self, canvas: Canvas) -> None:
        stats = self._stats
        lines = [*results_table(stats), footnote(stats)]
        for y, line in enumerate(lines):
            canvas.write(2, y, line, "" if y else "heading")
        top = len(lines) + bool(lines[-1])
        charts = Region(2, top, canvas.width - 4, canvas.height - top)
        upper, lower = charts.split_horizontal(charts.height // 2)
        left, right = lower.split_vertical(lower.width // 2)
        draw_trend(canvas, upper.shrink((0, 0, 1, 0)), "Casino bankroll", stats.bankrolls, chips)
        title = f"Snap, ms: {reaction_summary(stats)}"
        draw_histogram(canvas, left.shrink((0, 2, 0, 0)), title, stats.reactions)
        draw_trend(canvas, right, "Snap, ms, oldest to newest", stats.reactions, str)

    async def action_history(self) -> None:
        from cardgames.ui.screens.history import HistoryScreen

        await self.games.open(HistoryScreen())

    async def action_accuracy(self) -> None:
        from cardgames.ui.screens.accuracy import AccuracyScreen

        await self.games.open(AccuracyScreen())

    async def action_reset(self) -> None:
        warning = f"{self.games.home.player.name}'s history, bests and bankroll go for good."
        await self.games.ask_first(warning, "Reset", self._reset)

    async def _reset(self) -> None:
        if not self.games.home.history.reset(self.games.home.player.key):
            self.notify("Nothing was reset: the history cannot be written.", severity="warning")
        self._gather()
        self._sheet.redraw()
        self.show_bars()
