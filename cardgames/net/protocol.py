"""The messages on the wire. docs/protocol.md describes them for bot writers."""

from enum import StrEnum, auto
from typing import Annotated, Any

import msgspec

from cardgames.engine.errors import CardGamesError
from cardgames.net.room_messages import RoomRequest
from cardgames.table.codec import decoder
from cardgames.table.formats import Count, Declared
from cardgames.table.names import sanitize
from cardgames.table.scene import Scene

VERSION = 2


class Cause(StrEnum):
    """Why a connection is refused or ended."""

    MALFORMED = auto()
    PROTOCOL = auto()
    WRONG_CODE = auto()
    BAD_NAME = auto()
    FULL = auto()
    NO_NEW_TABLES = auto()
    BUSY = auto()
    TOO_FAST = auto()
    REPLACED = auto()
    CLOSED = auto()
    RESTARTING = auto()


class NetError(CardGamesError):
    """A plain sentence about what went wrong. No `cause` means that nobody answered."""

    def __init__(self, reason: str, cause: str | None = None, locked: bool = False) -> None:
        super().__init__(reason)
        self.cause, self.locked = cause, locked

    @property
    def has_a_line(self) -> bool:
        """Whether someone who was refused a seat could watch, and wait for one."""
        return self.cause == Cause.FULL and not self.locked


class Hello(msgspec.Struct, tag="hello", omit_defaults=True):
    protocol: int
    code: str = ""
    name: str = ""
    token: str = ""
    watch: bool = False
    new: bool = False
    earlier: Annotated[list[str], msgspec.Meta(max_length=6)] = []
    scenes: bool = False
    can_host: bool = False
    catalogue: bool = False
    views: bool = True
    away: bool = False


class Play(msgspec.Struct, tag="move", omit_defaults=True):
    move: str
    state: Count
    amount: Annotated[int, msgspec.Meta(ge=-(10**15), le=10**15)] = 0
    card: Count = 0
    ms: Count = 0


class Leave(msgspec.Struct, tag="leave"):
    pass


class Ping(msgspec.Struct, tag="ping"):
    """For a browser, whose script cannot send the WebSocket's own."""


class Carry(msgspec.Struct, tag="carry"):
    """Asks for the private link that takes this person to another device."""


class Pong(msgspec.Struct, tag="pong"):
    pass


class Welcome(msgspec.Struct, tag="welcome", omit_defaults=True):
    """A client gets another whenever its game or its seat changes.

    `note` tells this person what they missed while away, or why the game has changed.
    """

    protocol: int
    game: str
    code: str
    seat: int | None
    name: str
    token: str
    note: str = ""


class Updates(msgspec.Struct, tag="updates", omit_defaults=True):
    """Each update is in its game's own format. The scene is for a client that has asked."""

    updates: list[Declared]
    scene: Scene | None = None


class ClientsUpdates(msgspec.Struct, tag="updates"):
    """As a client reads them that draws the views itself."""

    updates: Annotated[list[msgspec.Raw], msgspec.Meta(min_length=1)]


class Refused(msgspec.Struct, tag="refused"):
    reason: str


class Goodbye(msgspec.Struct, tag="goodbye", omit_defaults=True):
    cause: str
    reason: str
    locked: bool = False


class _AnyHello(msgspec.Struct):
    """The one field that every version's hello will have."""

    protocol: int


class Decoder:
    """Reads messages of `kinds`, and raises `NetError` for anything else at all."""

    def __init__(self, kinds: Any) -> None:
        self._decode = decoder(kinds).decode

    def __call__(self, frame: str | bytes) -> Any:
        try:
            return self._decode(frame)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            reason = f"That message is malformed: {sanitize(str(error), 120)}"
            raise NetError(reason, Cause.MALFORMED) from None


decode_request = Decoder(Play | Leave | Ping | Carry | RoomRequest)
_decode_version = Decoder(_AnyHello)
_decode_hello = Decoder(Hello)


def decode_hello(frame: str | bytes) -> Hello:
    version = _decode_version(frame).protocol
    if version != VERSION:
        raise NetError(
            f"The server speaks protocol {VERSION} "
            f"and this client speaks {str(version)[:9]}. Update the older one.",
            Cause.PROTOCOL,
        )
    hello: Hello = _decode_hello(frame)
    hello.views |= not hello.scenes
    return hello
