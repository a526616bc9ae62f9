"""Where a table is: HOST:PORT/CODE, as a link and as a command."""

import ipaddress
import re
import secrets
import shlex
from dataclasses import dataclass, field

from cardgames.engine.errors import BadValue, quoted

DEFAULT_PORT = 8421
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that is misread as another.


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(6))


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
    path: str = ""
    """What to ask a reverse proxy for, with its leading slash."""
    token: str = field(default="", repr=False, compare=False)
    """From a private link. It is no part of the address that is shown or kept."""

    @property
    def server(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.server}{self.path or '/'}"

    @property
    def authority(self) -> str:
        """The host and port as a browser writes them, which is without the usual port."""
        return self.server.removesuffix(":443" if self.secure else ":80")

    @property
    def origin(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self.authority}"

    @property
    def link(self) -> str:
        """What a browser opens. `cardgames join` takes it too."""
        return f"{self.origin}{self.path}/{self.code}"

    @property
    def private_link(self) -> str:
        """It carries one person to another device. No server's log gets what follows the `#`."""
        return f"{self.link}#{self.token}"

    @property
    def is_this_computer(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host == "localhost" or self.host.endswith(".localhost")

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
        place = self.url if self.path else f"{'wss://' if self.secure else ''}{self.server}"
        return f"{place}/{self.code}" if self.code else place
