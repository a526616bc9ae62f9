"""Checks on what a server sends, so that a broken or hostile one cannot harm the screen."""

from typing import Any

import msgspec

from cardgames.net.protocol import Cause, NetError
from cardgames.table.contract import Game
from cardgames.table.messages import AnyUpdate
from cardgames.table.names import LONGEST_NAME, sanitize

NONSENSE = "The server sent something that makes no sense. It may need updating."


def validate(game: Game[Any], data: msgspec.Raw) -> AnyUpdate:
    """Read an update, with its names cleaned. Refuse one whose parts do not fit together."""
    try:
        update: AnyUpdate = game.formats.update.read(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise NetError(NONSENSE, Cause.MALFORMED) from None
    if len(update.view.players) > game.most_seats or not game.is_sound(update):
        raise NetError(NONSENSE, Cause.MALFORMED)
    for named in (*update.view.players, update.notice):
        if named:
            named.name = sanitize(named.name, LONGEST_NAME)
    return update
