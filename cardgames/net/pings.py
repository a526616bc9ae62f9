"""Measuring a seat's lag, which a table allows for in a race."""

import asyncio
from collections import deque
from contextlib import suppress
from statistics import median

from websockets.exceptions import ConnectionClosed

from cardgames.net.connection import Connection
from cardgames.table.table import Table

_SAMPLES = 9
_FIRST_GAP_SECONDS, _GAP_SECONDS = 0.1, 1.0


async def keep_measuring(connection: Connection, seat: int, table: Table) -> None:
    """The median, so that one slow answer buys no time."""
    trips: deque[float] = deque(maxlen=_SAMPLES)
    with suppress(ConnectionClosed):
        while True:
            trips.append(await (await connection.ping()))
            table.note_ping(seat, round(median(trips) * 1000))
            await asyncio.sleep(_GAP_SECONDS if len(trips) == _SAMPLES else _FIRST_GAP_SECONDS)
