"""A server with no screen: it logs lines until it is told to stop."""

import asyncio
import logging
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from cardgames.cli.log import ErrorHandler, Log
from cardgames.cli.signals import on_stop_signal
from cardgames.net.room import Room
from cardgames.net.room_client import RoomListener
from cardgames.net.server import Server
from cardgames.table.clock import Clock


def serve_headless(new_server: Callable[..., Server]) -> None:
    """Exits with status 1 if a table could not be saved."""
    with closing(Log(sys.stderr)) as errors, closing(Log(sys.stdout)) as log:
        logging.getLogger().addHandler(ErrorHandler(errors))
        if not asyncio.run(_serve(new_server, log)):
            sys.exit(1)


async def _serve(new_server: Callable[..., Server], log: Log) -> bool:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask_to_stop() -> None:
        if not loop.is_closed():  # A second signal may come while the log is closing.
            loop.call_soon_threadsafe(stop.set)

    on_stop_signal(ask_to_stop)
    server = new_server(clock=Clock())
    # Players' own tables may number thousands, so their cards are not logged.
    server.first.listeners.append(_TableLog(log, server.first))
    server.rooms.on_change = lambda room, opened: log.write(
        f"Table {room.code} {'opens' if opened else 'closes'}."
    )
    server.on_loss = log.write
    await server.start()
    _log_opening(log, server)
    await stop.wait()
    nothing_lost: bool = await server.stop()
    log.write("The server has stopped.")
    return nothing_lost


def _log_opening(log: Log, server: Server) -> None:
    log.write(f"The table is open. Join it with: {server.address(server.first).join_command}")
    for address in server.other_addresses(server.first):
        log.write(f"Or with: {address.join_command}")
    if server.store:
        server.store.on_warning = log.write
        if server.store.warning:
            log.write(server.store.warning)
    if server.is_open:
        log.write(f"Start another with: {server.listening.address.join_command} --new")
    if server.has_browser:
        log.write(f"In a browser, open: {server.address(server.first).link}")
        for address in server.other_addresses(server.first):
            log.write(f"Or open: {address.link}")
    if server.listening.is_private:
        log.write("Only this computer can join. To let others in, add --lan.")


class _TableLog(RoomListener):
    """It logs the play at each of a room's tables in turn, and none of the chat."""

    def __init__(self, log: Log, room: Room) -> None:
        self._log, self._room = log, room
        room.table.listen(self._write)

    def moved(self) -> None:
        self._log.write(f"The game is now {self._room.view().title}.")
        self._room.table.listen(self._write)

    def _write(self, updates: Sequence[Any]) -> None:
        for sentence in self._room.game.tell_all(updates, None):
            self._log.write(sentence)
