"""Choosing the computer's speed and the pace of the cards."""

from textual.widget import Widget

from cardgames.engine.snap import SnapRules
from cardgames.storage.local import snap_chair
from cardgames.tables.deals import Deals
from cardgames.tables.snap.computer import SPEEDS, Computer
from cardgames.tables.snap.view import SnapSetup
from cardgames.text.rules import Page, snap_page
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.snap import SnapScreen
from cardgames.ui.widgets.fields import Choice

SPEED_LABELS = {name: f"{name.title()}: about {ms:,} ms" for name, ms in SPEEDS.items()}
DELAY_LABELS = {ms: f"{ms:,} ms" for ms in (200, 400, 600, 800, 1200, 1600, 2000)}


class SnapSetupScreen(FormScreen):
    heading = "Snap"
    note = "Press Enter to play."

    def fields(self) -> dict[str, Widget]:
        self._speed = Choice(SPEED_LABELS, self.games.home.snap_speed)
        self._delay = Choice(DELAY_LABELS, self.games.home.settings.delay_ms)
        if "snap" in [
            slot.game for slot in self.games.home.history.slots(self.games.home.player.key)
        ]:
            self.note = "Enter starts a new game. To carry on with the last, go back and press c."
        return {"Computer's speed": self._speed, "Placement delay": self._delay}

    def page(self) -> Page:
        return snap_page(SnapRules())

    async def submit(self) -> None:
        app = self.games
        app.home.change(snap_speed=self._speed.value, delay_ms=self._delay.value)
        setup, computer = SnapSetup(delay_ms=self._delay.value), Computer(SPEEDS[self._speed.value])
        chair = snap_chair(app.home, app.clock, setup, Deals(), computer, afresh=True)
        await app.play(SnapScreen(chair))
