"""Where a table is: as a link, as a command, and in whatever people type or paste."""

import ipaddress
import re
import secrets
import shlex
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import SplitResult, urlsplit

from cardgames.engine.errors import BadValue, quoted

DEFAULT_PORT = 8421
LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that is misread as another.
LONGEST_PASTE = 400

_SECURE = {"": False, "ws": False, "http": False, "wss": True, "https": True}
_USUAL_PORTS = {"http": 80, "wss": 443, "https": 443}
_DASHES = r"\s(?:--|[–—])"  # Phones turn two hyphens into a dash.
_ADDRESS = re.compile(
    r"""(?: .*?(?=(?:ws|http)s?://) | [^\w/:\x1b]*? )  # A label, a quote or a bracket.
    ( (?:\w+://)? (?:\[(?:[\da-f]*:){2}[\w.:%-]*\] | \w) [\w.:%-]* (?:/[\w.:%/~+=@-]*)? )
    (?: [?\#].* | \W* )""",
    re.VERBOSE | re.IGNORECASE,
)
# Any line break is taken to wrap an address, but for one after a word, a label or a whole code.
_LINE_END = re.compile(
    r"( \w+[.:]?|[!?,]|^[^\W\d]+:(?!\n\d*/)|(?<!/)/[\w-]{6,}[^\w\s/]*(?!\n\S*/))\n"
)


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


def asks_for_new_table(pasted: str) -> bool:
    return bool(re.search(rf"{_DASHES}new\b", _visible(pasted), re.IGNORECASE))


def parse_address(pasted: str, new: bool = False) -> Address:
    """The last part is the code, unless the table is `new`, and the rest is a proxy's path."""
    url = _find(pasted, f"HOST:PORT/CODE, like 192.168.1.20:{DEFAULT_PORT}/K7M2PX")
    path, _, code = url.path.rstrip("/").rpartition("/")
    if new and (url.scheme or path) and not re.fullmatch(f"[{CODE_LETTERS}]{{6}}", code):
        return _address(url, url.path)
    code = code and clean_code(code)
    token = re.search(rf"#({code}\.[\w-]{{32}})", "".join(_visible(pasted).split()), re.ASCII)
    return replace(_address(url, path), code=code, token=token[1] if token else "")


def parse_public_address(typed: str, port: int, secure: bool) -> Address:
    """It has no code. What it leaves out is as the server listens: on `port`, `secure` or not."""
    with suppress(ValueError):
        typed = f"[{ipaddress.IPv6Address(typed.strip())}]"
    url = _find(typed, "HOST, HOST:PORT or a URL, like wss://example.org/cards")
    address = _address(url, url.path, port)
    return address if url.scheme else replace(address, secure=secure)


def _address(url: SplitResult, path: str, default_port: int = DEFAULT_PORT) -> Address:
    port = url.port or _USUAL_PORTS.get(url.scheme, default_port)
    path = path if path.strip("/") else ""
    return Address(url.hostname or "", port, secure=_SECURE[url.scheme], path=path)


def _find(pasted: str, wanted: str) -> SplitResult:
    """The word that looks most like an address, in a join command or a message."""
    text = re.sub(r"(?is)^.*cardgames\s?join\s", "", _visible(pasted))
    text = _LINE_END.sub(r"\1 ", re.split(_DASHES, text)[0]).replace("\n", "")
    words = re.sub(" ([:/]) ?", r"\1", text).split()
    found = [match[1].rstrip(".:") for match in map(_ADDRESS.fullmatch, words) if match]
    best = max(found, key=lambda word: ("/" in word, ":" in word, len(word)), default="")
    with suppress(ValueError):
        url = urlsplit(best if "://" in best else f"//{best}")
        if url.scheme in _SECURE and (url.hostname or "").encode("idna") and url.port != 0:
            return url
    raise BadValue(f"{quoted(pasted.strip(), 40)} is not an address. It should be {wanted}.")


def _visible(pasted: str) -> str:
    """Without direction marks and their kin, or spare gaps, and with full-width letters plain."""
    text = unicodedata.normalize("NFKC", pasted[:LONGEST_PASTE])
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
