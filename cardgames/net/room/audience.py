"""The guests who hear one table, what each is sent, and what each must be told they missed."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import attrgetter

from cardgames.net.connection import Guest, framed
from cardgames.net.protocol import Updates, Welcome
from cardgames.table.contract import AnyGame
from cardgames.table.grammar import in_the_past
from cardgames.table.messages import Command, Notice, NoticeKind, TableUpdate, Update, is_done_for
from cardgames.table.table import AnyTable

_MOST_NOTES = 4
_NOT_MOVES = (Command.PAUSE, Command.RESUME, Command.SHOWN)
_FOR_EVERYONE = (NoticeKind.LEFT, NoticeKind.STOPPED)
_has_timed_out = attrgetter("timed_out")


class Recap:
    """Its `notes` say what was done for the seat, what it missed and who left, since it moved.

    A bet is a move, so at most one note is about chips. It stays last, where no trimming finds it.
    """

    def __init__(self, game: AnyGame, seat: int) -> None:
        self._game, self._seat = game, seat
        self._lesser: list[str] = []
        self._last = ""
        self.timed_out = False
        self._rounds_out = 0

    @property
    def notes(self) -> list[str]:
        return [*self._lesser, self._last][-_MOST_NOTES:] if self._last else self._lesser

    @notes.setter
    def notes(self, notes: list[str]) -> None:
        self._lesser, self._last = notes[:-1], notes[-1] if notes else ""

    def moved(self, move: str) -> None:
        if move not in _NOT_MOVES:
            self._lesser, self._last, self._rounds_out = [], "", 0

    def see(self, updates: Sequence[TableUpdate]) -> None:
        for update in updates:
            if update.notice:
                self._see_notice(update, update.notice)
            elif self.timed_out:
                self._see_move(update)
            elif self._has_missed_result(update) and not self._settle(update):
                self._add(*self._told(update))

    def _has_missed_result(self, update: TableUpdate) -> bool:
        me = update.view.player(self._seat)
        return me is not None and not me.connected and self._game.is_result(update)

    def _see_notice(self, update: TableUpdate, notice: Notice) -> None:
        self.timed_out = False
        if notice.seat == self._seat:
            self._see_own(update, notice.kind)
        elif notice.for_good:  # What their hand is about to do would go stale.
            left = Notice(NoticeKind.LEFT, notice.seat, notice.name)
            self._add(*self._told(Update(update.view, None, left)))
        elif notice.kind in _FOR_EVERYONE or (notice.was and notice.kind == NoticeKind.JOINED):
            self._add(*self._told(update))

    def _see_own(self, update: TableUpdate, kind: str) -> None:
        if is_done_for(update.notice, self._seat):
            self._add(*self._told(update))
            self.timed_out = kind == NoticeKind.TIMED_OUT
        elif kind == NoticeKind.DROPPED:  # They may have stopped looking well before this.
            self._settle(update)
        elif kind == NoticeKind.SAT_OUT:
            self._settle(update)
            earlier, self._rounds_out = _sat_out(self._rounds_out), self._rounds_out + 1
            self._add(_sat_out(self._rounds_out), instead_of=earlier)

    def _see_move(self, update: TableUpdate) -> None:
        """Only the move that was made for them: what came of it goes stale."""
        self.timed_out = False
        if (told := self._told(update)) and self._lesser:
            self._add(self._lesser[-1], told[0], instead_of=self._lesser[-1])

    def _settle(self, update: TableUpdate) -> bool:
        with in_the_past():
            note = self._game.settlement(update.view, self._seat)
        if note and note != self._last:
            self._lesser, self._last = self.notes, note
        return bool(note)

    def _told(self, update: TableUpdate) -> list[str]:
        with in_the_past():
            return self._game.tell(update, self._seat)

    def _add(self, *sentences: str, instead_of: str = "") -> None:
        if note := " ".join(sentences):
            others = [old for old in self._lesser if old not in (note, instead_of)]
            self._lesser = [*others, note][-_MOST_NOTES:]
            if self._last == note:
                self._last = ""


def _sat_out(rounds: int) -> str:
    return "You sat out a round." if rounds == 1 else f"You sat out {rounds:,} rounds."


class Audience:
    """Everything is sent through the table's saver, which may hold it until it is on disk.

    A guest hears from a seat only once its welcome goes out, and so hears nothing older.
    """

    def __init__(self, game: AnyGame, table: AnyTable) -> None:
        self._game, self._table = game, table
        self._invited: set[Guest] = set()
        self._seats: dict[Guest, int | None] = {}
        self._recaps: dict[int, Recap] = {}
        for viewpoint in table.viewpoints:
            table.listen(partial(self._tell, viewpoint), viewpoint)

    def welcome(self, guest: Guest, welcome: Welcome, is_back: bool) -> None:
        """Unless they are back in a seat that was held, its cards are not yet theirs to see."""
        as_it_stands = self._table.update(welcome.seat if is_back else None)

        def let_in() -> None:
            if guest not in self._invited:
                return
            self._seats[guest] = welcome.seat
            # A client that draws views has no scene in which to read what it missed.
            recap = self._recaps.get(welcome.seat or 0)
            if is_back and recap and not guest.hello.scenes:
                welcome.note = " ".join([welcome.note, *recap.notes]).strip()
            guest.send(framed(welcome) + self._frame([as_it_stands], guest, first=True))

        self._invited.add(guest)
        self._table.saver.save_then(let_in)

    def new_recap(self, seat: int) -> Recap:
        """For whoever has just taken the seat."""
        recap = self._recaps[seat] = Recap(self._game, seat)
        return recap

    def recap(self, updates: Mapping[int | None, Sequence[TableUpdate]]) -> None:
        """Before they are saved, so that the notes are saved with them."""
        told = updates[None]
        if not self._is_routine(told):
            for seat, recap in self._recaps.items():
                recap.see(updates[seat] if self._table.has_secrets else told)

    def _is_routine(self, updates: Sequence[TableUpdate]) -> bool:
        """Whether all are here and making their own moves, as for most of an evening."""
        for update in updates:
            if update.notice and update.notice.kind != NoticeKind.READY:
                return False
        for player in self._table.seated:
            if not player.connected:
                return False
        return not any(map(_has_timed_out, self._recaps.values()))

    def forget(self, guest: Guest) -> None:
        self._invited.discard(guest)
        self._seats.pop(guest, None)

    def send(self, frame: bytes = b"") -> None:
        """To everyone, after any updates that wait for them."""
        for guest in self._seats:
            guest.send(frame)

    def _tell(self, viewpoint: int | None, updates: Sequence[TableUpdate]) -> None:
        """Those who share a viewpoint share a frame, unless it holds a scene."""
        shared, has_secrets = b"", self._table.has_secrets
        for guest, its_seat in self._seats.items():
            if has_secrets and its_seat != viewpoint:
                continue
            if guest.hello.scenes:
                guest.held += self._frame(updates, guest)
            else:
                shared = shared or self._frame(updates, guest)
                guest.held += shared

    def _frame(self, updates: Sequence[TableUpdate], guest: Guest, first: bool = False) -> bytes:
        message = Updates(list(updates) if guest.hello.views else [])
        if guest.hello.scenes:
            seat = self._seats[guest]
            message.scene = self._game.scene(updates, (seat,) if seat else ())
            if seat in self._recaps:
                message.scene.notes = self._recaps[seat].notes
            if first:
                message.scene.rules = self._game.rules_page_at(updates[0].view)
        return framed(message)
