"""Keeping the games played at a remote table, from the updates that reach this seat."""

from collections.abc import Sequence

from cardgames.storage.past import result_of
from cardgames.storage.user_data import UserData
from cardgames.table.client import TableClient, my_seat_among
from cardgames.table.messages import StoredGame, TableUpdate

_MOST_UPDATES = 5000


class RemoteGameRecorder:
    """Chips won on a server are the server's, so they never touch the bankroll."""

    def __init__(self, user: UserData, client: TableClient) -> None:
        self._user, self._profile, self._client = user, user.player, client
        self._seen: list[TableUpdate] = []

    def see(self, updates: Sequence[TableUpdate]) -> None:
        """Call this before the updates are shown. A local table saves itself."""
        client, games = self._client, self._user.games
        if not (client.is_remote and (seat := my_seat_among(client.seats))):
            return
        game = games[client.game].game
        for update in updates:
            ending = game.follow(self._seen, update, seat)
            del self._seen[:-_MOST_UPDATES]
            if ending:
                stored: StoredGame[None, TableUpdate] = StoredGame(seat, seen=self._seen)
                result = result_of(game, games.record_kind(ending.kind), stored, ending.gain, False)
                self._user.history.add(self._profile, result)
                self._user.history.commit()
                self._seen = []
