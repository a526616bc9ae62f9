"""The guests who hear one table, and what each of them is sent."""

from collections.abc import Sequence
from functools import partial

from cardgames.net.guest import Guest, framed
from cardgames.net.protocol import Updates, Welcome
from cardgames.table.contract import AnyGame
from cardgames.table.messages import TableUpdate
from cardgames.table.recap import Recap
from cardgames.table.table import Table


class Audience:
    """Everything is sent through the table's saver, which may hold it until it is on disk.

    A guest hears from a seat only once its welcome goes out, and so hears nothing older.
    """

    def __init__(self, game: AnyGame, table: Table) -> None:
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
            if welcome.seat:
                self._keep_recap(guest, welcome, welcome.seat, is_back)
            if guest in self._invited:
                self._seats[guest] = welcome.seat
                guest.send(framed(welcome))
                guest.send(self._frame([as_it_stands], guest, first=True))

        self._invited.add(guest)
        self._table.saver.save_then(let_in)

    def _keep_recap(self, guest: Guest, welcome: Welcome, seat: int, is_back: bool) -> None:
        """A client that draws views hears what it missed from the welcome. Bots are spared."""
        recap = self._recaps.pop(seat, None)
        if guest.scenes or guest.follows:
            self._recaps[seat] = recap = recap if recap and is_back else Recap(self._game, seat)
            if recap.notes:
                welcome.note = "" if guest.scenes else " ".join(recap.notes)

    def note_move(self, seat: int, move: str) -> None:
        if recap := self._recaps.get(seat):
            recap.moved(move)

    def forget(self, guest: Guest) -> None:
        self._invited.discard(guest)
        self._seats.pop(guest, None)

    def tell_followers(self, message: object) -> None:
        frame = framed(message)
        for guest in self._seats:
            if guest.follows:
                guest.send(frame)

    def _tell(self, viewpoint: int | None, updates: Sequence[TableUpdate]) -> None:
        """Those who share a viewpoint share a frame, unless it holds a scene."""
        for owner, recap in self._recaps.items():
            if self._table.viewpoint(owner) == viewpoint:
                recap.see(updates)
        shared, has_secrets = b"", self._table.has_secrets
        for guest, seat in self._seats.items():
            if has_secrets and seat != viewpoint:
                continue
            if guest.scenes:
                guest.send(self._frame(updates, guest))
            else:
                guest.send(shared := shared or self._frame(updates, guest))

    def _frame(self, updates: Sequence[TableUpdate], guest: Guest, first: bool = False) -> bytes:
        message = Updates(self._game.formats.update.declare(updates) if guest.views else [])
        if guest.scenes:
            seat = self._seats[guest]
            message.scene = self._game.scene(updates, (seat,) if seat else ())
            if seat in self._recaps:
                message.scene.notes = self._recaps[seat].notes
            if first:
                message.scene.rules = self._game.rules_page_at(updates[0].view)
        return framed(message)
