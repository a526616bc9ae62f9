"""Saving a local table: its finished games, the bankroll, and the game in play."""

from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import chain, count
from typing import Any

from cardgames.engine.errors import IllegalMove
from cardgames.storage.history import PRACTICE, SavedTable, Slot
from cardgames.storage.past import result_of
from cardgames.storage.user_data import UserData
from cardgames.table.messages import StoredGame, TableUpdate
from cardgames.table.saver import Saver
from cardgames.table.table import Table

_PAGE = 4096


def _padded(body: bytes) -> bytes:
    """While a row keeps its length, SQLite writes only the pages of it that have changed."""
    return body if len(body) < _PAGE else body + b" " * (-len(body) % _PAGE)


class LocalSaver(Saver):
    """Holds a slot for as long as its table is open, so no other window has the same game.

    It takes a slot with a game in it only if that game is `wanted`, and else an empty one.
    """

    table: Table

    def __init__(
        self, user: UserData, kind: str, practice: bool, wanted: Callable[[Slot, SavedTable], bool]
    ) -> None:
        self._history, self._profile = user.history, user.player
        self._game, self._kind = user.games.of_record(kind).game, user.games.record_kind(kind)
        self._games = user.games
        self._practice, self._banked = practice, self._kind.banked and not practice
        kind = PRACTICE + kind if practice else kind
        left = [slot for slot in self._history.slots(self._profile.key) if slot.game == kind]
        for self._slot in chain(left, (Slot(self._profile.key, kind, n) for n in count())):
            if lock := self._history.take(self._slot):
                # Read again, since the last holder may have played on until a moment ago.
                self._kept = self._history.slots(self._profile.key).get(self._slot)
                if self._kept is None or wanted(self._slot, self._kept):
                    self._lock = lock
                    break
                self._history.leave(self._slot, lock)
        self._may_hide_a_game = self._kept is None

    def left_off(self, empty_table: Callable[[Any], Table]) -> Any:
        """The table as it was last saved in this slot, if it was and can be set up again."""
        if self._kept is None:
            return None
        try:
            saved = self._game.read_saved(self._kept.body)
            with closing(empty_table(saved.setup)) as trial:
                trial.restore(saved)
        except Exception:  # Damage can break a game in any way.
            self._history.put_aside(self._slot)
            self._history.commit()
            self._kept = None
            self._history.notice = "The unfinished game is damaged, so it has been kept aside."
            return None
        return saved

    def save_then(self, tell: Callable[[], None]) -> None:
        if (now := self._unfinished()) != self._kept:
            if self._may_hide_a_game:  # In a row that could not be read.
                self._history.put_aside(self._slot)
                self._may_hide_a_game = False
            self._history.put(self._slot, now)
            self._kept = now
        self._history.commit()
        tell()

    def finished(self, record: object, gain: int, seen: Sequence[TableUpdate] = ()) -> None:
        names = [player.name for _, player in sorted(self.table.players.items())]
        stored = StoredGame(1, names, record, list(seen))
        kind = self._games.record_kind(self._game.result_kind(self._kind.name, self.table.setup))
        result = result_of(self._game, kind, stored, gain, self._practice)
        self._history.add(self._profile, result)

    def close(self) -> None:
        self._history.commit()
        self._history.leave(self._slot, self._lock)

    def chips(self, at_table: int) -> int:
        if not self._banked:
            return at_table
        return max(0, self._history.bankroll(self._profile.key) - self._staked_elsewhere())

    def given(self, chips: int) -> None:
        if self._banked:
            whole = self._history.bankroll(self._profile.key)
            if self._staked_elsewhere():
                raise IllegalMove("Your chips are staked in another window. Finish that round.")
            self._history.add(self._profile, chips - min(0, whole))

    def _staked_elsewhere(self) -> int:
        """A game of an unknown kind cannot be finished here, so it holds no chips."""
        slots = self._history.slots(self._profile.key).items()
        return sum(
            saved.staked
            for slot, saved in slots
            if slot != self._slot and self._games.knows_record(slot.kind)
        )

    def _unfinished(self) -> SavedTable | None:
        """A practice game is kept only while it is in play, and stakes nothing."""
        left = self.table.unfinished()
        if left is None or (self._practice and not left.in_play):
            return None
        body = _padded(self._game.formats.saved.write(left.saved)).decode()
        return SavedTable(left.in_play, left.staked if self._banked else 0, body)
