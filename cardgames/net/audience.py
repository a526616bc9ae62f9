"""The guests who hear one table, and what each of them is sent."""

from collections.abc import Mapping, Sequence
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
            if guest not in self._invited:
                return
            self._seats[guest] = welcome.seat
            # A client that draws views has no scene in which to read what it missed.
            if (
                is_back
                and not guest.hello.scenes
                and (recap := self._recaps.get(welcome.seat or 0))
            ):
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
        shared = None if self._table.has_secrets else updates[None]
        for seat, recap in self._recaps.items():
            recap.see(shared or updates[seat])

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
                guest.hold(self._frame(updates, guest))
            else:
                guest.hold(shared := shared or self._frame(updates, guest))

    def _frame(self, updates: Sequence[TableUpdate], guest: Guest, first: bool = False) -> bytes:
        message = Updates(self._game.formats.update.declare(updates) if guest.hello.views else [])
        if guest.hello.scenes:
            seat = self._seats[guest]
            message.scene = self._game.scene(updates, (seat,) if seat else ())
            if seat in self._recaps:
                message.scene.notes = self._recaps[seat].notes
            if first:
                message.scene.rules = self._game.rules_page_at(updates[0].view)
        return framed(message)
