"""A past game on its table, a step at a time."""

from typing import Any

from textual.app import ComposeResult

from cardgames.storage.past import PastGame
from cardgames.tables.snap.view import Update as SnapUpdate
from cardgames.text.past import game_name, replay_line
from cardgames.text.story import tell
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen, key
from cardgames.ui.widgets.bars import Hint
from cardgames.ui.widgets.blackjack_felt import BlackjackFelt
from cardgames.ui.widgets.messages import Messages
from cardgames.ui.widgets.snap_felt import SnapFelt


class ReplayScreen(BaseScreen):
    CSS_PATH = stylesheet("table")
    BINDINGS = [
        key("right,space,enter", "step(1)"),
        key("left", "step(-1)"),
        key("home", "step(-99999)"),
        key("end", "step(99999)"),
        key("c", "copy"),
    ]

    def __init__(self, past: PastGame) -> None:
        super().__init__()
        body = past.body
        self.heading = f"History: {game_name(past.game)}"
        self._seat = body.seat
        self._updates: list[Any] = [u for u in body.updates() if tell([u], body.seat)]
        self._command = replay_line(body.round) if body.round else ""
        self._felt = SnapFelt() if isinstance(self._updates[0], SnapUpdate) else BlackjackFelt()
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
        self._felt.show(self._updates[self._step].view, self._seat, ("", "print"))
        self._messages.clear()
        for update in self._updates[max(0, self._step - 6) : self._step + 1]:
            self._messages.say(*tell([update], self._seat))
        self._messages.hint(self._command)
        self.show_bars()

    def action_copy(self) -> None:
        if self._command:
            self.app.copy_to_clipboard(self._command)
            self._messages.hint("Copied, if this terminal allows that.")
