"""How others can join a room."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from cardgames.net.address import Address
from cardgames.net.room_messages import RoomView
from cardgames.ui.screens.room.lines import GAP, Line, wrapped

if TYPE_CHECKING:
    from cardgames.net.room import Room
    from cardgames.net.server import Server

CLOSES_FOR_ALL = "You are the host, so play will end for everyone."
ADD_LAN = "To let others in, quit and run the same command with --lan."
HOST_AGAIN = 'To let others in, leave and host again, with Yes for "Others on the network?"'
_MOST_OTHER_ADDRESSES = 3
_USE_ANOTHER = "Others need the one that the server shows when it is started with --lan."


@dataclass(frozen=True)
class Hosting:
    """A room of a server in this process, which stops when whoever `owns` it leaves."""

    server: "Server"
    room: "Room"
    owns: bool
    way_in: str = ADD_LAN

    @property
    def has_closed(self) -> bool:
        return self.room.code not in self.server.rooms

    def at_stake(self, own_guests: int) -> str:
        return CLOSES_FOR_ALL if self.owns and len(self.room.guests) > own_guests else ""

    def invitation(self) -> "Invitation":
        server = self.server
        others = tuple(address.server for address in server.listening.other_addresses)
        trouble = "Only this computer can join.", self.way_in
        return Invitation(server.address(self.room), server.has_browser, others, trouble)


@dataclass(frozen=True)
class Invitation:
    """`if_loopback` is what to say of an address that others cannot use, and what to do."""

    address: Address
    has_browser: bool = True
    others: tuple[str, ...] = ()
    if_loopback: tuple[str, str] = ("This address works only on this computer.", _USE_ANOTHER)
    is_private: bool = False

    @property
    def link(self) -> str:
        if self.is_private:  # `join` takes it even if no browser can.
            return self.address.private_link
        return self.address.link if self.has_browser else ""


def invitation_lines(invitation: Invitation, width: int, about_code: str) -> list[Line]:
    """An address is never cut short, since part of one is no use."""

    def whole(text: str) -> list[Line]:
        return [*wrapped(text, width, "bold"), GAP]

    lines: list[Line] = []
    if invitation.address.is_this_computer:
        trouble, way_in = invitation.if_loopback
        lines += [(f" {trouble} ", "gold"), *wrapped(way_in, width), GAP]
    if invitation.link:
        lines += [*wrapped(about_code, width, "print"), *whole(invitation.link)]
    if invitation.is_private:
        return [*lines, *wrapped("cardgames join takes it too.", width, "print")]
    lines += [("In a terminal:", "print"), *whole(invitation.address.join_command)]
    if others := invitation.others[:_MOST_OTHER_ADDRESSES]:
        lines += [*wrapped(f"Also at {', '.join(others)}", width, "print"), GAP]
    return lines


def who_is_here(room: RoomView, width: int) -> list[Line]:
    names = ", ".join(person.name for person in room.people)
    return wrapped(f"Here: {names}" if names else "Nobody is here yet.", width)
