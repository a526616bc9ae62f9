"""The line that a host sees under the table: how to join it, and who has."""

from typing import TYPE_CHECKING

from cardgames.ui.widgets.bars import TitleBar

if TYPE_CHECKING:
    from cardgames.net.room import Room
    from cardgames.net.server import Server

CLOSES_FOR_ALL = "You are the host, so play will end for everyone."


class Invitation(TitleBar):
    """The server stops when the screen that `owns` it closes."""

    def __init__(self, server: "Server", room: "Room", owns: bool) -> None:
        super().__init__()
        self.server, self.room, self.owns = server, room, owns

    @property
    def has_closed(self) -> bool:
        return self.room.code not in self.server.rooms

    def count_guests(self) -> None:
        watching = self.room.watchers
        guests = f"{len(self.room.guests) - watching} seated, {watching} watching"
        self.show(self.server.address(self.room).join_command, guests)

    def at_stake(self, own_seats: int) -> str:
        return CLOSES_FOR_ALL if self.owns and len(self.room.guests) > own_seats else ""
