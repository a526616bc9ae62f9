"""The server's own place in one of its rooms."""

from cardgames.engine.errors import CardGamesError, IllegalMove
from cardgames.net.protocol import DEALER, Away, Back, Chat, Rename, RoomRequest, Say, Sit, Stand
from cardgames.net.room.door import answer_host
from cardgames.net.room.room import Room
from cardgames.net.room_client import ONLY_THE_HOST, RoomClient, RoomListener, clean_chat
from cardgames.table.client import TableListener
from cardgames.table.messages import Request


class DealersClient(RoomClient, RoomListener):
    """It is told no more than any other watcher. If it `hosts`, no guest does."""

    is_remote = True
    name = DEALER
    address = "dealer's view"

    def __init__(self, room: Room, hosts: bool) -> None:
        super().__init__()
        self.game, self._room = room.table.game, room
        self._table, self._is_open = room.table, False
        self._listener: TableListener | None = None
        if hosts:
            room.dealer_hosts, room.members.host, room.acting_host = True, None, None

    def open(self, listener: TableListener) -> None:
        """At the table that `game` named, even if the room has moved on again since."""
        room, table = self._room, self._table
        self._listener, self.room, self._is_open = listener, room.view(), True
        if self not in room.listeners:
            room.listeners.append(self)
        table.listen(listener.show)
        listener.show([table.update()])
        if table is not room.table:
            self.moved()

    def moved(self) -> None:
        if self._is_open:
            self._table, self._is_open = self._room.table, False
            self.game = self._table.game
            self.room_listener.moved()

    def send(self, seat: int, request: Request) -> None:
        self._refuse("The dealer plays by itself.")

    def ask(self, request: RoomRequest) -> None:
        try:
            if isinstance(request, Say):
                self._room.say(Chat(DEALER, clean_chat(request.text)))
            elif isinstance(request, Sit | Stand):
                raise IllegalMove("The dealer's view has no seat. Join from another window.")
            elif isinstance(request, Rename):
                raise IllegalMove("The dealer's name cannot be changed.")
            elif isinstance(request, Away | Back):
                return
            elif self._room.dealer_hosts:
                answer_host(self._room, request)
            else:
                raise IllegalMove(ONLY_THE_HOST)
        except CardGamesError as refusal:
            self._refuse(str(refusal))

    def _refuse(self, reason: str) -> None:
        if self._listener:
            self._listener.refused(reason)

    async def close(self) -> None:
        if self._listener:
            self._room.table.stop_telling(self._listener.show)
        if self in self._room.listeners:
            self._room.listeners.remove(self)
