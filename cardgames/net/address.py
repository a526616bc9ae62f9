"""Where a table is: as a link, as a command, and in whatever people type or paste."""

import ipaddress
import re
import secrets
import shlex
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import urlsplit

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


LONGEST_PASTE = 400
_SECURE = {"": False, "ws": False, "http": False, "wss": True, "https": True}
_USUAL_PORTS = {"http": 80, "wss": 443, "https": 443}
_DASHES = r"\s(?:--|[–—])"  # Phones turn two hyphens into a dash.
_ENDS = r"""'"`*<>()\[\]{}|?#“”„‘’‚«»‹›「」『』【】《》〈〉〔〕"""
_ADDRESS = re.compile(
    rf"""[^\w/:]*?
    (?:(?P<scheme>[a-z]+)://(?:[^/?\#]*@)?)?
    (?P<server>\[(?:[\da-f]*:){{2}}[\w.:%-]*\](?::\d+)?|\w[\w.:%-]*)
    (?P<path>/[^{_ENDS}]*)?
    (?:[{_ENDS}].*|\W*)""",
    re.VERBOSE | re.IGNORECASE,
)
_MARK = r"[^\w\s/-]"  # Punctuation or a symbol, in any script.
_TERMINAL_CODE = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\a\x1b]*|\x1b[(-/O]?[0-~]")
_NAME = r"(?:[\w.-]*[^\W\d][\w.-]*|\[[\w.:%-]+\])"
_START = re.compile(
    rf"""(?<!\S)[^\w\s]*
    (?:(?:ws|http)s?:// | (?:\d+\.){{3}}\d+ | {_NAME}(?:\s?:\s?\d | /(?:\s?[\w-]){{6}}))""",
    re.VERBOSE | re.IGNORECASE,
)
"""A scheme, an IP address, or a name with a port or a whole code."""
_WRAPPED_HOST = re.compile(r"^(?![a-z]+:\n[a-z])((?:\w+://?)?[^\s/]*)\n", re.IGNORECASE)
_END = re.compile(
    rf"""(?<!:/)/(?:(?:\s?[\w-]){{6}}[\w-]*/? | [\w-]+(?={_MARK}+\s[^/]*$)){_MARK}*
    (?=[ ](?!/) | \n(?!\S*/ | (?<=/\n)[{CODE_LETTERS}]{{6}}\b))""",
    re.VERBOSE,
)
"""A gap after a code that has six letters or a mark, unless it only wraps a path."""


class _Parts(NamedTuple):
    scheme: str
    host: str
    port: int | None
    path: str

    def address(self, default_port: int = DEFAULT_PORT) -> Address:
        port = self.port or _USUAL_PORTS.get(self.scheme, default_port)
        path = self.path if self.path.strip("/") else ""
        return Address(self.host, port, secure=_SECURE[self.scheme], path=path)


def asks_for_new_table(pasted: str) -> bool:
    return bool(re.search(rf"{_DASHES}new\b", _visible(pasted), re.IGNORECASE))


def parse_address(pasted: str, new: bool = False) -> Address:
    """The last part is the code, unless the table is `new`, and the rest is a proxy's path."""
    parts = _split(pasted, f"HOST:PORT/CODE, like 192.168.1.20:{DEFAULT_PORT}/K7M2PX")
    path, _, code = parts.path.rstrip("/").rpartition("/")
    if new and (parts.scheme or path) and not re.fullmatch(f"[{CODE_LETTERS}]{{6}}", code):
        return parts.address()
    address = replace(parts._replace(path=path).address(), code=code and clean_code(code))
    return replace(address, token=_token_in(pasted, address.code))


def _token_in(pasted: str, code: str) -> str:
    found = re.search(rf"#({code}\.[\w-]{{32}})", "".join(_visible(pasted).split()), re.ASCII)
    return found[1] if found else ""


def parse_public_address(typed: str, port: int, secure: bool) -> Address:
    """It has no code. What it leaves out is as the server listens: on `port`, `secure` or not."""
    with suppress(ValueError):
        typed = f"[{ipaddress.IPv6Address(typed.strip())}]"
    parts = _split(typed, "HOST, HOST:PORT or a URL, like wss://example.org/cards")
    address = parts.address(port)
    return address if parts.scheme else replace(address, secure=secure)


def _split(pasted: str, wanted: str) -> _Parts:
    with suppress(ValueError):
        if found := _ADDRESS.fullmatch(_first_address(_visible(pasted))):
            scheme, path = (found["scheme"] or "").lower(), found["path"] or ""
            server = urlsplit("//" + (found["server"] if path else found["server"].rstrip(".")))
            host = server.hostname or ""
            if scheme in _SECURE and host.encode("idna") and server.port != 0:
                return _Parts(scheme, host, server.port, re.sub(f"{_MARK}+$", "", path))
    raise BadValue(f"{quoted(pasted.strip(), 40)} is not an address. It should be {wanted}.")


def _visible(pasted: str) -> str:
    """Without terminal codes, direction marks and their kin, and with full-width letters plain.

    Each gap becomes one line break, if it has any, or else one space.
    """
    text = _TERMINAL_CODE.sub("", unicodedata.normalize("NFKC", pasted[:LONGEST_PASTE]))
    text = "".join(letter for letter in text if letter.isprintable() or letter.isspace())
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())


def _first_address(text: str) -> str:
    """Without the command or sentence around it, or the gaps of wrapping."""
    text = re.sub(r"(?is)^.*(?:cardgames|play)\s?join\s", "", text)
    text = _WRAPPED_HOST.sub(r"\1", re.split(_DASHES, text)[0])
    text = text[start.start() :] if (start := _START.search(text)) else text
    return "".join((text[: end.end()] if (end := _END.search(text)) else text).split())
