"""A host's choice of the next game, as typed: its name or its title, and then its options."""

import re

from cardgames.engine.errors import BadValue
from cardgames.net.room_messages import Next
from cardgames.table.entry import Games, Offer

_OPTION = re.compile(r"-*([^\s=]+)(?:\s*=\s*|\s+(?!--))?(\S*)")


def read_next(typed: str, games: Games, now: bool = False) -> Next:
    """A game that is unknown here is left to the server, which may be newer."""
    offers = [offer for offer in games.offers if offer.table.serve is not None]
    if not typed:
        names = ", ".join(dict.fromkeys(offer.table.name for offer in offers))
        raise BadValue(f"Give {'/now' if now else '/next'} one of these games: {names}.")
    typed = typed.lower()
    for offer in offers:
        if title := _title(offer).match(typed):
            return Next(offer.table.name, {**offer.given, **_options(typed[title.end() :])}, now)
    table, options = [*typed.split(maxsplit=1), ""][:2]
    return Next(table, _options(options), now)


def _title(offer: Offer) -> re.Pattern[str]:
    words = map(re.escape, re.split(r"[ -]", offer.title.lower()))
    return re.compile(r"[\s-]+".join(words) + r"(?!\S)")


def _options(typed: str) -> dict[str, str | int | bool]:
    return {name.replace("-", "_"): value or True for name, value in _OPTION.findall(typed)}
