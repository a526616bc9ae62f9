"""The event loop on which a server runs."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")
_NETNAME_DELETED = 64


async def accept_past_resets(accept: Callable[[], Awaitable[T]]) -> T:
    """Windows' usual loop closes the listening socket for good if one `accept` fails."""
    while True:
        try:
            return await accept()
        except OSError as error:
            is_gone = getattr(error, "winerror", None) == _NETNAME_DELETED
            if not (is_gone or isinstance(error, ConnectionError)):
                raise


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: Any) -> asyncio.Future[Any]:
            accept = super().accept
            return asyncio.ensure_future(accept_past_resets(lambda: accept(listener)))

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())

else:
    new_event_loop = asyncio.new_event_loop
