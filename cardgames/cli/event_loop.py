"""The event loop on which a server runs."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")
_NETNAME_DELETED = 64


def _is_reset(error: object) -> bool:
    is_gone = getattr(error, "winerror", None) == _NETNAME_DELETED
    return is_gone or isinstance(error, ConnectionError)


async def accept_past_resets(accept: Callable[[], Awaitable[T]]) -> T:
    """Windows' usual loop closes the listening socket for good if one `accept` fails."""
    while True:
        try:
            return await accept()
        except OSError as error:
            if not _is_reset(error):
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[object]:
            accept = super().accept
            return asyncio.ensure_future(accept_past_resets(lambda: accept(listener)))

    class _Loop(asyncio.ProactorEventLoop):
        def call_exception_handler(self, context: dict[str, object]) -> None:
            """Each `accept` starts a task that fails with it, and that nobody can await."""
            task = context.get("future")
            name = (
                getattr(task.get_coro(), "__name__", "") if isinstance(task, asyncio.Task) else ""
            )
            if not (name == "accept_coro" and _is_reset(context.get("exception"))):
                super().call_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return _Loop(_Proactor())

else:
    new_event_loop = asyncio.new_event_loop
