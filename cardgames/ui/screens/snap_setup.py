"""Choosing a kind of Snap, the computer's speed and the pace of the cards."""

from collections.abc import Mapping
from dataclasses import replace

from textual.widget import Widget

from cardgames.storage.local import SnapMode, snap_chair
from cardgames.tables.deals import Deals
from cardgames.tables.snap.computer import ADAPTIVE, SPEEDS
from cardgames.text.rules import Page, snap_page
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.snap import SnapScreen
from cardgames.ui.widgets.fields import Choice
from cardgames.ui.widgets.rule_fields import SnapFields

SPEED_LABELS = {name: f"{name.title()}: about {ms:,} ms" for name, ms in SPEEDS.items()}
SPEED_LABELS[ADAPTIVE] = "Adaptive: follows your pace"
DELAY_LABELS = {ms: f"{ms:,} ms" for ms in (200, 400, 600, 800, 1200, 1600, 2000)}
_MODES = {
    SnapMode.COMPUTER: "Against the computer",
    SnapMode.TWO_PLAYERS: "Two at this keyboard",
    SnapMode.DRILL: "Reaction drill",
}


class SnapSetupScreen(FormScreen):
    heading = "Snap"
    note = "Press Enter to play."

    def fields(self) -> Mapping[str, Widget]:
        home = self.games.home
        if any(slot.game.startswith("snap") for slot in home.history.slots(home.player.key)):
            self.note = "Enter starts a new game. To carry on with the last, go back and press c."
        self._speed = Choice(SPEED_LABELS, home.snap_speed)
        self._delay = Choice(DELAY_LABELS, home.settings.delay_ms)
        self._mode = Choice(_MODES, SnapMode.COMPUTER)
        self._variants = SnapFields("Left player's head start")
        return {
            "Computer's speed": self._speed,
            "Placement delay": self._delay,
            "Game": self._mode,
            **self._variants.controls,
        }

    def page(self) -> Page:
        return snap_page(self._variants.setup.rules)

    async def submit(self) -> None:
        app = self.games
        app.home.change(snap_speed=self._speed.value, delay_ms=self._delay.value)
        setup = replace(self._variants.setup, delay_ms=self._delay.value)
        chair = snap_chair(app.home, app.clock, setup, Deals(), self._mode.value, afresh=True)
        await app.play(SnapScreen(chair))
