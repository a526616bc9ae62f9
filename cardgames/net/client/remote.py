"""A seat at a server's table. It checks what it is sent, and comes back by itself after a drop."""

import asyncio
import ssl
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.asyncio.connection import broadcast
from websockets.exceptions import ConnectionClosed

from cardgames.engine.errors import BadValue
from cardgames.net import protocol
from cardgames.net.address import Address, clean_code
from cardgames.net.client.dial import PATIENCE_SECONDS, dial
from cardgames.net.protocol import VERSION, Cause, ClientsUpdates, NetError, RoomView, Welcome
from cardgames.net.room_client import RoomClient
from cardgames.storage.tokens import load_tokens, save_token, seat_key
from cardgames.table.client import TableListener
from cardgames.table.contract import AnyGame
from cardgames.table.entry import Games
from cardgames.table.messages import Request, TableUpdate, encode
from cardgames.table.names import LONGEST_NAME, as_typed, sanitize

NONSENSE = "The server sent something that makes no sense. It may need updating."
_LONGEST_TITLE = 40
RETRY_SECONDS = (0.1, 0.2, 0.5, 1.0, *[2.0] * 60)
_WORTH_RETRYING = (None, Cause.BUSY, Cause.TOO_FAST, Cause.RESTARTING)
_OFFLINE = "Not connected to the table."
_GONE = "The server has gone. Ask the host to open the table, then join again."

T = TypeVar("T")
_News = ClientsUpdates | protocol.Refused | Welcome | RoomView | protocol.Chat | protocol.Renamed
_decode = protocol.Decoder[_News | protocol.Goodbye](_News | protocol.Goodbye)


@dataclass(frozen=True, slots=True)
class Visit:
    """Who wants to join which table, and how."""

    address: Address
    name: str
    watch: bool = False
    new: bool = False
    tls: ssl.SSLContext | None = None
    wait_for_seat: bool = False
    """With `watch`: join the line on arrival."""

    def __post_init__(self) -> None:
        if self.new and (self.watch or self.address.code):
            raise BadValue(
                "A new table has no code yet and cannot be watched: "
                "give HOST:PORT, or ws://HOST:PORT/PATH behind a proxy."
            )
        if not (self.new or self.address.code):
            raise BadValue(f"The table's code is missing: give {self.address}/CODE.")


