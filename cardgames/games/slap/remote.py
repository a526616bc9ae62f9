"""A seat at a server's Snap table: checking what arrives, and seeing each game end."""

from cardgames.games.slap.rules import SEATS, Kind
from cardgames.games.slap.table.view import SnapUpdate
from cardgames.table.contract import Ending

_FEWEST_CLAIMS = {Kind.SNAPPED: 1, Kind.TIED: 2, Kind.TOO_LATE: 2}


def is_sound(update: SnapUpdate) -> bool:
    event, game = update.event, update.view.game
    if update.view.drill:
        return False
    if game and not {game.turn, game.winner} <= {None, *SEATS}:
        return False
    return event is None or _FEWEST_CLAIMS.get(event.kind, 0) <= len(event.claims) <= len(SEATS)


def follow(seen: list[SnapUpdate], update: SnapUpdate, seat: int) -> Ending | None:
    if update.view.game is None:
        seen.clear()  # The other player has left, and the game with them.
    if update.event is None:
        return None
    seen.append(update)
    if update.event.kind is Kind.WON:
        return Ending("snap-online", 1 if update.event.seat == seat else -1)
    return None
