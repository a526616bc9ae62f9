"""Saving a local table: its finished games, the bankroll, and the game in play."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import chain, count
from typing import Any

from cardgames.engine.blackjack.record import RoundRecord
from cardgames.engine.errors import IllegalMove
from cardgames.engine.snap import SnapRecord
from cardgames.storage.codec import decoder, encode
from cardgames.storage.history import PRACTICE, Slot, Unfinished
from cardgames.storage.home import Home
from cardgames.storage.past import Body
from cardgames.tables.blackjack.table import BlackjackTable
from cardgames.tables.keeper import Keeper
from cardgames.tables.snap.table import SnapTable
from cardgames.tables.table import Table


class LocalKeeper(Keeper):
    """Holds a slot for as long as its table is open, so no other window has the same game."""

    table: Table[Any]

    def __init__(self, home: Home, game: str, practice: bool) -> None:
        self._history, self._profile = home.history, home.player
        self.game, self._practice = game, practice
        kind = PRACTICE * practice + game
        left = {
            slot: saved
            for slot, saved in self._history.slots(self._profile.key).items()
            if slot.game == kind
        }
        for self._slot in chain(left, (Slot(self._profile.key, kind, n) for n in count())):
            if lock := self._history.take(self._slot):
                self._lock = lock
                break
        # Read again, since the last holder may have played on until a moment ago.
        self._kept = self._history.slots(self._profile.key).get(self._slot)
        self._may_hide_a_game = self._kept is None

    def left_off(self, kind: type, empty_table: Callable[[Any], Table[Any]]) -> Any:
        """The table as it was last saved in this slot, if it was and can be set up again."""
        if self._kept is None:
            return None
        try:
            saved = decoder(kind).decode(self._kept.body).checked()
            with closing(empty_table(saved.setup)) as trial:
                trial.restore(saved)
        except Exception:  # Damage can break a game in any way.
            self._history.put_aside(self._slot)
            self._history.commit()
            self._kept = None
            self._history.notice = "The unfinished game is damaged, so it has been kept aside."
            return None
        return saved

    def keep(self, then: Callable[[], None]) -> None:
        if (now := self._unfinished()) != self._kept:
            if self._may_hide_a_game:  # In a row that could not be read.
                self._history.put_aside(self._slot)
                self._may_hide_a_game = False
            self._history.put(self._slot, now)
            self._kept = now
        self._history.commit()
        then()

    def finished(self, record: RoundRecord | SnapRecord, gain: int) -> None:
        names = [player.name for _, player in sorted(self.table.players.items())]
        body = (
            Body(1, names, snap=record)
            if isinstance(record, SnapRecord)
            else Body(1, names, round=record)
        )
        self._history.add(self._profile, body.result(self.game, self._practice, gain))

    def close(self) -> None:
        self._history.commit()
        self._history.leave(self._slot, self._lock)

    def _unfinished(self) -> Unfinished | None:
        raise NotImplementedError


class BlackjackKeeper(LocalKeeper):
    table: BlackjackTable

    def chips(self, at_table: int) -> int:
        if self._practice or self.game != "casino":
            return at_table
        return max(0, self._history.bankroll(self._profile.key, self._slot))

    def given(self, chips: int) -> None:
        if not self._practice:
            whole = self._history.bankroll(self._profile.key)
            if whole != self._history.bankroll(self._profile.key, self._slot):
                raise IllegalMove("Your chips are staked in another window. Finish that round.")
            self._history.add(self._profile, chips - min(0, whole))

    def _unfinished(self) -> Unfinished | None:
        saved = self.table.save()
        if saved.shoe.open:
            staked = 0 if self._practice else self.table.staked
            return Unfinished(True, staked, encode(saved).decode())
        if self._practice or not saved.setup.rules:
            return None
        only_the_shoe = replace(saved, players=(), shoe=replace(saved.shoe, last=None))
        return Unfinished(False, 0, encode(only_the_shoe).decode())


class SnapKeeper(LocalKeeper):
    table: SnapTable

    def _unfinished(self) -> Unfinished | None:
        game = self.table.update().view.game
        if game is None or game.winner or not game.placed:
            return None
        return Unfinished(True, 0, encode(self.table.save()).decode())
