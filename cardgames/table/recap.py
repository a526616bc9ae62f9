"""What a seat must still be shown of things that happened while it was not looking."""

from collections.abc import Sequence

from cardgames.table.contract import AnyGame
from cardgames.table.messages import Command, Notice, NoticeKind, Player, TableUpdate, Update
from cardgames.table.tense import in_the_past

_MOST_NOTES = 4
_NOT_MOVES = (Command.PAUSE, Command.RESUME, Command.SHOWN)
_DONE_FOR_YOU = (NoticeKind.TIMED_OUT, NoticeKind.PLAYED_FOR)
_FOR_EVERYONE = (NoticeKind.LEFT, NoticeKind.STOPPED)


class Recap:
    """Its `notes` say what was done for the seat, what it missed and who left, since it moved.

    A bet is a move, so at most one note is about chips. It stays last, where no trimming finds it.
    """

    def __init__(self, game: AnyGame, seat: int) -> None:
        self._game, self._seat = game, seat
        self._lesser: list[str] = []
        self._last = ""
        self._players: tuple[Player, ...] = ()
        self._is_away = self._timed_out = False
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
            if update.view.players is not self._players:  # Views share it until someone changes.
                self._players, me = update.view.players, update.view.player(self._seat)
                self._is_away = me is not None and not me.connected
            if update.notice:
                self._see_notice(update, update.notice)
            elif self._timed_out:
                self._see_move(update)
            elif self._is_away and self._game.is_result(update) and not self._settle(update):
                self._add(*self._told(update))

    def _see_notice(self, update: TableUpdate, notice: Notice) -> None:
        self._timed_out = False
        if notice.seat == self._seat:
            self._see_own(update, notice.kind)
        elif notice.for_good:  # What their hand is about to do would go stale.
            left = Notice(NoticeKind.LEFT, notice.seat, notice.name)
            self._add(*self._told(Update(update.view, None, left)))
        elif notice.kind in _FOR_EVERYONE or (notice.was and notice.kind == NoticeKind.JOINED):
            self._add(*self._told(update))

    def _see_own(self, update: TableUpdate, kind: str) -> None:
        if kind in _DONE_FOR_YOU:
            self._add(*self._told(update))
            self._timed_out = kind == NoticeKind.TIMED_OUT
        elif kind == NoticeKind.DROPPED:  # They may have stopped looking well before this.
            self._settle(update)
        elif kind == NoticeKind.SAT_OUT:
            self._settle(update)
            earlier, self._rounds_out = _sat_out(self._rounds_out), self._rounds_out + 1
            self._add(_sat_out(self._rounds_out), instead_of=earlier)

    def _see_move(self, update: TableUpdate) -> None:
        """Only the move that was made for them: what came of it goes stale."""
        self._timed_out = False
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
