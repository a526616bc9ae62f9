"""The server's own screens: one table as a watcher sees it, or the list of them."""

from rich.text import Text

from cardgames.net.dealers_client import DealersClient
from cardgames.net.room import Room
from cardgames.net.server import Server
from cardgames.table.clock import Alarm
from cardgames.text.grammar import count
from cardgames.ui.screens.base import BaseScreen
from cardgames.ui.screens.listing import ListScreen
from cardgames.ui.screens.room.invitation import ADD_LAN, CLOSES_FOR_ALL, Hosting
from cardgames.ui.screens.room.navigator import shared_table
from cardgames.ui.widgets.bars import Hint

_ADD_LAN = "Only this computer can join. To let others in, start it with --lan."
_MOST_OTHER_ADDRESSES = 4  # Containers can add dozens, which would crowd out the tables.


def dealers_view(server: Server, way_in: str = ADD_LAN) -> BaseScreen:
    """Leaving this screen stops the server. If it then cannot save, the app ends and says so."""
    hosting = Hosting(server, server.first, owns=True, way_in=way_in)
    screen = TableListScreen(server) if server.is_open else _watch(hosting)
    server.on_loss = lambda loss: screen.app.exit(return_code=1, message=Text(loss))
    return screen


def _watch(hosting: Hosting) -> BaseScreen:
    return shared_table(hosting.server.games, DealersClient(hosting.room, hosting.owns), hosting)


class TableListScreen(ListScreen):
    heading = "Dealer's view"

    def __init__(self, server: Server) -> None:
        super().__init__()
        self._server = server
        self._rooms: list[Room] = []

    def on_mount(self) -> None:
        self._tick = Alarm(self.app.clock)
        self._list_tables()

    async def on_unmount(self) -> None:
        self._tick.cancel()
        await self._server.stop()

    def _list_tables(self) -> None:
        """Once a second, since a busy server changes far faster than anyone can read."""
        server = self._server
        self._rooms = list(server.rooms.values())
        link = Hosting(server, server.first, owns=True).invitation().link
        above = [
            *([_ADD_LAN] if server.listening.is_private else []),
            f"Join the first table:  {server.address(server.first).join_command}",
            *([f"In a browser:          {link}"] if link else []),
            *(
                f"Or:                    {address.join_command}"
                for address in server.other_addresses(server.first)[:_MOST_OTHER_ADDRESSES]
            ),
            f"Start a new one:       {server.listening.address.join_command} --new",
            "",
            f"{'Code':<10}{'Seats':<8}{'Watching':<10}Players",
        ]
        self.listing.show(above, len(self._rooms), lambda position: _line(self._rooms[position]))
        self.show_bars()
        self._tick.set(1, self._list_tables)

    def status(self) -> str:
        guests = sum(len(room.guests) for room in self._rooms)
        return f"{count(len(self._rooms), 'table')} · {guests:,} connected"

    def hints(self) -> list[Hint]:
        return [Hint("up down", "Move"), Hint("enter", "Watch")]

    def at_stake(self) -> str:
        return CLOSES_FOR_ALL if any(room.guests for room in self._server.rooms.values()) else ""

    def warning(self) -> str:
        return self._server.warning

    async def choose(self, position: int) -> None:
        await self.app.open(_watch(Hosting(self._server, self._rooms[position], owns=False)))


def _line(room: Room) -> str:
    players = room.table.players.values()
    names = ", ".join(p.name if p.connected else f"{p.name} (away)" for p in players)
    return f"{room.code:<9} {f'{len(players)}/{room.table.seats}':<8}{room.watchers:<10}{names}"
