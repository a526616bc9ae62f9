"""The messages on the wire. docs/protocol.md describes them for bot writers."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Annotated, Any, Generic

import msgspec

from cardgames.engine.errors import CardGamesError
from cardgames.storage.codec import decoder
from cardgames.tables.names import harmless
from cardgames.tables.table import U

VERSION = 1
Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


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

    def __init__(self, reason: str, cause: str | None = None) -> None:
        super().__init__(reason)
        self.cause = cause


class Hello(msgspec.Struct, tag="hello"):
    protocol: int
    code: str = ""
    name: str = ""
    token: str = ""
    watch: bool = False
    new: bool = False
    earlier: Annotated[list[str], msgspec.Meta(max_length=6)] = []


class Play(msgspec.Struct, tag="move", omit_defaults=True):
    move: str
    state: Count
    amount: Annotated[int, msgspec.Meta(ge=-(10**15), le=10**15)] = 0
    card: Count = 0
    ms: Count = 0


class Leave(msgspec.Struct, tag="leave"):
    pass


class Welcome(msgspec.Struct, tag="welcome"):
    protocol: int
    game: str
    code: str
    seat: int | None
    name: str
    token: str


class Updates(msgspec.Struct, Generic[U], tag="updates"):
    updates: Sequence[U]


class Refused(msgspec.Struct, tag="refused"):
    reason: str


class Goodbye(msgspec.Struct, tag="goodbye"):
    cause: str
    reason: str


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
            reason = f"That message is malformed: {harmless(str(error), 120)}"
            raise NetError(reason, Cause.MALFORMED) from None


decode_request = Decoder(Play | Leave)
_decode_version = Decoder(_AnyHello)
_decode_hello = Decoder(Hello)


def decode_hello(frame: str | bytes) -> Hello:
    version = _decode_version(frame).protocol
    if version != VERSION:
        raise NetError(
            f"The server speaks protocol {VERSION} and this client speaks {str(version)[:9]}. "
            "Update the older one.",
            Cause.PROTOCOL,
        )
    hello: Hello = _decode_hello(frame)
    return hello
