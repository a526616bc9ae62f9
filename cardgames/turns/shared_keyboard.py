"""A table of turns for several people at one keyboard."""

from typing import Any

from cardgames.engine.errors import IllegalMove
from cardgames.table.messages import Notice, Request
from cardgames.turns.position import Event, Step
from cardgames.turns.table import TurnTable
from cardgames.turns.view import UNCOVER, TurnUpdate


class SharedKeyboardTable(TurnTable):
    """Its one screen shows a hand only from when its player uncovers it until they have moved."""

    has_secrets = False
    _holder, _covered = 1, True

    def update(
        self, seat: int | None = None, notice: Notice | None = None, event: Event | None = None
    ) -> TurnUpdate[Any, Any, Event]:
        update = super().update(None if self._covered else self._holder, notice)
        update.view.holder, update.view.covered = self._holder, self._covered
        update.event = event and event.seen_by(None)  # Its sentence stays for the next to read.
        return update

    def _handle(self, seat: int, request: Request) -> None:
        if request.move != UNCOVER:
            super()._handle(seat, request)
        elif self._holder in self._asked_at:
            self._covered = False
            self._emit()
        else:
            raise IllegalMove("Wait for your turn.")

    def _show(self, steps: list[Step]) -> None:
        self._covered |= self._holder not in steps[-1][1].to_move
        super()._show(steps)

    def _plan(self) -> None:
        super()._plan()
        if (asked := self._asked_at.keys() - self.computers) and self._holder not in asked:
            self._holder, self._covered = min(asked), True
