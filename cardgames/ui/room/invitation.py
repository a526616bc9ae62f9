"""How others can join a room: in words, and as a QR code."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

import segno
from textual.filter import LineFilter
from textual.geometry import Size

from cardgames.net.address import Address
from cardgames.net.protocol import RoomView
from cardgames.ui.canvas import GAP, Canvas, Line, Painted, inks, wrapped
from cardgames.ui.look import LETTERS

if TYPE_CHECKING:
    from cardgames.net.room.room import Room
    from cardgames.net.server.server import Server

CLOSES_FOR_ALL = "You are the host, so play will end for everyone."
ADD_LAN = "To let others in, quit and run the same command with --lan."
HOST_AGAIN = 'To let others in, leave and host again, with Yes for "Others on the network?"'
_MOST_OTHER_ADDRESSES = 3
_USE_ANOTHER = "Others need the one that the server shows when it is started with --lan."
_QUIET_ZONE = 4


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

    def invitation(self) -> Invitation:
        server = self.server
        others = tuple(address.server for address in server.listening.other_addresses)
        trouble = "Only this computer can join.", self.way_in
        return Invitation(server.address(self.room), server.has_browser, others, trouble)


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


@lru_cache(maxsize=4)
def _modules(link: str) -> list[list[int]]:
    """With a light row added, since every code has an odd number."""
    rows = [list(row) for row in segno.make_qr(link, error="L").matrix_iter(border=_QUIET_ZONE)]
    return [*rows, rows[0]]


def size_of(link: str) -> Size:
    rows = _modules(link)
    return Size(len(rows[0]), len(rows) // 2)


class QrCode(Painted):
    """Black on white in every theme. Backgrounds do most of it, as glyphs can leave gaps."""

    COMPONENT_CLASSES = inks("dark light")
    _link = ""

    def show(self, link: str) -> None:
        if link != self._link:
            self._link, self.display = link, bool(link)
            self.styles.width = size_of(link).width if link else 0
            self.redraw()

    def paint(self, canvas: Canvas) -> None:
        rows = _modules(self._link) if self._link else []
        top = (canvas.height - len(rows) // 2) // 2
        for y, pair in enumerate(zip(rows[::2], rows[1::2], strict=True), top):
            for x, (upper, lower) in enumerate(zip(*pair, strict=True)):
                canvas.write(x, y, " " if upper == lower else "▄", "dark" if upper else "light")

    def line_filters(self) -> Sequence[LineFilter]:
        """Someone who prefers letters for suits still needs the blocks."""
        return [each for each in super().line_filters() if each is not LETTERS]
