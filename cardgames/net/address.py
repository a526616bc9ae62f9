"""Where a table is: HOST:PORT/CODE."""

import ipaddress
import re
import secrets
import shlex
from dataclasses import dataclass
from urllib.parse import urlsplit

from cardgames.engine.errors import BadValue, quoted

DEFAULT_PORT = 8421
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that is misread as another.


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def clean_code(typed: str) -> str:
    code = typed.strip().upper()
    if not re.fullmatch(r"[A-Z0-9_-]{1,32}", code):
        raise BadValue(f"{quoted(typed)} is not a table code: use up to 32 letters and digits.")
    return code


@dataclass(frozen=True, slots=True)
class Address:
    host: str
    port: int
    code: str = ""
    secure: bool = False

    @property
    def server(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.server}/"

    @property
    def is_nearby(self) -> bool:
        """On this computer or this network, where no web proxy could reach it."""
        try:
            return not ipaddress.ip_address(self.host).is_global
        except ValueError:
            return "." not in self.host or self.host.endswith((".local", ".localhost"))

    @property
    def join_command(self) -> str:
        return f"cardgames join {shlex.quote(str(self))}"

    def __str__(self) -> str:
        return f"{'wss://' if self.secure else ''}{self.server}/{self.code}".rstrip("/")


def parse_address(pasted: str) -> Address:
    """Read an address as people paste it, even with the rest of the join command."""
    before_flags = pasted[:300].lower().partition(" --")[0]
    text = re.sub(r"[\s'\"\u200b]", "", before_flags).removeprefix("cardgamesjoin")
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        host, port = parts.hostname or "", parts.port
        host.encode("idna")
        if parts.scheme not in ("ws", "wss") or not re.fullmatch(r"[\w.:%-]+", host) or port == 0:
            raise ValueError(text)
    except ValueError:
        raise BadValue(
            f"{quoted(pasted.strip(), 40)} is not an address. "
            f"It should be HOST:PORT/CODE, like 192.168.1.20:{DEFAULT_PORT}/K7M2PX."
        ) from None
    secure, code = parts.scheme == "wss", parts.path.strip("/")
    return Address(
        host, port or (443 if secure else DEFAULT_PORT), code and clean_code(code), secure
    )
