"""Opens the right screen as a room changes: each new table, the lobby, and back for a deal."""

from collections.abc import Sequence

from cardgames.net.client.remote import RemoteClient
from cardgames.net.protocol import Chat, Phase, RoomView
from cardgames.net.room_client import RoomListener
from cardgames.table.entry import Games
from cardgames.table.messages import TableUpdate
from cardgames.ui.room.controls import RoomControls
from cardgames.ui.room.invitation import Hosting
from cardgames.ui.room.next_game import NextGameScreen
from cardgames.ui.room.screen import RoomPage
from cardgames.ui.room.session import Client, OneGameClient, RoomSession
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.table import table_screen
from cardgames.ui.shell import Shell

_DEALT_MEANWHILE = "You have been dealt in. Finish choosing, or go back with Esc to play."


def shared_table(games: Games, client: Client, hosting: Hosting | None = None) -> BaseScreen:
    """The screen of the room's current game. Closing it, or a later game's, leaves the room."""
    return RoomNavigator(games, RoomSession(client, hosting)).session.table


class RoomNavigator(RoomListener):
    """Screens change through the app's queue, so keys typed earlier reach the earlier screen."""

    def __init__(self, games: Games, session: RoomSession) -> None:
        self._games, self.session = games, session
        self._controls = RoomControls(session)
        self._room_before_moving: RoomView | None = None
        self._has_arrived = False
        session.client.room_listener = self
        self._make_table_screen()

    @property
    def _app(self) -> Shell:
        return self.session.table.app

    # From table to table.

    def _make_table_screen(self) -> None:
        session, client = self.session, self.session.client
        address = str(session.invitation.address) if isinstance(client, RemoteClient) else ""
        session.table_client = OneGameClient(client, address or client.address, self, self._leave)
        self._phase: str | None = None
        session.table, session.feedback = table_screen(self._games, session.table_client), ""
        session.table.room_controls = self._controls

    def moved(self) -> None:
        self.session.table_client.is_stale, self._room_before_moving = (
            True,
            self.session.client.room,
        )
        self._app.call_later(self._change_table)

    async def _change_table(self) -> None:
        app, stack = self._app, self._app.screen_stack
        if self.session.table in stack:
            self.session.table_client.is_replaced = True
            with app.batch_update():
                app.back_to(stack[stack.index(self.session.table) - 1])
                self._make_table_screen()
                await app.open(self.session.table)

    async def _leave(self) -> None:
        """A host stops the server first. Leaving the seat first would hand the guests a win."""
        client, hosting = self.session.client, self.session.hosting
        self.session.table_client.is_stale = True
        if hosting and hosting.owns:
            await client.stop_listening()
            await hosting.server.stop()
        await client.close()

    def room_changed(self, room: RoomView) -> None:
        if not self.session.table_client.is_stale:
            self._follow_phase()
            self._controls.draw()

    def _follow_phase(self) -> None:
        """The first deal shows the table to all. Later deals do so only for those who play."""
        room = self.session.client.room
        if room is None or room is self._room_before_moving or room.phase == self._phase:
            return
        was, self._phase = self._phase, room.phase
        if was is None:
            self._app.call_later(self._show_lobby)
        elif was == Phase.LOBBY or self.session.client.is_dealt_in:
            self._app.call_later(self._show_deal)

    async def _show_lobby(self) -> None:
        session, first, self._has_arrived = self.session, not self._has_arrived, True
        if self._phase == Phase.LOBBY and self._app.screen is session.table and session.is_open:
            await self._controls.open(
                RoomPage.INVITATION if first and session.client.is_host else RoomPage.LOBBY
            )

    def _show_deal(self) -> None:
        """A host who is choosing keeps the form, or quick rounds would never let them finish."""
        if not any(isinstance(screen, NextGameScreen) for screen in self._app.screen_stack):
            self._controls.to_table()
        elif self.session.client.is_dealt_in:
            self._app.notify(_DEALT_MEANWHILE, severity="warning")

    # What the table and the room say.

    def show(self, updates: Sequence[TableUpdate]) -> None:
        if self.session.table.trouble:
            self.session.feedback = ""
        self.session.table.show(updates)
        if self._phase is None:  # The dealer's client knows its room as soon as it is open.
            self._follow_phase()

    def refused(self, reason: str) -> None:
        self.session.input.message.give_back()
        self._controls.tell(reason)

    def cut_off(self, reason: str, for_good: bool) -> None:
        self._controls.cut_off(reason, for_good)

    def chatted(self, chat: Chat) -> None:
        self._controls.chatted(chat)

    def noted(self, note: str) -> None:
        self._controls.show_note(note)

    def left_alone(self) -> None:
        self._controls.show_note("Everyone else has left the table. Press f to add computers.")

    def renamed(self, name: str) -> None:
        self._controls.tell(f"You are now {name}.")
