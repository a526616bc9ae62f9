"""A table on a server, with its guests and the tokens that its seats belong to."""

import hashlib
import secrets
from collections.abc import Callable, Sequence
from typing import Any

from cardgames.engine.errors import IllegalMove
from cardgames.net.guest import Guest
from cardgames.net.protocol import VERSION, Cause, Play, Refused, Updates, Welcome, encode
from cardgames.tables.messages import Request
from cardgames.tables.names import unique_name
from cardgames.tables.table import Table


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Room:
    """`on_empty` is called when the last seat is freed."""

    def __init__(self, code: str, table: Table[Any], on_empty: Callable[["Room"], None]) -> None:
        self.code = code
        self.table = table
        self.guests: list[Guest] = []
        self._on_empty = on_empty
        self._tokens: dict[int, str] = {}
        table.listeners.append(self._tell_everyone)

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self.guests)

    @property
    def is_full(self) -> bool:
        return len(self.table.players) == self.table.seats

    def seat_of(self, token: str) -> int | None:
        hashed = _hashed(token)
        return next((seat for seat, held in self._tokens.items() if held == hashed), None)

    def guest_in(self, seat: int) -> Guest | None:
        return next((guest for guest in self.guests if guest.seat == seat), None)

    def watch(self, guest: Guest) -> None:
        self._welcome(guest, None, "", "")

    def seat(self, guest: Guest, name: str) -> None:
        seat, token = self.table.free_seat(), f"{self.code}.{secrets.token_urlsafe(24)}"
        name = unique_name(name, (player.name for player in self.table.players.values()))
        self._tokens[seat] = _hashed(token)
        self._welcome(guest, seat, name, token)
        self.table.sit(name)

    def seat_again(self, guest: Guest, seat: int, token: str) -> None:
        if old := self.guest_in(seat):
            self.guests.remove(old)
            old.send_away(Cause.REPLACED, "Your seat was taken up again from another window.")
        self._welcome(guest, seat, self.table.players[seat].name, token)
        self.table.come_back(seat)

    def play(self, guest: Guest, play: Play) -> None:
        try:
            if guest.seat is None or guest not in self.guests:
                raise IllegalMove("You are watching this table.")
            request = Request(play.move, play.state, play.amount, play.card, play.ms)
            self.table.request(guest.seat, request)
        except IllegalMove as refusal:
            self.refuse(guest, str(refusal))

    def refuse(self, guest: Guest, reason: str) -> None:
        self._post([guest], Refused(reason))

    def part(self, guest: Guest, for_good: bool) -> None:
        if guest not in self.guests:
            return
        self.guests.remove(guest)
        if guest.seat:
            (self.table.leave if for_good else self.table.drop)(guest.seat)

    def close(self, cause: Cause, reason: str) -> None:
        self.table.close()
        guests, self.guests = self.guests, []
        for guest in guests:
            guest.send_away(cause, reason)

    def _welcome(self, guest: Guest, seat: int | None, name: str, token: str) -> None:
        guest.seat = seat
        self.guests.append(guest)
        self._post([guest], Welcome(VERSION, self.table.game, self.code, seat, name, token))
        self._post([guest], Updates([self.table.update()]))

    def _tell_everyone(self, updates: Sequence[Any]) -> None:
        players = self.table.players
        if len(self._tokens) != len(players):
            self._tokens = {seat: held for seat, held in self._tokens.items() if seat in players}
        self._post(self.guests, Updates(updates))
        if not players:
            self._on_empty(self)

    def _post(self, guests: Sequence[Guest], message: object) -> None:
        frame = encode(message)
        for guest in guests:
            guest.send(frame)
