"""What the Snap and Blackjack screens share: a chair, messages and buttons."""

from collections.abc import Sequence
from typing import Generic

from textual.app import ComposeResult

from cardgames.tables.chair import Chair
from cardgames.tables.table import U
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.bars import Buttons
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

    @property
    def reader(self) -> int | None:
        """The seat that is "you", unless this screen watches or is shared."""
        return self.chair.seats[0] if len(self.chair.seats) == 1 else None

    def body(self) -> ComposeResult:
        yield self.felt
        yield self.buttons
        yield self.messages

    def on_mount(self) -> None:
        self.chair.open(self)

    def on_unmount(self) -> None:
        self.chair.close()

    def take(self, updates: Sequence[U]) -> None:
        """Keep the last view, and say what happened."""
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def show(self, updates: Sequence[U]) -> None:
        if self.trouble:
            self.trouble = ""
            self.messages.say("Connected again.")
        self.take(updates)
        self.draw()

    def refused(self, reason: str) -> None:
        self.messages.hint(reason)

    def cut_off(self, reason: str, for_good: bool) -> None:
        self.trouble = "Disconnected. Esc goes back." if for_good else "Reconnecting…"
        self.lost = for_good
        self.messages.hint(reason)
        self.draw()
