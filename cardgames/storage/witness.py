"""Keeping the games played at a remote table, from the updates that reach this seat."""

from collections.abc import Sequence
from typing import Any

from cardgames.engine.blackjack.events import Event, Kind, Outcome
from cardgames.engine.snap import Kind as SnapKind
from cardgames.storage.home import Home
from cardgames.storage.past import Body
from cardgames.tables.blackjack.view import Phase
from cardgames.tables.blackjack.view import Update as BlackjackUpdate
from cardgames.tables.snap.view import Update as SnapUpdate

_MOST_UPDATES = 5000


class Witness:
    """Chips won on a server are the server's, so they never touch the bankroll."""

    def __init__(self, home: Home) -> None:
        self._history, self._profile = home.history, home.player
        self._seen: list[Any] = []

    def see(self, updates: Sequence[BlackjackUpdate | SnapUpdate], seat: int) -> None:
        """Call this before the updates are shown."""
        for update in updates:
            if isinstance(update, BlackjackUpdate) and self._ended_unseen(update, seat):
                update = BlackjackUpdate(update.view, Event(Kind.OVER))
            if isinstance(update, SnapUpdate) and update.view.game is None:
                self._seen = []  # The other player has left, and the game with them.
            if update.event is None:
                continue
            if update.event.kind is Kind.STARTED:
                self._seen = []
            self._seen.append(update)
            del self._seen[:-_MOST_UPDATES]
            if isinstance(update, BlackjackUpdate) and update.event.kind is Kind.OVER:
                self._round_over(update, seat)
            elif isinstance(update, SnapUpdate) and update.event.kind is SnapKind.WON:
                gain = 1 if update.event.seat == seat else -1
                self._keep("snap-online", gain, Body(seat, snap_seen=self._seen))

    def _ended_unseen(self, update: BlackjackUpdate, seat: int) -> bool:
        """Whether the round that we were following ended while the connection was down."""
        if update.event or not self._seen:
            return False
        then, now = self._seen[-1].view.hands(seat), update.view.hands(seat)
        same_hand = bool(then and now) and now[0].cards[:1] == then[0].cards[:1]
        return same_hand and update.view.phase is Phase.WAITING

    def _round_over(self, update: BlackjackUpdate, seat: int) -> None:
        view, body = update.view, Body(seat, round_seen=self._seen)
        player, hands = view.player(seat), view.hands(seat)
        if player and (purse := view.purse(player)):
            self._keep("casino-online", purse.net, body)
        elif hands:
            self._keep("showdown", 1 if hands[0].outcome is Outcome.WIN else -1, body)
        self._seen = []

    def _keep(self, game: str, gain: int, body: Body) -> None:
        self._history.add(self._profile, body.result(game, False, gain))
        self._history.commit()
        self._seen = []
