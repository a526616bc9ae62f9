"""Picking or adding a player."""

from textual.widget import Widget

from cardgames.engine.money import chips
from cardgames.ui.screens.form import FormScreen
from cardgames.ui.screens.listing import ListScreen
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.fields import text_box


class PlayersScreen(ListScreen):
    heading = "Players"

    def on_mount(self) -> None:
        user = self.app.user
        self._players = user.players
        lines = [
            f"{p.name}, with {chips(user.history.bankroll(p.key))} chips" for p in self._players
        ]
        lines.append("Add a player")
        above = ["Each player has their own bankroll, bests and computer's speed.", ""]
        self.listing.show(above, len(lines), lines.__getitem__)

    def hints(self) -> list[Hint]:
        return [Hint("up down", "Move"), Hint("enter", "Choose")]

    async def choose(self, position: int) -> None:
        if position == len(self._players):
            await self.app.open(NewPlayerScreen())
        else:
            self.app.follow_ups.clear()
            self.app.user.pick(self._players[position])
            await self.close()


class NewPlayerScreen(FormScreen):
    heading = "Add a player"
    submit_label = "Add"

    def fields(self) -> dict[str, Widget]:
        self._name_box = text_box("")
        return {"Name": self._name_box}

    async def submit(self) -> None:
        self.app.user.pick_by_name(self._name_box.value, add=True)
        self.app.follow_ups.clear()
        self.app.back_to_welcome()
