"""What a page needs in order to host: the games, their options, and a link to pass on."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

import segno
from msgspec import Raw, Struct

from cardgames.engine.errors import BadValue
from cardgames.net.address import Address, parse_public_address
from cardgames.net.connection import Guest, framed
from cardgames.table.entry import Games, Offer
from cardgames.table.messages import encode
from cardgames.table.options import DELAY, SEATS, Option, OptionGroup

_LONGEST_QR_LINK = 300  # Any longer, and a phone's screen is too small to be scanned.


class Field(Struct):
    """An option of `Next`. Each of its `values` comes with its words."""

    name: str
    label: str
    default: object
    values: list[tuple[object, str]]


class Group(Struct):
    """Options that belong together. A preset has a value for each of them."""

    label: str
    options: list[Field]
    presets: dict[str, dict[str, object]]


class Listing(Struct):
    """A game that can be hosted. `given` are the options that make it a variant of its `table`."""

    table: str
    title: str
    about: str
    given: dict[str, object]
    options: list[Field]
    groups: list[Group]


class Catalogue(Struct, tag="catalogue"):
    """`games` are `Listing`s. `qr` is the link's code in rows, with 1 for dark, and no margin.

    A `private` link opens only on the server's own computer.
    """

    games: Raw
    link: str
    qr: tuple[str, ...]
    private: bool


class PrivateLink(Struct, tag="link"):
    """It holds the person's token, after a `#`, which a browser sends to no server."""

    link: str
    qr: tuple[str, ...]


class Catalogues:
    """`address` is the one that the server gives out."""

    def __init__(self, games: Games, address: Address) -> None:
        self._games, self._address = Raw(encode(listings(games))), address

    def send(self, guest: Guest, code: str) -> None:
        address = self._address_for(guest, code)
        link, private = address.link, address.is_this_computer
        guest.send(framed(Catalogue(self._games, link, _public_qr_rows(link), private)))

    def send_private_link(self, guest: Guest, code: str) -> None:
        link = replace(self._address_for(guest, code), token=guest.token).private_link
        guest.send(framed(PrivateLink(link, _qr_rows(link))))

    def _address_for(self, guest: Guest, code: str) -> Address:
        request = guest.connection.request
        origins = request.headers.get_all("Origin") if request else []
        return replace(address_to_share(self._address, "".join(origins[:1])), code=code)


def listings(games: Games) -> list[Listing]:
    return [_listing(offer) for offer in games.offers if offer.table.serve is not None]


def address_to_share(announced: Address, origin: str) -> Address:
    """A public address suits everyone. Any other is a guess, which a container or a second
    network can make wrong, so the `origin` at which a phone has found the page is better.
    """
    if announced.is_nearby and origin != announced.origin:
        with suppress(BadValue):
            reached = parse_public_address(origin, announced.port, announced.secure)
            if not reached.is_this_computer:
                return reached
    return announced


def _listing(offer: Offer) -> Listing:
    """Like the terminal's form, it leaves the pace as the server was started."""
    table = offer.table
    asked = [o for o in offer.asks((*table.rules, *(table.serve or ()))) if o.label and o != DELAY]
    options = [_field(option) for option in asked if isinstance(option, Option)]
    options.sort(key=lambda field: field.name != SEATS)
    groups = [_group(group) for group in asked if isinstance(group, OptionGroup)]
    return Listing(table.name, offer.title, offer.about, dict(offer.given), options, groups)


def _field(option: Option[object]) -> Field:
    return Field(option.name, option.label, option.default, list(option.offered.items()))


def _group(group: OptionGroup[object]) -> Group:
    presets = {name: group.values_of(whole) for name, whole in group.presets.items()}
    return Group(group.label, [_field(option) for option in group.options], presets)


def _qr_rows(link: str) -> tuple[str, ...]:
    if len(link) > _LONGEST_QR_LINK:
        return ()
    return tuple("".join(map(str, row)) for row in segno.make_qr(link, error="L").matrix)


_public_qr_rows = lru_cache(maxsize=256)(_qr_rows)