class RemoteClient(RoomClient):
    """`join` first; `game` then says which screen can sit here."""

    game = ""
    is_remote = True
    _connection: ClientConnection

    def __init__(self, visit: Visit, games: Games) -> None:
        super().__init__()
        self.visit = visit
        self._games = games
        self._asked_for = visit.address
        self._token, self._note = visit.address.token, ""
        self._chose_to_watch = visit.watch
        self._listening: asyncio.Task[None] | None = None
        self._online = False

    @property
    def address(self) -> str:
        return str(self.visit.address)

    @property
    def title(self) -> str:
        """Known from the welcome on, before the room is told again."""
        return self._games[self.game].game.scene(self._first, ()).name

    @property
    def private_address(self) -> Address:
        """Its `private_link` carries this person to another device."""
        return replace(self.visit.address, token=self._token)

    async def join(self) -> None:
        """Raises `NetError` with the reason if the server cannot or will not have us."""
        self._connection = await dial(self.visit.address, self.visit.tls)
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await self._introduce()
        except BaseException as error:
            self._connection.transport.abort()
            if isinstance(error, TimeoutError):
                raise NetError("The server does not answer. Try again.") from None
            raise
        self._online = True

    async def _introduce(self) -> None:
        visit = self.visit
        earlier = [] if self.game else load_tokens(self._token_key(self._asked_for, visit.watch))
        code, watch = visit.address.code, self._chose_to_watch
        hello = protocol.Hello(VERSION, code, visit.name, self._token, watch, visit.new, earlier)
        hello.can_host = True
        self._post(hello)
        await self._take_place(await self._expect(Welcome))

    async def _take_place(self, welcome: Welcome) -> None:
        if welcome.protocol != VERSION or welcome.game not in self._games:
            reason = "The server plays a game or protocol that is unknown here. Update cardgames."
            raise NetError(reason, Cause.PROTOCOL)
        if welcome.seat not in (None, *range(1, self._games[welcome.game].game.most_seats + 1)):
            raise NetError(NONSENSE, Cause.MALFORMED)
        code = self.visit.address.code or clean_code(welcome.code)
        address = replace(self.visit.address, code=code)
        self.visit = replace(self.visit, address=address, new=False)
        self.game, self._token = welcome.game, welcome.token[:100]
        self.name = _name(welcome.name)
        self.seats = (welcome.seat,) if welcome.seat else ()
        self._note = sanitize(welcome.note)
        self._chose_to_watch &= not self.seats
        self._save_token()
        if address.token:  # A private link brings its own name, which must find the token too.
            self.visit = replace(self.visit, address=replace(address, token=""), name=self.name)
            self._save_token()
        self._first = self._read(await self._expect(ClientsUpdates))

    def _save_token(self) -> None:
        """It is never deleted: after leaving, it still brings back a name, chips and wins."""
        for table in {self._asked_for, self.visit.address} if self._token else ():
            save_token(self._token_key(table, self._chose_to_watch), self._token)

    def _token_key(self, table: Address, watching: bool) -> str:
        """Watchers' tokens are kept apart, so that a window opened to watch takes over no seat."""
        return seat_key(str(table), table.path, self.visit.name) + (" watching" if watching else "")

    def open(self, listener: TableListener) -> None:
        self._listener = listener
        self._show_arrival()
        self._listening = asyncio.create_task(self._listen())
        if self.visit.wait_for_seat:
            self.visit = replace(self.visit, wait_for_seat=False)
            if not self.seats:
                self.ask(protocol.Sit())

    def _show_arrival(self) -> None:
        note, self._note = self._note, ""
        if note:
            self.room_listener.noted(note)
        self._listener.show(self._first)

    def send(self, seat: int, request: Request) -> None:
        if self._online:
            self._post(
                protocol.Play(request.move, request.state, request.amount, request.card, request.ms)
            )
        else:
            self._listener.refused(_OFFLINE)

    def ask(self, request: protocol.RoomRequest) -> None:
        if self._online:
            self._post(request)
            if isinstance(request, protocol.Sit | protocol.Stand):
                self._chose_to_watch = isinstance(request, protocol.Stand)
            if isinstance(request, protocol.Sit):
                self._save_token()
        elif not isinstance(request, protocol.Away | protocol.Back):
            self._listener.refused(_OFFLINE)

    async def stop_listening(self) -> None:
        if self._listening:
            self._listening.cancel()
            with suppress(asyncio.CancelledError):
                await self._listening

    async def close(self) -> None:
        await self.stop_listening()
        if self._online:
            self._online = False
            self._post(protocol.Leave())
        await self._connection.close()

    def _post(self, message: object) -> None:
        broadcast((self._connection,), encode(message), text=True)

    async def _receive(self) -> _News:
        try:
            message = _decode(await self._connection.recv(decode=False))
        except ConnectionClosed:
            raise NetError("The connection to the server was lost.") from None
        except NetError:
            raise NetError(NONSENSE, Cause.MALFORMED) from None
        if isinstance(message, protocol.Goodbye):
            raise NetError(sanitize(message.reason), message.cause, message.locked)
        return message

    async def _expect(self, kind: type[T]) -> T:
        if not isinstance(message := await self._receive(), kind):
            raise NetError(NONSENSE, Cause.MALFORMED)
        return message

    def _read(self, message: ClientsUpdates) -> list[TableUpdate]:
        return [validate(self._games[self.game].game, data) for data in message.updates]

    async def _listen(self) -> None:
        """Until the game or the seat changes, after which `open` starts it again."""
        place = self.game, self.seats
        while True:
            try:
                message = await self._receive()
                if isinstance(message, Welcome):
                    await self._take_place(message)
                    break
                self._pass_on(message)
            except NetError as error:
                self._online = False
                self._connection.transport.abort()
                if final := await self._reconnect(error):
                    self._listener.cut_off(final, for_good=True)
                    return
                if place != (self.game, self.seats):
                    break
                self._show_arrival()
        self.room_listener.moved()

    def _pass_on(self, message: _News) -> None:
        """With its text cleaned."""
        match message:
            case ClientsUpdates():
                self._listener.show(self._read(message))
            case protocol.Refused():
                self._listener.refused(sanitize(message.reason))
            case RoomView():
                self.room_changed(_validate_room(message))
            case protocol.Chat(name, text):
                self.chatted(protocol.Chat(_name(name), as_typed(text, protocol.LONGEST_CHAT)))
            case protocol.Renamed():
                self.name = _name(message.name)
                self.visit = replace(self.visit, name=self.name)
                self._save_token()  # Joining again under either name then finds it.
                self.room_listener.renamed(self.name)

    async def _reconnect(self, error: NetError) -> str | None:
        """Return nothing once back at the table, or else why that is hopeless."""
        if error.cause not in _WORTH_RETRYING:
            return str(error) or NONSENSE
        self._listener.cut_off(f"{error} Trying again.", for_good=False)
        for pause in RETRY_SECONDS:
            await asyncio.sleep(pause)
            try:
                await self.join()
            except NetError as again:
                if again.cause not in _WORTH_RETRYING:
                    return _GONE if again.cause == Cause.WRONG_CODE else str(again) or NONSENSE
            else:
                return None
        return _GONE


def validate(game: AnyGame, data: msgspec.Raw) -> TableUpdate:
    """Read an update, with its names cleaned. Refuse one whose parts do not fit together."""
    try:
        update: TableUpdate = game.formats.update.read(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise NetError(NONSENSE, Cause.MALFORMED) from None
    if len(update.view.players) > game.most_seats or not game.is_sound(update):
        raise NetError(NONSENSE, Cause.MALFORMED)
    for named in (*update.view.players, *update.view.departed, update.notice):
        if named:
            named.name = _name(named.name)
    if update.notice:
        update.notice.was = _name(update.notice.was)
    return update


def _validate_room(room: RoomView) -> RoomView:
    standings = room.standings
    if any(len(row.wins) != len(standings.games) for row in standings.rows):
        raise NetError(NONSENSE, Cause.MALFORMED)
    for person in room.people:
        person.name = _name(person.name)
    for row in standings.rows:
        row.name = _name(row.name)
    room.host, room.stands_in_for = _name(room.host), _name(room.stands_in_for)
    room.absent = [_name(name) for name in room.absent]
    room.title, room.next = _title(room.title), _title(room.next)
    room.phrases = [_title(phrase) for phrase in room.phrases]
    standings.games = [_title(title) for title in standings.games]
    standings.note = sanitize(standings.note)
    return room


def _name(text: str) -> str:
    return sanitize(text, LONGEST_NAME)


def _title(text: str) -> str:
    return sanitize(text, _LONGEST_TITLE)
