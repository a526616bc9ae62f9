"""The servers that are measured, each in a process of its own."""

import asyncio
import multiprocessing
import os
import sys
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any
from unittest.mock import patch

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from benchmarks.checkouts import HERE
from cardgames.games import GAMES
from cardgames.games.blackjack.rules.events import Variant
from cardgames.games.blackjack.table import BlackjackTable
from cardgames.games.blackjack.view import BlackjackSetup
from cardgames.net.address import LOOPBACK
from cardgames.net.connection import Limits
from cardgames.net.server.listening import ListeningSocket
from cardgames.net.server.server import Server
from cardgames.net.server.store import Store
from cardgames.table.clock import Clock

CONNECTIONS = 5000
# Raised rather than off, so that the cost of checking them is counted.
LIMITS = Limits(messages_per_second=10**6, connections=CONNECTIONS, tables=CONNECTIONS)
_START_SECONDS = 20
_TURN_SECONDS = 600  # The first tables must not time out while the last are being seated.

Start = Callable[[], Awaitable[int]]
"""Starts a server, and returns its port."""


async def showdown(**options: Any) -> int:
    setup = BlackjackSetup(Variant.SHOWDOWN, seats=2, delay_ms=0, turn_seconds=_TURN_SECONDS)
    listening, make_table = ListeningSocket(LOOPBACK, 0), partial(BlackjackTable, setup)
    server = Server(listening, GAMES, make_table, Clock(), is_open=True, limits=LIMITS, **options)
    await server.start()
    return listening.address.port


async def saving_showdown(folder: Path) -> int:
    """As with `--data`. A server that cannot write plays on, which would flatter it here."""
    store = Store(folder)
    store.on_warning = _give_up
    return await showdown(store=store)


def _give_up(warning: str) -> None:
    print(warning, flush=True)
    os._exit(1)


async def relay() -> int:
    """The baseline: each message goes, unread, to everyone who connected to the same path."""
    tables = defaultdict(list)

    async def attend(connection: ServerConnection) -> None:
        table = tables[connection.request.path]
        table.append(connection)
        with suppress(ConnectionClosed):
            while True:
                broadcast(table, await connection.recv(decode=False), text=True)

    listener = await serve(attend, LOOPBACK, 0, compression=None)
    return listener.sockets[0].getsockname()[1]


@dataclass(frozen=True)
class Running:
    pid: int
    port: int


@contextmanager
def running(start: Start, checkout: Path = HERE) -> Iterator[Running]:
    """The new process finds `start` and `_main` by name, in the checkout's copy of this file."""
    # A fork would inherit the driver's sockets, and free memory that hides the server's growth.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_main, args=(start, theirs))
    with patch.object(sys, "path", [str(checkout), *sys.path]):
        process.start()
    theirs.close()
    try:
        if not ours.poll(_START_SECONDS):
            raise TimeoutError("The server did not start.")
        yield Running(process.pid, ours.recv())
    finally:
        process.kill()
        process.join()


def _main(start: Start, parent: Connection) -> None:
    asyncio.run(_serve(start, parent))


async def _serve(start: Start, parent: Connection) -> None:
    parent.send(await start())
    # The pipe closes with the benchmark, so even a killed one leaves no server behind.
    orphaned = asyncio.Event()
    asyncio.get_running_loop().add_reader(parent.fileno(), orphaned.set)
    await orphaned.wait()
