"""What a host sees under the table: how to join it, and who has."""

from typing import TYPE_CHECKING

from rich.cells import cell_len, chop_cells

from cardgames.ui.canvas import Canvas
from cardgames.ui.widgets.bars import TitleBar

if TYPE_CHECKING:
    from cardgames.net.room import Room
    from cardgames.net.server import Server

CLOSES_FOR_ALL = "You are the host, so play will end for everyone."
_ALSO = "Also at "


class Invitation(TitleBar):
    """The server stops when the screen that `owns` it closes."""

    def __init__(self, server: "Server", room: "Room", owns: bool) -> None:
        super().__init__()
        self.server, self.room, self.owns = server, room, owns
        self._below: list[str] = []

    @property
    def has_closed(self) -> bool:
        return self.room.code not in self.server.rooms

    def count_guests(self) -> None:
        watching = self.room.watchers
        guests = f"{len(self.room.guests) - watching} seated, {watching} watching"
        first, *below = self._lines(self.app.size.width - 2)
        if below != self._below:
            self._below, self.styles.height = below, 1 + len(below)
            self.redraw()
        self.show(first, guests)

    def _lines(self, width: int) -> list[str]:
        """An address is never cut short, since part of one is no use."""
        lines = chop_cells(self.server.address(self.room).join_command, width)
        others = [address.server for address in self.server.listening.other_addresses]
        while others and cell_len(_ALSO + ", ".join(others)) > width:
            others.pop()
        return [*lines, _ALSO + ", ".join(others)] if others else lines

    def paint(self, canvas: Canvas) -> None:
        super().paint(canvas)
        for y, line in enumerate(self._below, 1):
            canvas.write(1, y, line)

    def at_stake(self, own_seats: int) -> str:
        return CLOSES_FOR_ALL if self.owns and len(self.room.guests) > own_seats else ""
