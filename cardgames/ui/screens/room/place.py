"""One game's share of a client that lasts all evening."""

from typing import Protocol

from cardgames.table.client import TableClient, TableListener
from cardgames.table.messages import Request


class Keeper(TableListener, Protocol):
    async def leave(self) -> None: ...


class Place:
    """A table screen's client. Its game and seats never change, whatever the room moves on to.

    The `keeper` hears the table first. Closing this leaves the room, unless it is `given_up`.
    """

    is_remote = True

    def __init__(self, client: TableClient, address: str, keeper: Keeper) -> None:
        self.game, self.address = client.game, address
        self.seats: tuple[int, ...] = client.seats
        self.is_stale = self.given_up = False
        self._client, self._keeper = client, keeper

    def open(self, listener: TableListener) -> None:
        self._client.open(self._keeper)

    def send(self, seat: int, request: Request) -> None:
        if not self.is_stale:
            self._client.send(seat, request)

    async def close(self) -> None:
        if not self.given_up:
            await self._keeper.leave()
