"""The state that lasts from joining a room until leaving it, through every change of game."""

from dataclasses import replace
from typing import Any

from cardgames.net.client import RemoteClient
from cardgames.net.dealers_client import DealersClient
from cardgames.net.room_messages import Phase
from cardgames.ui.key_guard import KeyGuard
from cardgames.ui.screens.room.chat_input import ChatInput
from cardgames.ui.screens.room.invitation import Hosting, Invitation
from cardgames.ui.screens.room.one_game_client import OneGameClient
from cardgames.ui.screens.table import TableScreen
from cardgames.ui.widgets.bars import Hint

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
