"""What the Snap and Blackjack screens share: a chair, messages and buttons."""

from collections.abc import Sequence
from typing import Any, Generic, cast

from textual.app import ComposeResult

from cardgames.storage.witness import Witness
from cardgames.tables.chair import Chair, reader_of
from cardgames.tables.clock import Alarm
from cardgames.tables.table import U
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.bars import Buttons
from cardgames.ui.widgets.invitation import Invitation
from cardgames.ui.widgets.messages import Messages
from cardgames.ui.widgets.painted import Felt


class TableScreen(BaseScreen, Generic[U]):
    """It does not know whether its table is local or remote."""

    CSS_PATH = stylesheet("table")
    felt: Felt

    def __init__(self, chair: Chair[U]) -> None:
        super().__init__()
        self.chair = chair
        self.messages = Messages()
        self.buttons = Buttons()
        self.trouble = ""
        self.lost = False
        self.invitation: Invitation | None = None

    @property
    def reader(self) -> int | None:
        return reader_of(self.chair)

    def body(self) -> ComposeResult:
        yield self.felt
        if self.chair.seats:
            yield self.buttons
        yield self.messages
        if self.invitation:
            yield self.invitation

    def on_mount(self) -> None:
        self._tick = Alarm(self.games.clock)
        self._witness = Witness(self.games.home)
        if self.chair.place and self.reader:
            self.messages.say(f"You have seat {self.reader}.")
        self.chair.open(self)

    async def on_unmount(self) -> None:
        await self.chair.close()
        self._tick.cancel()
        self.games.home.history.commit()
        if self.invitation and self.invitation.owns:
            await self.invitation.server.stop()

    def _each_second(self) -> None:
        """A shared table has a countdown, and watchers who come and go without an update."""
        self._tick.set(1, self._each_second)
        self.draw()
        if self.invitation:
            self.invitation.count_guests()
            if self.invitation.has_closed:
                self.cut_off("Everyone has left, so this table has closed.", for_good=True)

    def warning(self) -> str:
        return (self.invitation.server.warning if self.invitation else "") or super().warning()

    def at_stake(self) -> str:
        hosting = self.invitation.at_stake(len(self.chair.seats)) if self.invitation else ""
        return hosting or ("" if self.lost else self.game_at_stake())

    def kept_or_lost(self, what: str) -> str:
        history = self.games.home.history
        if history.is_locked:
            return f"This {what} is not saved yet, and may be lost."
        return f"This {what} will be {'lost' if history.problem else 'kept for next time'}."

    def game_at_stake(self) -> str:
        raise NotImplementedError

    def take(self, updates: Sequence[U]) -> None:
        """Keep the last view, and say what happened."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def show(self, updates: Sequence[U]) -> None:
        if self.trouble:
            self.trouble = ""
            self.messages.say("Connected again.")
        if self.chair.place and self.reader:
            self._witness.see(cast("Sequence[Any]", updates), self.reader)
        self.take(updates)
        if self.chair.place:
            self._each_second()
        else:
            self.draw()

    def refused(self, reason: str) -> None:
        self.messages.hint(reason)

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.trouble = "Disconnected. Esc goes back." if for_good else "Reconnecting…"
        self.lost = for_good
        self.messages.hint(reason)
        self.draw()
