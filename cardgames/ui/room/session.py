"""The state that lasts from joining a room until leaving it, through every change of game."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from cardgames.net.client.remote import RemoteClient
from cardgames.net.protocol import Phase
from cardgames.net.room.dealer import DealersClient
from cardgames.table.client import TableClient, TableListener
from cardgames.table.messages import Request
from cardgames.ui.bars import Hint
from cardgames.ui.keys import KeyGuard
from cardgames.ui.room.chat import ChatInput
from cardgames.ui.room.invitation import Hosting, Invitation
from cardgames.ui.screens.table import TableScreen


class OneGameClient:
    """A table screen expects its game and seats to stay fixed, while a room's client moves on.

    Updates go to `listener`, which passes them to the screen.
    """

    is_remote = True

    def __init__(
        self,
        client: TableClient,
        address: str,
        listener: TableListener,
        leave_room: Callable[[], Awaitable[None]],
    ) -> None:
        self.game, self.address = client.game, address
        self.seats: tuple[int, ...] = client.seats
        self.is_stale = False
        """The room has another game or seat for us, or we have left it."""
        self.is_replaced = False
        """The screen is closing to make way for the next, so closing does not leave the room."""
        self._client, self._listener, self._leave_room = client, listener, leave_room

    def open(self, listener: TableListener) -> None:
        self._client.open(self._listener)

    def send(self, seat: int, request: Request) -> None:
        if not self.is_stale:
            self._client.send(seat, request)

    async def close(self) -> None:
        if not self.is_replaced:
            await self._leave_room()


Client = RemoteClient | DealersClient


class RoomSession:
    table: TableScreen[Any, Any]
    table_client: OneGameClient

    def __init__(self, client: Client, hosting: Hosting | None) -> None:
        self.client, self.hosting = client, hosting
        self.input = ChatInput(client.ask)
        self.feedback = ""
        """The answer to the last key, which the room's screen shows until the next."""
        self.guard = KeyGuard()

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
