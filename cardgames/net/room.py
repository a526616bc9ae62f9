"""A table on a server, with its guests and the tokens that its seats belong to."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from typing import Any

from cardgames.engine.errors import IllegalMove
from cardgames.net.guest import Guest
from cardgames.net.protocol import VERSION, Cause, Play, Refused, Updates, Welcome
from cardgames.storage.codec import encode
from cardgames.tables.chair import WATCHING
from cardgames.tables.keeper import Keeper
from cardgames.tables.messages import Request
from cardgames.tables.names import unique_name
from cardgames.tables.table import Table


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Room:
    """`on_empty` is called when the last seat is freed.

    Everything is sent through the table's keeper, which may hold it until it is on disk.
    A guest joins the audience only when its welcome goes out, and so hears nothing older.
    """

    def __init__(self, code: str, table: Table[Any], on_empty: Callable[["Room"], None]) -> None:
        self.code = code
        self.table = table
        self.guests: list[Guest] = []
        self._audience: list[Guest] = []
        self._on_empty = on_empty
        self.tokens: dict[int, str] = {}
        table.listeners.append(self._tell_everyone)

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self.guests)

    @property
    def is_full(self) -> bool:
        return len(self.table.players) == self.table.seats

    def seat_of(self, token: str) -> int | None:
        hashed = _hashed(token)
        return next((seat for seat in self.table.players if self.tokens.get(seat) == hashed), None)

    def guest_in(self, seat: int) -> Guest | None:
        return next((guest for guest in self.guests if guest.seat == seat), None)

    def watch(self, guest: Guest) -> None:
        self._welcome(guest, None, "", "")

    def seat(self, guest: Guest, name: str) -> None:
        seat, token = self.table.free_seat(), f"{self.code}.{secrets.token_urlsafe(24)}"
        name = unique_name(name, (player.name for player in self.table.players.values()))
        self.tokens[seat] = _hashed(token)
        self._welcome(guest, seat, name, token)
        self.table.sit(name)

    def seat_again(self, guest: Guest, seat: int, token: str) -> None:
        if old := self.guest_in(seat):
            self._forget(old)
            old.send_away(Cause.REPLACED, "Your seat was taken up again from another window.")
        self._welcome(guest, seat, self.table.players[seat].name, token)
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
        self.table.keeper.keep(lambda: guest.send(encode(Refused(reason))))

    def part(self, guest: Guest, for_good: bool) -> None:
        if guest not in self.guests:
            return
        self._forget(guest)
        if guest.seat:
            (self.table.leave if for_good else self.table.drop)(guest.seat)

    def close(self) -> list[Guest]:
        """Nothing changes or is saved after this. Return the guests, who are owed a goodbye."""
        self.table.close()
        self.table.keeper = Keeper()
        guests, self.guests, self._audience = self.guests, [], []
        return guests

    def _forget(self, guest: Guest) -> None:
        self.guests.remove(guest)
        if guest in self._audience:
            self._audience.remove(guest)

    def _welcome(self, guest: Guest, seat: int | None, name: str, token: str) -> None:
        guest.seat = seat
        self.guests.append(guest)
        as_it_stands = Updates([self.table.update()])

        def let_in() -> None:
            if guest in self.guests:
                guest.send(encode(Welcome(VERSION, self.table.game, self.code, seat, name, token)))
                guest.send(encode(as_it_stands))
                self._audience.append(guest)

        self.table.keeper.keep(let_in)

    def _tell_everyone(self, updates: Sequence[Any]) -> None:
        frame = encode(Updates(updates))
        for guest in self._audience:
            guest.send(frame)
        if not self.table.players:
            self._on_empty(self)
