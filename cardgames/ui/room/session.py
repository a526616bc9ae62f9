"""A stay in a room: what lasts from joining until leaving, through every change of game."""

from dataclasses import replace

from cardgames.net.client.remote import RemoteClient
from cardgames.net.protocol import Phase
from cardgames.net.room.dealer import DealersClient
from cardgames.table.client import TableListener
from cardgames.table.entry import Games
from cardgames.table.messages import Request
from cardgames.ui.bars import Hint
from cardgames.ui.keys import KeyGuard
from cardgames.ui.room.chat import ChatInput
from cardgames.ui.room.invitation import Hosting, Invitation
from cardgames.ui.screens.table import table_screen

Client = RemoteClient | DealersClient


class RoomSession:
    """What the room's screens share. It is also the `TableClient` of the `table` on show.

    A table's screen expects its game and seats to stay fixed, while the room's `client` moves on.
    """

    is_remote = True

    def __init__(
        self, games: Games, client: Client, hosting: Hosting | None, listener: TableListener
    ) -> None:
        self.client, self.hosting = client, hosting
        self._games, self._listener = games, listener
        self.input = ChatInput(client.ask)
        self.guard = KeyGuard()
        self.new_table()

    def new_table(self) -> None:
        """Make the screen for the game and the seats that the room now has for us."""
        client = self.client
        self.game, self.seats = client.game, client.seats
        self.address = str(self.invitation.address) if self.is_guest else client.address
        self.is_stale = False
        """The room has another game or seat for us, or we have left it."""
        self.is_changing_table = False
        self.feedback = ""
        """The answer to the last key, which the room's screen shows until the next."""
        self.table = table_screen(self._games, self)

    # `TableClient`, which the table's screen calls.

    def open(self, listener: TableListener) -> None:
        """The room's own listener hears first, and passes it on."""
        self.client.open(self._listener)

    def send(self, seat: int, request: Request) -> None:
        if not self.is_stale:
            self.client.send(seat, request)

    async def close(self) -> None:
        """A host stops the server first. Leaving the seat first would hand the guests a win."""
        if self.is_changing_table:
            return
        self.is_stale = True
        if self.hosting and self.hosting.owns:
            await self.client.stop_listening()
            await self.hosting.server.stop()
        await self.client.close()

    # What the screens show.

    @property
    def is_guest(self) -> bool:
        """As opposed to the dealer, who looks on from inside the server."""
        return isinstance(self.client, RemoteClient)

    @property
    def is_open(self) -> bool:
        """False once the connection is lost for good."""
        return not self.table.lost

    @property
    def phrases(self) -> list[str]:
        return self.client.room.phrases if self.client.room else []

    @property
    def invitation(self) -> Invitation:
        if self.hosting:
            return self.hosting.invitation()
        assert isinstance(self.client, RemoteClient)
        room = self.client.room
        return Invitation(self.client.visit.address, has_browser=bool(room and room.browser))

    @property
    def private_invitation(self) -> Invitation:
        """At the address that guests are given, since a host's own client dials loopback."""
        assert isinstance(self.client, RemoteClient)
        public, token = self.invitation, self.client.private_address.token
        return replace(public, address=replace(public.address, token=token), is_private=True)

    def hints(self) -> list[Hint]:
        """The room's keys. They work at the table too, so no game may use them."""
        if not self.is_open:
            return []
        client, room, me = self.client, self.client.room, self.client.me
        may_sit = bool(me and not (client.seats or me.in_line))
        may_pick = client.is_host and room and room.phase == Phase.BETWEEN and not client.is_alone
        return [
            Hint("m", "Chat (unsent)" if self.input.message.text else "Chat"),
            Hint("u", "Unmute" if self.client.muted else "Mute"),
            Hint("o", "Lobby and next game" if may_pick else "Lobby"),
            Hint("g", "Standings"),
            Hint("i", "Invite"),
            Hint("j", "Take a seat" if room and room.free else "Join the line", may_sit),
            Hint("f", "Add computers", client.is_alone),
        ]

    def phrase_keys(self) -> list[Hint]:
        return [Hint(f"f{n}", phrase) for n, phrase in enumerate(self.phrases, 1)]
