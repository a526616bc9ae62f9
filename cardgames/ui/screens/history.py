"""The list of past games, and each on its table, a step at a time."""

from collections.abc import Sequence

from textual.app import ComposeResult

from cardgames.engine.errors import CardGamesError
from cardgames.storage.past import PastGame, game_name, history_line, newest_first, past_game
from cardgames.table.entry import Games
from cardgames.table.grammar import count
from cardgames.table.messages import SeatedView, TableUpdate
from cardgames.table.turns.view import TurnView
from cardgames.ui.bars import Hint, Messages
from cardgames.ui.canvas import fit
from cardgames.ui.keys import key
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.menu import ListScreen
from cardgames.ui.screens.table import TableFelt

_COMMAND_SHOWN = 140
"""Two lines, which leave room for the sentences. `c` copies all of it."""


class ReplayScreen(BaseScreen):
    CSS_PATH = stylesheet("table")
    BINDINGS = [
        key("right,space,enter", "step(1)"),
        key("left", "step(-1)"),
        key("home", "step(-99999)"),
        key("end", "step(99999)"),
        key("c", "copy"),
        key("v", "review"),
        key("n", "next_mistake"),
    ]

    def __init__(self, past: PastGame, games: Games) -> None:
        super().__init__()
        retold = past.retold(games)
        self.heading = f"History: {game_name(games.record_kind(past.game))}"
        self._seat, self._game = retold.stored.seat, retold.entry.game
        self._updates = [u for u in retold.updates if self._game.tell(u, self._seat)]
        self._command = retold.replay_command
        self._felt: TableFelt[SeatedView] = retold.entry.load(retold.entry.screen).FELT()
        self._messages = Messages()
        self._step = 0
        self._stored = retold.stored
        self._whole_game: tuple[list[TableUpdate], int] | None = None
        """While one hand is under review: the steps to go back to, and the place in them."""

    def body(self) -> ComposeResult:
        yield self._felt
        yield self._messages

    def on_mount(self) -> None:
        self.action_step(0)

    def status(self) -> str:
        return f"Step {self._step + 1} of {len(self._updates)}"

    def hints(self) -> list[Hint]:
        return [
            Hint("left right", "Step"),
            Hint("end", "Result", not self._whole_game),
            Hint("v", "End the review" if self._whole_game else "Review", self._game.has_coach),
            Hint("n", "Next mistake", bool(self._mistakes)),
            Hint("c", "Copy the command", bool(self._command) and not self._whole_game),
        ]

    @property
    def _mistakes(self) -> list[int]:
        """The steps of a review that have one."""
        view = self._updates[self._step].view
        advice = view.advice if self._whole_game and isinstance(view, TurnView) else None
        return [page - 1 for page in advice.mistakes] if advice else []

    def action_next_mistake(self) -> None:
        step = min(self._mistakes, key=lambda step: step <= self._step, default=self._step)
        self.action_step(step - self._step)

    def action_step(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, len(self._updates) - 1))
        self._felt.show_past(self._game, self._updates[self._step], self._seat)
        self._messages.clear()
        for update in self._updates[max(0, self._step - 6) : self._step + 1]:
            self._messages.say(*self._game.tell(update, self._seat))
        scene = self._whole_game and self._game.scene([self._updates[self._step]], (self._seat,))
        self._messages.hint(scene.advice if scene else fit(self._command, _COMMAND_SHOWN))
        self.show_bars()

    def action_review(self) -> None:
        if self._whole_game:
            (self._updates, self._step), self._whole_game = self._whole_game, None
            self.action_step(0)
        elif self._game.has_coach:
            try:
                work = self._game.reviewer(self._stored, self._updates[self._step])
            except CardGamesError as error:
                self._messages.hint(str(error))
            else:
                self._messages.hint("Thinking…")
                self.app.clock.think(work, self._show_review)

    async def action_back(self) -> None:
        if self._whole_game:
            self.action_review()
        else:
            await super().action_back()

    def _show_review(self, pages: Sequence[TableUpdate]) -> None:
        if self.is_attached and not self._whole_game:
            self._whole_game, self._updates, self._step = (self._updates, self._step), [*pages], 0
            self.action_step(0)

    def action_copy(self) -> None:
        if self._command:
            self.app.copy_to_clipboard(self._command)
            self._messages.hint("Copied, if this terminal allows that.")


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
