"""Leading someone through an evening: to each new table, and to the room's screen and back."""

from collections.abc import Sequence

from cardgames.net.client import RemoteClient
from cardgames.net.room_client import RoomListener
from cardgames.net.room_messages import Chat, Phase, RoomView
from cardgames.table.entry import Games
from cardgames.table.messages import AnyUpdate
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.room.company import RoomCompany
from cardgames.ui.screens.room.invitation import Hosting
from cardgames.ui.screens.room.next_game import NextGameScreen
from cardgames.ui.screens.room.place import Place
from cardgames.ui.screens.room.screen import RoomPage
from cardgames.ui.screens.room.stay import Client, Stay
from cardgames.ui.screens.table import table_screen
from cardgames.ui.shell import Shell

_DEALT_MEANWHILE = "You have been dealt in. Finish choosing, or go back with Esc to play."


def shared_table(games: Games, client: Client, hosting: Hosting | None = None) -> BaseScreen:
    """The first of the room's tables. Closing whichever is then on show leaves the room."""
    return Usher(games, Stay(client, hosting)).stay.table


class Usher(RoomListener):
    """Screens change through the app's queue, so each key goes where it was aimed."""

    def __init__(self, games: Games, stay: Stay) -> None:
        self._games, self.stay = games, stay
        self._company = RoomCompany(stay)
        self._room_before_moving: RoomView | None = None
        self._has_arrived = False
        stay.client.room_listener = self
        self._lay_table()

    @property
    def _app(self) -> Shell:
        return self.stay.table.app

    # From table to table.

    def _lay_table(self) -> None:
        stay, client = self.stay, self.stay.client
        address = str(stay.invitation.address) if isinstance(client, RemoteClient) else ""
        stay.place = Place(client, address or client.address, self)
        self._phase: str | None = None
        stay.table, stay.note = table_screen(self._games, stay.place), ""
        stay.table.company = self._company

    def moved(self) -> None:
        self.stay.place.is_stale, self._room_before_moving = True, self.stay.client.room
        self._app.call_later(self._change_table)

    async def _change_table(self) -> None:
        app, stack = self._app, self._app.screen_stack
        if self.stay.table in stack:
            self.stay.place.given_up = True
            with app.batch_update():
                app.back_to(stack[stack.index(self.stay.table) - 1])
                self._lay_table()
                await app.open(self.stay.table)

    async def leave(self) -> None:
        client, hosting = self.stay.client, self.stay.hosting
        self.stay.place.is_stale = True
        await client.close()
        if hosting and hosting.owns:
            await hosting.server.stop()

    def room_changed(self, room: RoomView) -> None:
        if not self.stay.place.is_stale:
            self._follow_phase()
            self._company.draw()

    def _follow_phase(self) -> None:
        """A watcher is not torn from the room's screen by every new round."""
        room = self.stay.client.room
        if room is None or room is self._room_before_moving or room.phase == self._phase:
            return
        was, self._phase = self._phase, room.phase
        if was is None:
            self._app.call_later(self._greet)
        elif was == Phase.LOBBY or self.stay.is_dealt_in:
            self._app.call_later(self._meet_the_deal)

    async def _greet(self) -> None:
        stay, first, self._has_arrived = self.stay, not self._has_arrived, True
        if self._phase == Phase.LOBBY and self._app.screen is stay.table and stay.is_open:
            await self._company.open(
                RoomPage.INVITATION if first and stay.client.is_host else RoomPage.LOBBY
            )

    def _meet_the_deal(self) -> None:
        """A host who is choosing keeps the form, or quick rounds would never let them finish."""
        if not any(isinstance(screen, NextGameScreen) for screen in self._app.screen_stack):
            self._company.to_table()
        elif self.stay.is_dealt_in:
            self._app.notify(_DEALT_MEANWHILE, severity="warning")

    # What the table says.

    def show(self, updates: Sequence[AnyUpdate]) -> None:
        if self.stay.table.trouble:
            self.stay.note = ""
        self.stay.table.show(updates)
        if self._phase is None:  # The dealer's client knows its room as soon as it is open.
            self._follow_phase()

    def refused(self, reason: str) -> None:
        self.stay.draft.give_back()
        self._company.tell(reason)

    def cut_off(self, reason: str, for_good: bool) -> None:
        self._company.cut_off(reason, for_good)

    def chatted(self, chat: Chat) -> None:
        self._company.chatted(chat)
