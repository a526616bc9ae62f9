"""JSON, with each card as its code."""

from operator import attrgetter
from typing import Any

import msgspec

from cardgames.engine.cards import Card
from cardgames.engine.errors import CardGamesError

DAMAGE = (msgspec.MsgspecError, CardGamesError, LookupError)
"""What reading and rebuilding a damaged game can raise."""
encode = msgspec.json.Encoder(enc_hook=attrgetter("code")).encode


def decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=_decode_card)


def _decode_card(kind: type, code: Any) -> Card:
    if kind is not Card or not isinstance(code, str):
        raise TypeError("Expected a card's code")
    return Card.parse(code)
