"""A room's client, as the screen of one game sees it."""

from collections.abc import Awaitable, Callable

from cardgames.table.client import TableClient, TableListener
from cardgames.table.messages import Request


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
