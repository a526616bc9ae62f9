"""A table on a server, with its guests and the tokens that its seats belong to."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Raw

from cardgames.engine.errors import IllegalMove
from cardgames.net.guest import Guest, framed
from cardgames.net.protocol import Cause, Play, Refused, Updates, Welcome
from cardgames.table.client import WATCHING
from cardgames.table.contract import Game
from cardgames.table.messages import AnyUpdate, Request
from cardgames.table.names import unique_name
from cardgames.table.saver import Saver
from cardgames.table.table import Table


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Room:
    """`on_empty` is called when the last seat is freed.

    Everything is sent through the table's saver, which may hold it until it is on disk.
    A guest joins the audience only when its welcome goes out, and so hears nothing older.
    """

    def __init__(
        self, code: str, game: Game[Any], table: Table, on_empty: Callable[["Room"], None]
    ) -> None:
        self.code = code
        self.game = game
        self.table = table
        self.guests: list[Guest] = []
        self._audience: list[Guest] = []
        self._on_empty = on_empty
        self.tokens: dict[int, str] = {}
        for viewpoint in table.viewpoints:
            table.listen(partial(self._tell, viewpoint), viewpoint)

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self.guests)

    @property
    def is_full(self) -> bool:
        return not self.table.free_seats()

    def seat_of(self, token: str) -> int | None:
        hashed = _hashed(token)
        seats = (player.seat for player in self.table.people)
        return next((seat for seat in seats if self.tokens.get(seat) == hashed), None)

    def guest_in(self, seat: int) -> Guest | None:
        return next((guest for guest in self.guests if guest.seat == seat), None)

    def watch(self, guest: Guest) -> None:
        self._welcome(guest, None, "", "", self.table.update())

    def seat(self, guest: Guest, name: str) -> None:
        seat, token = self.table.free_seat(), f"{self.code}.{secrets.token_urlsafe(24)}"
        name = unique_name(name, (player.name for player in self.table.players.values()))
        self.tokens[seat] = _hashed(token)
        self._welcome(guest, seat, name, token, self.table.update())
        self.table.sit(name)

    def seat_again(self, guest: Guest, seat: int, token: str) -> None:
        if old := self.guest_in(seat):
            self._forget(old)
            old.send_away(Cause.REPLACED, "Your seat was taken up again from another window.")
        self._welcome(guest, seat, self.table.players[seat].name, token, self.table.update(seat))
        self.table.come_back(seat)

    def play(self, guest: Guest, play: Play) -> None:
        if guest not in self.guests:  # Its goodbye is on the way.
            return
        try:
            if guest.seat is None:
                raise IllegalMove(WATCHING)
            request = Request(play.move, play.state, play.amount, play.card, play.ms)
            self.table.request(guest.seat, request)
        except IllegalMove as refusal:
            self.refuse(guest, str(refusal))

    def refuse(self, guest: Guest, reason: str) -> None:
        self.table.saver.keep(lambda: guest.send(framed(Refused(reason))))

    def part(self, guest: Guest, for_good: bool) -> None:
        if guest not in self.guests:
            return
        self._forget(guest)
        if guest.seat:
            (self.table.leave if for_good else self.table.drop)(guest.seat)

    def close(self) -> list[Guest]:
        """Nothing changes or is saved after this. Return the guests, who are owed a goodbye."""
        self.table.close()
        self.table.saver = Saver()
        guests, self.guests, self._audience = self.guests, [], []
        return guests

    def _forget(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if guest in self._audience:
            self._audience.remove(guest)

    def _welcome(
        self, guest: Guest, seat: int | None, name: str, token: str, as_it_stands: AnyUpdate
    ) -> None:
        guest.seat = seat
        self.guests.append(guest)

        def let_in() -> None:
            if guest in self.guests:
                welcome = Welcome(guest.protocol, self.table.game, self.code, seat, name, token)
                guest.send(framed(welcome))
                guest.send(self._frame([as_it_stands], guest, first=True))
                self._audience.append(guest)

        self.table.saver.keep(let_in)

    def _tell(self, viewpoint: int | None, updates: Sequence[AnyUpdate]) -> None:
        """Those who share a viewpoint share a frame, unless it holds a scene."""
        shared = b""
        for guest in self._audience:
            if self.table.viewpoint(guest.seat) != viewpoint:
                continue
            if guest.scenes:
                guest.send(self._frame(updates, guest))
            else:
                guest.send(shared := shared or self._frame(updates, guest))
        if not self.table.people and viewpoint == self.table.viewpoints[-1]:
            self._on_empty(self)

    def _frame(self, updates: Sequence[AnyUpdate], guest: Guest, first: bool = False) -> bytes:
        write = self.game.formats.update.write
        message = Updates([Raw(write(update)) for update in updates])
        if guest.scenes:
            message.scene = self.game.scene(updates, (guest.seat,) if guest.seat else ())
            if first:
                message.scene.rules = self.game.rules_page_at(updates[0].view)
        return framed(message)
