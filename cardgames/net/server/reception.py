"""One connection, from hello to goodbye: whose it is, which room it enters, and its requests."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed

from cardgames.engine.errors import BadValue, CardGamesError
from cardgames.net import protocol
from cardgames.net.address import Address
from cardgames.net.connection import Admissions, Connection, Guesses, Guest, Limits, framed
from cardgames.net.room import door
from cardgames.net.room.people import Member
from cardgames.net.room.room import Room
from cardgames.net.server.catalogue import Catalogues
from cardgames.net.server.rooms import Rooms
from cardgames.table.names import clean_name

Proxies = Sequence[IPv4Network | IPv6Network]


class Reception:
    """If it `is_open`, players may start tables. `address` is the one that the server gives out."""

    def __init__(
        self, rooms: Rooms, limits: Limits, address: Address, is_open: bool, proxies: Proxies
    ) -> None:
        self._rooms, self._limits, self._is_open, self._proxies = rooms, limits, is_open, proxies
        self.admissions = Admissions(limits.connections)
        self._guesses = Guesses(limits, rooms.clock)
        self._catalogues = Catalogues(rooms.games, address)

    async def serve(self, connection: Connection) -> None:
        guest = Guest(connection)
        try:
            hello = await self._hello(connection)
            room = await self._admit(guest, hello)
            self.admissions.admit(connection)
            if hello.catalogue:
                self._catalogues.send(guest, room.code)
            await self._attend(room, guest)
        except protocol.NetError as error:
            await guest.send_away(error.cause or protocol.Cause.CLOSED, str(error), error.locked)
        except ConnectionClosed:
            pass

    async def _hello(self, connection: Connection) -> protocol.Hello:
        try:
            async with asyncio.timeout(self._limits.hello_seconds):
                return protocol.decode_hello(await connection.recv())
        except TimeoutError:
            raise protocol.NetError("No hello came in time.", protocol.Cause.MALFORMED) from None

    async def _admit(self, guest: Guest, hello: protocol.Hello) -> Room:
        try:
            name = clean_name(hello.name)
        except BadValue as error:
            raise protocol.NetError(str(error), protocol.Cause.BAD_NAME) from None
        if hello.new and hello.watch:
            raise protocol.NetError(
                "A new table needs a player, not a watcher.", protocol.Cause.MALFORMED
            )
        guest.hello = hello
        if room := await self._come_back(guest, hello):
            return room
        room = self._new_room() if hello.new else await self._find_room(guest, hello)
        door.admit_newcomer(room, guest, name, self._limits.watchers)
        return room

    def _new_room(self) -> Room:
        if not self._is_open:
            reason = "This server does not let players start tables. Ask the host for a code."
            raise protocol.NetError(reason, protocol.Cause.NO_NEW_TABLES)
        return self._rooms.open_new(self._limits.tables)

    async def _come_back(self, guest: Guest, hello: protocol.Hello) -> Room | None:
        token = hello.token or await self._token_to_reuse(hello)
        self.admissions.check(guest.connection)
        if not (held := self._held_by(token, hello)):
            return None
        door.take_back(held[0], guest, held[1], token)
        return held[0]

    def _held_by(self, token: str, hello: protocol.Hello) -> tuple[Room, Member] | None:
        """Someone with no place there, who asks for another table or a new one, starts afresh."""
        room = self._rooms.get(token.partition(".")[0])
        if not (room and (member := room.members.holding(token))):
            return None
        elsewhere = hello.new or hello.code.strip().upper() not in ("", room.code)
        # A client that has dropped may only be saying its first hello again.
        has_gone = member.has_left or (member.own.lost_seat and token != hello.token)
        return None if has_gone and elsewhere else (room, member)

    async def _token_to_reuse(self, hello: protocol.Hello) -> str:
        """Another window may be playing with one of a client's `earlier` tokens.

        Prefer a person whom nobody answers for, and then one who has left or been removed.
        Displace a live window only from a full table.
        """
        gone = last_resort = ""
        for token in hello.earlier:
            if held := self._held_by(token, hello):
                room, member = held
                if member.has_left:
                    gone = gone or token
                elif not (member.guest and await member.guest.answers()):
                    return token
                elif not (room.table.free_seats() or hello.new):
                    last_resort = last_resort or token
        return gone or last_resort

    async def _find_room(self, guest: Guest, hello: protocol.Hello) -> Room:
        code, address = hello.code.strip().upper(), self._address_of(guest.connection)
        if wait := self._guesses.wait(address, wrong=code not in self._rooms):
            await asyncio.sleep(wait)
            self.admissions.check(guest.connection)
        if code not in self._rooms:
            reason = "No table there has that code. Check it with the host."
            raise protocol.NetError(reason, protocol.Cause.WRONG_CODE)
        return self._rooms[code]

    def _address_of(self, connection: Connection) -> str:
        peer, *_ = connection.remote_address or ("",)
        request = connection.request
        forwarded_for = request.headers.get_all("X-Forwarded-For") if request else []
        return client_address(peer, forwarded_for, self._proxies)

    async def _attend(self, room: Room, guest: Guest) -> None:
        leaving = False
        try:
            await guest.connection.answer_with(partial(self._answer, room, guest))
            leaving = True
        finally:
            door.part(room, guest, for_good=leaving)

    def _answer(self, room: Room, guest: Guest, frame: bytes) -> bool:
        """Return False if the guest is leaving."""
        try:
            if isinstance(message := protocol.decode_request(frame), protocol.Leave):
                return False
            if isinstance(message, protocol.Carry):
                door.answer(room, guest, protocol.Back())
                self._catalogues.send_private_link(guest, room.code)
            else:
                door.answer(room, guest, message)
        except CardGamesError as refusal:
            room.table.saver.save_then(partial(guest.send, framed(protocol.Refused(str(refusal)))))
        return True


def client_address(peer: str, forwarded_for: Sequence[str], trusted: Proxies) -> str:
    """`forwarded_for` is the request's X-Forwarded-For headers.

    Each proxy adds the address that it heard from, so an entry is only as good as the
    one to its right. Whatever is left of the first stranger may be that stranger's invention.
    """
    client = _parse(peer)
    for entry in reversed(",".join(forwarded_for).split(",")):
        is_proxy = client is not None and any(client in network for network in trusted)
        if not is_proxy or (earlier := _parse(entry.strip())) is None:
            break
        client = earlier
    return str(client or peer)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, and some write an IPv4 address as IPv6."""
    with suppress(ValueError):
        is_bare_ipv6 = text.count(":") > 1 and not text.startswith("[")
        address = ip_address(text if is_bare_ipv6 else urlsplit(f"//{text}").hostname or "")
        return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
    return None
