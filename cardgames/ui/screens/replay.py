"""A past game on its table, a step at a time."""

from typing import Any

from textual.app import ComposeResult

from cardgames.storage.past import PastGame
from cardgames.table.entry import Games
from cardgames.text.past import game_name
from cardgames.ui.bindings import key
from cardgames.ui.canvas import fit
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.messages import Messages
from cardgames.ui.widgets.table_felt import TableFelt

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
    ]

    def __init__(self, past: PastGame, games: Games) -> None:
        super().__init__()
        retold = past.retold(games)
        self.heading = f"History: {game_name(games.record_kind(past.game))}"
        self._seat, self._game = retold.stored.seat, retold.entry.game
        self._updates = [u for u in retold.updates if self._game.tell(u, self._seat)]
        self._command = retold.replay_command
        self._felt: TableFelt[Any] = retold.entry.load(retold.entry.screen).FELT()
        self._messages = Messages()
        self._step = 0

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
            Hint("end", "Result"),
            Hint("c", "Copy the command", bool(self._command)),
        ]

    def action_step(self, steps: int) -> None:
        self._step = max(0, min(self._step + steps, len(self._updates) - 1))
        self._felt.show_past(self._game, self._updates[self._step], self._seat)
        self._messages.clear()
        for update in self._updates[max(0, self._step - 6) : self._step + 1]:
            self._messages.say(*self._game.tell(update, self._seat))
        self._messages.hint(fit(self._command, _COMMAND_SHOWN))
        self.show_bars()

    def action_copy(self) -> None:
        if self._command:
            self.app.copy_to_clipboard(self._command)
            self._messages.hint("Copied, if this terminal allows that.")
