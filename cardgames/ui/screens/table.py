"""What the Snap and Blackjack screens share: a chair, messages and buttons."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, cast

from textual.app import ComposeResult

from cardgames.storage.witness import Witness
from cardgames.tables.chair import Chair
from cardgames.tables.clock import Alarm
from cardgames.tables.table import U
from cardgames.ui.look import stylesheet
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.widgets.bars import Buttons, TitleBar
from cardgames.ui.widgets.messages import Messages
from cardgames.ui.widgets.painted import Felt

if TYPE_CHECKING:
    from cardgames.net.room import Room
    from cardgames.net.server import Server

CLOSES_FOR_ALL = "You are the host, so play will end for everyone."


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
        self._hosting: tuple[Server, Room, bool] | None = None
        self._invitation = TitleBar()
        self._invitation.id = "invitation"

    def host(self, server: "Server", room: "Room", owner: bool) -> None:
        """Show how to join and who has. The `owner`'s leaving stops the server."""
        self._hosting = (server, room, owner)

    @property
    def reader(self) -> int | None:
        """The seat that is "you", unless this screen watches or is shared."""
        return self.chair.seats[0] if len(self.chair.seats) == 1 else None

    def body(self) -> ComposeResult:
        yield self.felt
        if self.chair.seats:
            yield self.buttons
        yield self.messages
        if self._hosting:
            yield self._invitation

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
        if self._hosting and self._hosting[2]:
            await self._hosting[0].stop()

    def _each_second(self) -> None:
        """A shared table has a countdown, and watchers who come and go without an update."""
        self._tick.set(1, self._each_second)
        self.draw()
        if self._hosting:
            server, room, _ = self._hosting
            if room.code not in server.rooms:
                self.cut_off("Everyone has left, so this table has closed.", for_good=True)
            seated = len(room.guests) - room.watchers
            self._invitation.show(
                server.address(room).join_command, f"{seated} seated, {room.watchers} watching"
            )

    def warning(self) -> str:
        return (self._hosting and self._hosting[0].warning) or super().warning()

    def at_stake(self) -> str:
        if (
            self._hosting
            and self._hosting[2]
            and len(self._hosting[1].guests) > len(self.chair.seats)
        ):
            return CLOSES_FOR_ALL
        return "" if self.lost else self.game_at_stake()

    def kept_or_lost(self, what: str) -> str:
        lost = self.games.home.history.problem
        return f"This {what} will be {'lost' if lost else 'kept for next time'}."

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
