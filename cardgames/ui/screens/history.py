"""The list of past games."""

from cardgames.engine.errors import CardGamesError
from cardgames.storage.past import newest_first, past_game
from cardgames.text.grammar import count
from cardgames.text.past import history_line
from cardgames.ui.screens.listing import ListScreen
from cardgames.ui.screens.replay import ReplayScreen
from cardgames.ui.widgets.bars import Hint


class HistoryScreen(ListScreen):
    heading = "History"

    def on_mount(self) -> None:
        self._records = newest_first(self.app.user.history, self.app.user.player.key)
        self._list("Newest first" if self._records else "No games yet.")

    def _list(self, heading: str) -> None:
        self.listing.show([heading], len(self._records), self._line)

    def _line(self, position: int) -> str:
        past = past_game(self.app.user.history, self._records[position])
        return history_line(past, self.app.user.games.record_kind(past.game)) if past else ""

    def status(self) -> str:
        return count(self.listing.length, "game")

    def hints(self) -> list[Hint]:
        return [Hint("up down", "Move"), Hint("enter", "Step through", self.listing.length > 0)]

    async def choose(self, position: int) -> None:
        try:
            if past := past_game(self.app.user.history, self._records[position]):
                await self.app.open(ReplayScreen(past, self.app.user.games))
        except CardGamesError as error:
            self._list(str(error))
