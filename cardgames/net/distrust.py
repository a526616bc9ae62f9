"""Checks on what a server sends, so that a broken or hostile one cannot harm the screen."""

from collections.abc import Callable
from typing import Any

from cardgames.engine.blackjack.house import MOST_CASINO_SEATS
from cardgames.engine.snap import SEATS
from cardgames.engine.snap import Kind as SnapKind
from cardgames.net.protocol import Cause, NetError
from cardgames.tables.blackjack import view as blackjack
from cardgames.tables.names import LONGEST_NAME, harmless
from cardgames.tables.snap import view as snap

NONSENSE = "The server sent something that makes no sense. It may need updating."
_MOST_HANDS, _MOST_CARDS = 24, 22
_LARGEST_NUMBER = 10**15


def _blackjack_is_sound(update: blackjack.Update) -> bool:
    view, event = update.view, update.event
    if not 1 <= view.seats <= MOST_CASINO_SEATS or not 0 <= (view.seconds or 0) <= _LARGEST_NUMBER:
        return False
    if view.round is None:
        return True
    hands = view.round.hands
    positions = (None, *range(min(len(hands), _MOST_HANDS)))
    return (
        1 <= len(hands) <= _MOST_HANDS
        and view.round.turn in positions
        and (event is None or event.hand in positions)
        and all(len(hand.cards) <= _MOST_CARDS for hand in (*hands, view.round.dealer))
    )


def _snap_is_sound(update: snap.Update) -> bool:
    event, game = update.event, update.view.game
    if update.view.drill or any(
        not 0 <= (ping or 0) <= _LARGEST_NUMBER for ping in update.view.pings
    ):
        return False
    if game and not {game.turn, game.winner} <= {None, *SEATS}:
        return False
    if event is None:
        return True
    fewest = {SnapKind.SNAPPED: 1, SnapKind.TIED: 2, SnapKind.TOO_LATE: 2}.get(event.kind, 0)
    return fewest <= len(event.claims) <= len(SEATS)


GAMES: dict[str, tuple[type, Callable[[Any], bool], int]] = {
    "blackjack": (blackjack.Update, _blackjack_is_sound, MOST_CASINO_SEATS),
    "snap": (snap.Update, _snap_is_sound, len(SEATS)),
}
"""For each game: its update, the check of one, and its most seats."""


def make_safe(game: str, update: blackjack.Update | snap.Update) -> None:
    """Clean the names in a decoded update, and refuse one whose parts do not fit together."""
    _, is_sound, most_seats = GAMES[game]
    if len(update.view.players) > most_seats or not is_sound(update):
        raise NetError(NONSENSE, Cause.MALFORMED)
    for named in (*update.view.players, update.notice):
        if named:
            named.name = harmless(named.name, LONGEST_NAME)
