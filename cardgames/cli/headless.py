"""A server with no screen: it logs lines until it is told to stop."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from cardgames.cli.signals import on_stop_signal
from cardgames.net.room import Room
from cardgames.net.server import Server
from cardgames.tables.clock import Clock
from cardgames.text.story import tell


def serve_headless(new_server: Callable[..., Server]) -> None:
    asyncio.run(_serve(new_server))


async def _serve(new_server: Callable[..., Server]) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    on_stop_signal(lambda: loop.call_soon_threadsafe(stop.set))
    server = new_server(clock=Clock())
    # Players' own tables may number thousands, so their cards are not logged.
    server.first.table.listeners.append(partial(_log_updates, server.first))
    server.rooms.on_change = lambda room, opened: _log(
        f"Table {room.code} {'opens' if opened else 'closes'}."
    )
    await server.start()
    _log(f"The table is open. Join it with: {server.address(server.first).join_command}")
    if server.store:
        server.store.on_warning = _log
        if server.store.warning:
            _log(server.store.warning)
    if server.is_open:
        _log(f"Start another with: {server.door.address.join_command} --new")
    await stop.wait()
    await server.stop()
    _log("The server has stopped.")


def _log_updates(room: Room, updates: Sequence[Any]) -> None:
    for sentence in tell(updates, None):
        _log(sentence)


def _log(line: str) -> None:
    with suppress(OSError):  # A log that nobody reads any more is no reason to end the game.
        print(time.strftime("%Y-%m-%d %H:%M:%S"), line, flush=True)
