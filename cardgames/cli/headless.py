"""A server with no screen: it logs lines until it is told to stop."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Any

from cardgames.cli.event_loop import new_event_loop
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
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            if not runner.run(_serve(new_server, log)):
                sys.exit(1)


async def _serve(new_server: Callable[..., Server], log: Log) -> bool:
    stop_signal = _hear_stop_signals()
    server = new_server(clock=Clock())
    # Players' own tables may number thousands, so their cards are not logged.
    server.first.listeners.append(_TableLog(log, server.first))
    server.rooms.on_change = lambda room, opened: log.write(
        f"Table {room.code} {'opens' if opened else 'closes'}."
    )
    server.on_loss = log.write
    await server.start()
    _log_opening(log, server)
    await stop_signal
    nothing_lost: bool = await server.stop()
    log.write("The server has stopped.")
    return nothing_lost


def _hear_stop_signals() -> asyncio.Task[None]:
    """Through a socket: a handler alone would not wake us if another thread got the signal."""
    ear, mouth = socket.socketpair()
    ear.setblocking(False)
    mouth.setblocking(False)
    signal.set_wakeup_fd(mouth.fileno())
    on_stop_signal(lambda: None)

    async def hear() -> None:
        with ear, mouth:
            try:
                await asyncio.get_running_loop().sock_recv(ear, 1)
            finally:
                signal.set_wakeup_fd(-1)

    return asyncio.create_task(hear())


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
        self._log.write(f"The game is now {self._room.title}.")
        self._room.table.listen(self._write)

    def _write(self, updates: Sequence[Any]) -> None:
        for sentence in self._room.game.tell_all(updates, None):
            self._log.write(sentence)
