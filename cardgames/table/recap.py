"""What a seat must still be shown of things that happened while it was not looking."""

from collections.abc import Sequence

from cardgames.table.contract import AnyGame
from cardgames.table.messages import Command, NoticeKind, TableUpdate

_MOST_NOTES = 4
_NOT_MOVES = (Command.PAUSE, Command.RESUME, Command.SHOWN)


class Recap:
    """Its `notes` say what was done for the seat, what it missed and who left, since it moved."""

    def __init__(self, game: AnyGame, seat: int) -> None:
        self.notes: list[str] = []
        self._game, self._seat = game, seat
        self._timed_out = False

    def moved(self, move: str) -> None:
        if move not in _NOT_MOVES:
            self.notes = []

    def see(self, updates: Sequence[TableUpdate]) -> None:
        for update in updates:
            if self._is_worth_keeping(update) and (told := self._game.tell(update, self._seat)):
                if self._timed_out and self.notes:  # Only the move: what came of it goes stale.
                    told = [self.notes.pop(), told[0]]
                note = " ".join(told)
                self.notes = [*(old for old in self.notes if old != note), note][-_MOST_NOTES:]
            notice = update.notice
            self._timed_out = bool(
                notice and (notice.kind, notice.seat) == (NoticeKind.TIMED_OUT, self._seat)
            )

    def _is_worth_keeping(self, update: TableUpdate) -> bool:
        if (notice := update.notice) is None:
            me = update.view.player(self._seat)
            is_away = me is not None and not me.connected
            return self._timed_out or (is_away and self._game.is_result(update))
        if notice.seat == self._seat:
            return notice.kind in (NoticeKind.TIMED_OUT, NoticeKind.SAT_OUT)
        took_over = notice.kind == NoticeKind.JOINED and bool(notice.was)
        return notice.kind == NoticeKind.LEFT or notice.for_good or took_over
