"""Saving games as they are played, here or at a server's table, and taking them up again."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain, count
from typing import Any

from cardgames.engine.errors import IllegalMove
from cardgames.storage.history import PRACTICE, Result, SavedTable, Slot
from cardgames.storage.journal import Journal, latest_in, whole_table
from cardgames.storage.user_data import UserData
from cardgames.table.client import LocalClient, TableClient, my_seat_among
from cardgames.table.clock import Clock
from cardgames.table.contract import AnyGame, LocalPlayer
from cardgames.table.deals import Deals
from cardgames.table.entry import RecordKind, TableKind
from cardgames.table.messages import StoredGame, TableUpdate
from cardgames.table.names import unique_name
from cardgames.table.options import CARDS, SEED, Choices, singly
from cardgames.table.publisher import Saver
from cardgames.table.table import AnyTable

_REPLACED = "This takes the place of your unfinished practice game."
_MOST_UPDATES = 5000


def result_of(
    game: AnyGame, kind: RecordKind, stored: StoredGame[Any, TableUpdate], gain: int, practice: bool
) -> Result:
    body = game.formats.finished.write(stored).decode()
    return Result(kind.name, time.time(), practice, gain, body, game.reactions(stored), kind.banked)


class LocalSaver(Saver):
    """Holds a slot for as long as its table is open, so no other window has the same game.

    It takes a slot with a game in it only if that game is `wanted`, and else an empty one.
    """

    table: AnyTable

    def __init__(
        self, user: UserData, kind: str, practice: bool, wanted: Callable[[Slot, SavedTable], bool]
    ) -> None:
        self._history, self._profile = user.history, user.player
        self._game, self._kind = user.games.of_record(kind).game, user.games.record_kind(kind)
        self._games, self._journal = user.games, Journal()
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

    def left_off(self, empty_table: Callable[[object], AnyTable]) -> Any:
        """The table as it was last saved in this slot, if it was and can be set up again."""
        if self._kept is None:
            return None
        try:
            saved = self._game.read_saved(
                whole_table(self._game, self._kept.body, self._history.parts)
            )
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
        kind = self._games.record_kind(self._game.result_kind(self._kind.name, record, gain))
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
        body = self._journal.row(self._game, left.saved).decode()
        staked = left.staked if self._banked else 0
        return SavedTable(left.in_play, staked, body, self._journal.parts)


def local_client(
    user: UserData,
    clock: Clock,
    table: TableKind,
    choices: Choices,
    afresh: bool = False,
    deals: Deals | None = None,
    say: Callable[[str], object] = lambda _: None,
) -> LocalClient:
    """A game that was left under other rules stays as it is, to be carried on.

    One with these rules is taken up, unless the player has asked to start `afresh`.
    A practice game is always dealt afresh, as its flags say, so `say` is told if one is lost.
    """
    game, choices = user.games.tables[table].game, choices.over(user.settings)
    setup, kind = game.setup(table.name, choices, False), game.record_kind(table.name, choices)
    options = singly((SEED, CARDS, *(table.play or ())))
    practice = any(option.practice and choices[option] != option.default for option in options)
    practice |= game.is_practice(kind, partial(user.history.figure_of_wins, user.player.key))
    new_table = partial(_new_table, user, clock, kind, choices)
    new = new_table(setup, deals or Deals(choices[SEED], choices[CARDS]))
    saver = LocalSaver(user, kind, practice, lambda _, kept: _is_like(game, new, kept))
    # Asked even before a new game, so that one that cannot be read is not written over.
    saved = saver.left_off(new_table)
    if saved and practice:
        say(_REPLACED)
    carries_on = saved and not practice and new.takes_up(saved, afresh)
    return _seat(user, saver, new, saved if carries_on else None)


def _is_like(game: AnyGame, new: AnyTable, kept: SavedTable) -> bool:
    """One that cannot be read counts, so that it is put aside and the player is told."""
    saved = _read(game, kept)
    return saved is None or new.takes_up(saved, afresh=False)


def _read(game: AnyGame, kept: SavedTable) -> Any:
    try:
        return game.formats.saved.read(latest_in(kept.body))
    except Exception:  # Damage can break a game in any way.
        return None


def described(user: UserData, slot: Slot) -> tuple[str, str]:
    """The name of the game in `slot`, and how it is set up."""
    entry, kept = user.games.of_record(slot.kind), user.history.slots(slot.player).get(slot)
    game, kind = entry.game, user.games.record_kind(slot.kind)
    saved = _read(game, kept) if kept else None
    given = game.choices_of(saved.setup)[1].items() if saved else set()
    title = next((v.title for v in entry.variants if v.given.items() <= given), kind.title)
    notes = ["" if slot.kind == slot.game else "practice", kind.how, saved and game.describe(saved)]
    return title, ", ".join(filter(None, notes)) or "unfinished"


def carried_on(user: UserData, clock: Clock, slot: Slot) -> LocalClient | None:
    """The game in `slot` on its own terms, unless another window has taken it up."""
    kind = slot.kind
    saver = LocalSaver(user, kind, kind != slot.game, lambda held, _: held == slot)
    new_table = partial(_new_table, user, clock, kind, user.settings)
    if (saved := saver.left_off(new_table)) is None:
        saver.close()
        return None
    client = _seat(user, saver, table := new_table(saved.setup), saved)
    if kind != slot.game:
        client.choices = table.carry_on_practice(saved)
    return client


def _new_table(
    user: UserData,
    clock: Clock,
    kind: str,
    choices: Choices,
    setup: object,
    deals: Deals | None = None,
) -> AnyTable:
    entry = user.games.of_record(kind)
    recent = partial(user.history.recent_reactions, user.player.key, entry.record_names)
    return entry.game.local_table(
        setup, deals or Deals(), clock, LocalPlayer(kind, choices, recent)
    )


def _seat(user: UserData, saver: LocalSaver, table: AnyTable, saved: object) -> LocalClient:
    names = list(table.names or [user.player.name])
    while len(names) + len(table.computers) < table.seats:
        names.append(unique_name("Friend", names))
    saver.table, table.saver = table, saver
    if saved:
        table.restore(saved)
    return LocalClient(table, *names)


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
