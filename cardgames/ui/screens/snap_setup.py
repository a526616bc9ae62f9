"""Choosing the computer's speed and the pace of the cards."""

from textual.widget import Widget

from cardgames.engine.snap import SnapRules
from cardgames.tables.deals import Deals
from cardgames.tables.snap.computer import SPEEDS, Computer
from cardgames.tables.snap.view import SnapSetup
from cardgames.tables.table import DEFAULT_DELAY_MS
from cardgames.text.rules import Page, snap_page
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.snap import local_snap
from cardgames.ui.widgets.fields import Choice

SPEED_LABELS = {name: f"{name.title()}: about {ms:,} ms" for name, ms in SPEEDS.items()}
DELAY_LABELS = {ms: f"{ms:,} ms" for ms in (200, 400, 600, 800, 1200, 1600, 2000)}


class SnapSetupScreen(FormScreen):
    heading = "Snap"
    note = "Press Enter to play."

    def fields(self) -> dict[str, Widget]:
        self._speed = Choice(SPEED_LABELS, "normal")
        self._delay = Choice(DELAY_LABELS, DEFAULT_DELAY_MS)
        return {"Computer's speed": self._speed, "Placement delay": self._delay}

    def page(self) -> Page:
        return snap_page(SnapRules())

    async def submit(self) -> None:
        setup = SnapSetup(delay_ms=self._delay.value)
        computer = Computer(SPEEDS[self._speed.value])
        await self.games.play(local_snap(self.games, setup, Deals(), computer))
