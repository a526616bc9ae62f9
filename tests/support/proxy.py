"""A loopback TCP proxy that delays, freezes and cuts traffic."""

import asyncio
from contextlib import suppress

from tests.support.net import STOPS


class Proxy:
    """`delay` gives the one-way seconds for each chunk. Order is kept, as TCP keeps it."""

    def __init__(self, port, delay=lambda: 0.0):
        self.delay = delay
        self._target = port
        self._links = []
        self._pumps = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        STOPS.count += 1
        self._server.close()
        self.cut()

    def cut(self, tell_server=True):
        """Drop every connection. If the server is not told, its end stays open and silent."""
        for pump in self._pumps:
            pump.cancel()
        for client, server in self._links:
            client.transport.abort()
            if tell_server:
                server.transport.abort()

    async def _link(self, from_client, to_client):
        try:
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        except OSError:
            to_client.transport.abort()
            return
        self._links.append((to_client, to_server))
        for reader, writer in ((from_client, to_server), (from_server, to_client)):
            chunks = asyncio.Queue()
            for work in (self._read(reader, chunks), self._write(writer, chunks)):
                self._pumps.add(asyncio.create_task(work))

    async def _read(self, reader, chunks):
        now = asyncio.get_running_loop().time
        with suppress(OSError):
            while chunk := await reader.read(65536):
                chunks.put_nowait((now() + self.delay(), chunk))
        chunks.put_nowait((now(), b""))

    @staticmethod
    async def _write(writer, chunks):
        now = asyncio.get_running_loop().time
        while True:
            due, chunk = await chunks.get()
            await asyncio.sleep(max(0, due - now()))
            if not chunk:
                writer.close()
                return
            writer.write(chunk)
