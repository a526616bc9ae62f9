"""A player's statistics."""

from collections import deque

from textual.app import ComposeResult
from textual.geometry import Region

from cardgames.engine.money import chips
from cardgames.storage.past import footnote, gather_stats, reaction_summary, results_table
from cardgames.ui.bars import Hint
from cardgames.ui.canvas import Canvas, Sheet
from cardgames.ui.charts import draw_histogram, draw_trend
from cardgames.ui.keys import key
from cardgames.ui.screens.base import BaseScreen

_LEAST_CHART_ROWS = 4


class StatsScreen(BaseScreen):
    BINDINGS = [
        key("h", "history"),
        key("x", "reset"),
        key("left", "turn(-1)"),
        key("right", "turn(1)"),
        key("up", "scroll(-1)"),
        key("down", "scroll(1)"),
    ]
    _scrolled = 0

    def body(self) -> ComposeResult:
        self._sheet = Sheet(self._paint)
        games = self.app.user.games
        self._links = [(entry, link) for entry in games for link in entry.statistics_links]
        for number, (_, link) in enumerate(self._links):
            self._bindings.bind(link.key, f"follow({number})", priority=True)
        self._gather()
        yield self._sheet

    def _gather(self) -> None:
        user = self.app.user
        self.heading = f"Statistics: {user.player.name}"
        self._stats = gather_stats(user.history, user.player.key, user.games)
        raced = [own for own in self._stats.reactions if own.times]
        self._races = deque(raced or self._stats.reactions)
        """The first is on show."""

    def status(self) -> str:
        return f"Bankroll {chips(self._stats.bankroll)}"

    def hints(self) -> list[Hint]:
        return [
            Hint("left right", "Game", len(self._races) > 1),
            Hint("h", "History"),
            *(Hint(link.key, link.label) for _, link in self._links),
            Hint("x", "Reset"),
        ]

    def _paint(self, canvas: Canvas) -> None:
        stats = self._stats
        heading, *rows = results_table(stats, self.app.user.games)
        room, last = canvas.height - 3, footnote(stats)
        self._scrolled = max(0, min(self._scrolled, len(rows) - room))
        if len(rows) > room:
            last = f"↑ ↓ show the other games. {last}"
        lines = [heading, *rows[self._scrolled :][:room], last]
        for y, line in enumerate(lines):
            canvas.write(2, y, line, "" if y else "heading")
        top = min(len(lines) + (1 if last else 0), canvas.height - 1)
        charts = Region(2, top, canvas.width - 4, canvas.height - top)
        if charts.height >= 2 * _LEAST_CHART_ROWS:
            upper, charts = charts.split_horizontal(charts.height // 2)
            draw_trend(canvas, upper.shrink((0, 0, 1, 0)), "Bankroll", stats.bankrolls, chips)
        self._paint_races(canvas, charts)

    def _paint_races(self, canvas: Canvas, area: Region) -> None:
        own = self._races[0]
        title = f"{own.game.title}, ms: {reaction_summary(own)}"
        if area.height < _LEAST_CHART_ROWS:
            canvas.write(area.x, area.y, title, "heading")
            return
        left, right = area.split_vertical(max(area.width // 2, len(title) + 2))
        draw_histogram(canvas, left.shrink((0, 2, 0, 0)), title, own.times)
        draw_trend(canvas, right, "Races, ms, oldest to newest", own.times, str)

    def action_turn(self, step: int) -> None:
        self._races.rotate(-step)
        self._sheet.redraw()

    def action_scroll(self, step: int) -> None:
        self._scrolled += step
        self._sheet.redraw()

    async def action_history(self) -> None:
        from cardgames.ui.screens.history import HistoryScreen

        await self.app.open(HistoryScreen())

    async def action_follow(self, number: int) -> None:
        entry, link = self._links[number]
        await self.app.open(entry.load(link.screen)())

    async def action_reset(self) -> None:
        warning = f"{self.app.user.player.name}'s history, bests and bankroll go for good."
        await self.app.ask_first(warning, "Reset", self._reset)

    async def _reset(self) -> None:
        if not self.app.user.history.reset(self.app.user.player.key):
            self.notify("Nothing was reset: the history cannot be written.", severity="warning")
        self._gather()
        self._sheet.redraw()
        self.show_bars()
