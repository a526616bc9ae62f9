"""A room on a server: its code and its people, which last from one game to the next."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import Any

from cardgames.engine.errors import IllegalMove
from cardgames.net.audience import Audience
from cardgames.net.guest import Guest, framed
from cardgames.net.members import Member, Members
from cardgames.net.next_game import NextGames
from cardgames.net.protocol import Cause, Refused, Welcome
from cardgames.net.room_client import RoomListener
from cardgames.net.room_messages import DEALER, Chat, Next, RoomView
from cardgames.net.room_view import view_of
from cardgames.net.standings import Standings
from cardgames.net.upcoming import Upcoming
from cardgames.table.contract import Game
from cardgames.table.names import unique_name
from cardgames.table.saver import Saver
from cardgames.table.table import Observer, Table

NEW_EVENING_SECONDS = 6 * 3600
"""Standings start again when a room has been empty for this long."""


class Room(Observer):
    """`on_empty` is called when the last seat is freed. `listeners` are in this process."""

    game: Game[Any]
    table: Table
    title: str

    def __init__(
        self,
        code: str,
        table: Table,
        next_games: NextGames,
        on_empty: Callable[["Room"], None],
        has_browser: bool,
    ) -> None:
        self.code, self.next_games, self.clock = code, next_games, next_games.clock
        self.guests: list[Guest] = []
        self.members = Members(self.clock, self._note_change)
        self.standings = Standings()
        self.listeners: list[RoomListener] = []
        self.dealer_hosts = False
        self.upcoming = Upcoming(self.clock, self._change_table)
        self._on_empty, self._has_browser = on_empty, has_browser
        self._told: RoomView | None = None
        self._empty_since: float | None = None
        self._rearranging = self._is_followed = False
        self._lay(table)

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self.guests)

    @property
    def is_full(self) -> bool:
        return not self.table.free_seats()

    def view(self) -> RoomView:
        host = DEALER if self.dealer_hosts else self.members.host.name if self.members.host else ""
        here = [p.name for p in self.table.players.values()] + [m.name for m in self.members.line]
        return view_of(
            self.table,
            self.members,
            title=self.title,
            host=host,
            unnamed=sum(not (guest.seat or guest.follows) for guest in self.guests),
            upcoming=self.upcoming.title,
            standings=self.standings.view(here, self.next_games.title_of),
            browser=self._has_browser,
        )

    # Coming and going.

    def seat(self, guest: Guest, name: str) -> None:
        seat = self.table.free_seat()
        self._sit(self._enrol(guest, name), seat)

    def watch(self, guest: Guest, name: str) -> None:
        """A watcher who does not follow the room has no name in it."""
        if guest.follows:
            self._welcome(guest, self._enrol(guest, name).name, None)
        else:
            self.guests.append(guest)
            self._welcome(guest, "", None)
        self.settled()

    def come_back(self, guest: Guest, member: Member, token: str) -> None:
        if old := member.guest:
            self._forget(old)
            old.send_away(Cause.REPLACED, "Your seat was taken up again from another window.")
        self._attach(guest, member, token)
        self._welcome(guest, member.name, member.seat, as_seen_from=member.seat)
        if member.seat:
            self.table.come_back(member.seat)
        self.settled()

    def part(self, guest: Guest, for_good: bool) -> None:
        if guest not in self.guests:
            return
        member = self.members.of(guest)
        self._forget(guest)
        if member and for_good and member is self.members.host:
            self.members.host = None
        if member and member.seat:
            (self.table.leave if for_good else self.table.drop)(member.seat)
            return
        if member and not for_good and member in (*self.members.line, self.members.host):
            self.members.hold(member)
        elif member:
            self.members.remove(member)
        self._note_change()

    def send_away(self, member: Member, cause: Cause, reason: str) -> None:
        """Their token stops working at once, even if their seat is held to the end of a round."""
        if guest := member.guest:
            self._forget(guest)
            guest.send_away(cause, reason)
        self.members.remove(member)
        if member.seat:
            self.table.leave(member.seat)
        else:
            self._note_change()

    def close(self) -> list[Guest]:
        """Nothing changes or is saved after this. Return the guests, who are owed a goodbye."""
        self.table.close()
        self.table.saver = Saver()
        self.upcoming.cancel()
        guests = self.guests[:]
        for guest in guests:
            self._forget(guest)
        for member in self.members:
            self.members.stop_holding(member)
        return guests

    def _enrol(self, guest: Guest, name: str) -> Member:
        token = f"{self.code}.{secrets.token_urlsafe(24)}"
        taken = [p.name for p in self.table.players.values()] + [m.name for m in self.members]
        member = self.members.add(unique_name(name, taken), token)
        self._attach(guest, member, token)
        return member

    def _attach(self, guest: Guest, member: Member, token: str) -> None:
        self.members.stop_holding(member)
        member.guest, member.protocol, guest.token = guest, guest.protocol, token
        self.guests.append(guest)

    def _forget(self, guest: Guest) -> None:
        self.guests.remove(guest)
        self._audience.forget(guest)
        guest.stop_measuring()
        if member := self.members.of(guest):
            member.guest = None

    def _welcome(
        self, guest: Guest, name: str, seat: int | None, as_seen_from: int | None = None
    ) -> None:
        guest.take_seat(seat, self.table)
        welcome = Welcome(guest.protocol, self.table.game, self.code, seat, name, guest.token)
        self._audience.welcome(guest, welcome, self.table.update(as_seen_from))
        self._told = None
        self._is_followed |= guest.follows  # A room of bots is spared the work.

    # Seats.

    def join_line(self, member: Member) -> None:
        if member.seat:
            raise IllegalMove("You have a seat already.")
        if member not in self.members.line:
            self.members.line.append(member)
        self._note_change()

    def stand(self, member: Member) -> None:
        if not (seat := member.seat):
            self.members.leave_line(member)
            self._note_change()
            return
        if self.table.in_play:
            raise IllegalMove("You can give up your seat when these cards are played out.")
        if len(self.table.people) == 1 and not self.members.next_in_line():
            raise IllegalMove("You are the only player here.")
        member.seat = None
        if member.guest:
            self._welcome(member.guest, member.name, None)
        self.table.leave(seat)

    def _sit(self, member: Member, seat: int) -> None:
        self.members.leave_line(member)
        self.members.stop_holding(member)
        self._begin_evening()
        member.seat = seat
        if member.guest:
            self._welcome(member.guest, member.name, seat)
        self.table.sit(member.name, seat)

    def _begin_evening(self) -> None:
        since, self._empty_since = self._empty_since, None
        if since is not None and self.clock.now() - since >= NEW_EVENING_SECONDS:
            self.standings = Standings()

    # From game to game.

    def play_next(self, asked: Next) -> None:
        self.expect_next(asked)
        self.upcoming.start(self.table)
        self._note_change()

    def expect_next(self, asked: Next) -> None:
        people = len(self.table.people) + len(self.members.line)
        self.upcoming.choose(asked, self.next_games.read(asked, people))

    def _change_table(self, new: Table) -> None:
        old = self.table
        for member in self.members.seated():
            if old.has_left(member.seat):
                self.members.remove(member)
        old.close()
        new.saver = old.saver
        new.count_states_from(old.state + 1)
        self.standings.end_sitting()
        self._rearranging = True
        self._lay(new)
        for listener in self.listeners:
            listener.moved()
        self._move_everyone()
        self._rearranging = False
        self._note_change()

    def _lay(self, table: Table) -> None:
        self.table, self.game = table, self.next_games.games[table.game].game
        self.title = self.next_games.title_at(table)
        self._audience = Audience(self.game, table)
        table.observer = self

    def _move_everyone(self) -> None:
        for guest in [guest for guest in self.guests if not guest.follows]:
            self._send_back(guest)
        for member in [m for m in self.members if m.protocol < self.table.oldest_protocol]:
            self.members.remove(member)
        self.members.reseat(self.table.seats)
        for member in self.members:
            if member.guest:
                self._welcome(member.guest, member.name, member.seat)
        for member in self.members.seated():
            self.table.sit(member.name, member.seat)
            if member.seat and not member.guest:
                self.table.drop(member.seat)

    def _send_back(self, guest: Guest) -> None:
        """A client that does not follow the room must join again, if it knows the game."""
        self._forget(guest)
        if guest.protocol < self.table.oldest_protocol:
            reason = f"The room now plays a game that your cardgames does not know: {self.title}."
            guest.send_away(Cause.PROTOCOL, f"{reason} Update it, or join in a browser.")
        else:
            guest.send_away(Cause.RESTARTING, f"The host has changed the game to {self.title}.")

    # What the table says.

    def scored(self, gains: dict[str, int]) -> None:
        self.standings.add(self.table, gains)

    def vacated(self, seat: int) -> None:
        if member := self.members.in_seat(seat):
            self.members.remove(member)

    def settled(self) -> None:
        if self._rearranging:
            return
        if self.members.line and (waiting := self.members.next_in_line()) and not self.is_full:
            self._sit(waiting, self.table.free_seat())  # The table then settles again.
            return
        self.upcoming.check(self.table)
        if not self.table.people:
            self._note_empty()
        if self.listeners or self._is_followed:
            if not self.dealer_hosts:
                self.members.choose_host()
            self._tell_of_room()

    def _note_change(self) -> None:
        """For a change that the table knows nothing of."""
        self.table.saver.keep(lambda: None)
        self.settled()

    def _note_empty(self) -> None:
        def tell_if_still_so() -> None:
            if not self.table.people:
                self._on_empty(self)

        if self._empty_since is None:
            self._empty_since = self.clock.now()
        self.standings.end_sitting()
        self.table.saver.keep(tell_if_still_so)

    # Telling.

    def refuse(self, guest: Guest, reason: str) -> None:
        self.table.saver.keep(lambda: guest.send(framed(Refused(reason))))

    def say(self, chat: Chat) -> None:
        """Past the saver, since chat is never stored."""
        self._audience.tell_followers(chat)
        for listener in self.listeners:
            listener.chatted(chat)

    def _tell_of_room(self) -> None:
        if (view := self.view()) != self._told:
            self._told = view
            self.table.saver.keep(partial(self._tell, self._audience, view))

    def _tell(self, audience: Audience, view: RoomView) -> None:
        audience.tell_followers(view)
        for listener in self.listeners:
            listener.room_changed(view)
