"""A room on a server: it lends the seats of one table after another to the same people."""

from collections.abc import Callable
from functools import partial

from cardgames.engine.errors import IllegalMove
from cardgames.net.audience import Audience
from cardgames.net.guest import Guest, framed
from cardgames.net.members import Member, Members
from cardgames.net.next_game import NextGames, Upcoming
from cardgames.net.protocol import Cause, Refused, Welcome
from cardgames.net.room_client import RoomListener
from cardgames.net.room_messages import DEALER, Chat, Next, RoomView
from cardgames.net.room_view import view_of
from cardgames.net.standings import Standings
from cardgames.table.clock import Alarm
from cardgames.table.contract import AnyGame
from cardgames.table.messages import Player, Request
from cardgames.table.publisher import Observer
from cardgames.table.saver import Saver
from cardgames.table.table import Table
from cardgames.text.grammar import listed

HOLD_SECONDS = 120
"""How long a seat, a name and the hosting are held for someone whose connection has dropped."""
EVENING_OVER_SECONDS = 6 * 3600
"""A room that has been empty for this long forgets everyone."""
_GAMES_RECALLED = 3


class Room(Observer):
    """`on_over` is called when the evening is over. `listeners` are in this process."""

    game: AnyGame
    table: Table
    title: str

    def __init__(
        self,
        code: str,
        table: Table,
        next_games: NextGames,
        on_over: Callable[["Room"], None],
        has_browser: bool,
    ) -> None:
        self.code, self.next_games, self.clock = code, next_games, next_games.clock
        self.guests: list[Guest] = []
        self.members = Members()
        self.standings = Standings()
        self.listeners: list[RoomListener] = []
        self.dealer_hosts = self.is_locked = False
        self.upcoming = Upcoming(self.clock, self._change_table)
        self.emptied_at: float | None = None
        """When the last person went and the last seat was freed, unless someone has come since."""
        self._evening = Alarm(self.clock)
        self._on_over, self._has_browser = on_over, has_browser
        self._told: RoomView | None = None
        self._rearranging = self._is_followed = False
        self._lay(table)

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self.guests)

    def view(self) -> RoomView:
        host = DEALER if self.dealer_hosts else self.members.host.name if self.members.host else ""
        here = [p.name for p in self.table.players.values() if not self.table.has_left(p.seat)]
        here += [member.name for member in self.members.line if not member.is_gone]
        return view_of(
            self.table,
            self.members,
            title=self.title,
            host=host,
            unnamed=sum(not (guest.seat or guest.follows) for guest in self.guests),
            upcoming=self.upcoming.title,
            standings=self.standings.view(here, self.next_games.title_of),
            browser=self._has_browser,
            locked=self.is_locked,
        )

    def close(self) -> list[Guest]:
        """Nothing changes or is saved after this. Return the guests, who are owed a goodbye."""
        self.table.close()
        self.table.saver = Saver()
        guests = self.guests[:]
        for guest in guests:
            self.detach(guest)
        for member in self.members:
            member.stop_absence()
        self.upcoming.stop()
        self._evening.cancel()
        return guests

    # Connections.

    def attach(self, guest: Guest, member: Member | None = None, token: str = "") -> None:
        self.guests.append(guest)
        if member:
            member.stop_absence()
            member.guest, member.protocol, guest.token = guest, guest.protocol, token
            member.is_gone, member.can_host = False, guest.can_host

    def detach(self, guest: Guest) -> None:
        self.guests.remove(guest)
        self._audience.forget(guest)
        guest.stop_measuring()
        if member := self.members.of(guest):
            self.members.note_away(member)
            self.hold(member)

    def hold(self, member: Member) -> None:
        """Keep the place of someone who is away, until they are back or it is time to let go."""

        def time_up() -> None:
            member.own.lost_seat |= member.seat is not None
            if member.seat and self._leaving_forfeits:
                member.missed.append("You forfeited the game.")
            self.let_go(member)

        member.absence = Alarm(self.clock)
        member.absence.set(HOLD_SECONDS, time_up)

    @property
    def _leaving_forfeits(self) -> bool:
        """Elsewhere the round is played out, or a computer takes the cards."""
        table = self.table
        return table.in_play and not (table.plays_rounds or table.passes_hands_on)

    def let_go(self, member: Member) -> None:
        """They are remembered, but their seat, their name and the hosting are no longer held."""
        member.stop_absence()
        member.is_gone = True
        if member.seat:
            self.table.leave(member.seat)
        else:
            self.note_change()

    # Seats.

    def seat_for(self, member: Member | None) -> int | None:
        free = self.table.free_seats()
        if member and (own := member.own.seat_in_game):
            return own if own in free else None
        return free[0] if free else None

    def join_line(self, member: Member) -> None:
        if member.seat:
            raise IllegalMove("You have a seat already.")
        if member not in self.members.line:
            self.members.line.append(member)
        self.note_change()

    def stand(self, member: Member) -> None:
        if not (seat := member.seat):
            self.members.leave_line(member)
            self.note_change()
            return
        if self.table.in_play:
            raise IllegalMove("You can give up your seat when these cards are played out.")
        if member.guest:
            self.welcome(member.guest, member.name, None)
        self.table.leave(seat)

    def sit(self, member: Member, seat: int, note: str = "") -> None:
        self.members.leave_line(member)
        member.seat = seat
        if member.guest:
            self.welcome(member.guest, member.name, seat, note)
        self._put_at_table(member)

    def play(self, seat: int, request: Request) -> None:
        if self.upcoming.is_near:
            raise IllegalMove(f"{self.upcoming.title} is about to start.")
        self._audience.note_move(seat, request.move)
        self.table.request(seat, request)

    def _put_at_table(self, member: Member) -> None:
        brought = dict(zip(("wins", "losses", "ties"), member.own.score, strict=True))
        if self.table.has_chips and member.own.chips is not None:
            brought["chips"] = member.own.chips
        self.table.sit(member.name, member.seat, not member.guest, **brought)

    def _take_from_table(self, member: Member, player: Player) -> None:
        own = member.own
        own.score = (player.wins, player.losses, player.ties)
        if self.table.has_chips and (player.playing or any(own.score) or own.chips is not None):
            own.chips = player.chips

    def _seat_someone_in_line(self) -> bool:
        """Someone who is away keeps their place, but holds nobody up."""
        for member in self.members.line:
            if member.guest and (seat := self.seat_for(member)):
                self.sit(member, seat)
                return True
        return False

    # From game to game.

    def play_next(self, asked: Next) -> None:
        self.expect_next(asked)
        self.upcoming.start(self.table)
        self.note_change()

    def expect_next(self, asked: Next) -> None:
        in_line = sum(not member.is_gone for member in self.members.line)
        self.upcoming.choose(asked, self.next_games.read(asked, len(self.table.people) + in_line))

    def _change_table(self, new: Table) -> None:
        old = self.table
        note = "The host stopped the game, so it counts for nobody." if old.in_play else ""
        for member in self.members.seated():
            self._take_from_table(member, old.players[member.seat or 0])
        old.close()
        new.saver = old.saver
        new.count_states_from(old.state + 1)
        self._rearranging = True
        self._lay(new)
        self.begin_new_game()
        for listener in self.listeners:
            listener.moved()
        self._move_everyone(note)
        self._rearranging = False
        self.note_change()

    def begin_new_game(self) -> None:
        """At another table, only chips and the standings carry over."""
        self.standings.end_sitting()
        for member in self.members:
            member.own.score, member.own.seat_in_game = (0, 0, 0), None

    def _lay(self, table: Table) -> None:
        self.table, self.game = table, self.next_games.games[table.game].game
        self.title = self.next_games.title_at(table)
        self._audience = Audience(self.game, table)
        table.observer = self

    def _move_everyone(self, note: str) -> None:
        for guest in [guest for guest in self.guests if not guest.follows]:
            self._send_back(guest)
        for member in self.members.seated():
            if member.is_gone or member.protocol < self.table.oldest_protocol:
                member.stop_absence()
                member.seat, member.is_gone = None, True
        self.members.reseat(self.table.seats)
        for member in self.members:
            if member.guest:
                self.welcome(member.guest, member.name, member.seat, note)
            elif note and member.seat:
                member.missed.append(note)
        for member in self.members.seated():
            self._put_at_table(member)

    def _send_back(self, guest: Guest) -> None:
        """A client that does not follow the room must join again, if it knows the game."""
        self.detach(guest)
        if guest.protocol < self.table.oldest_protocol:
            reason = f"The room now plays a game that your cardgames does not know: {self.title}."
            guest.send_away(Cause.PROTOCOL, f"{reason} Update it, or join in a browser.")
        else:
            guest.send_away(Cause.RESTARTING, f"The host has changed the game to {self.title}.")

    # What the table says.

    def names(self) -> list[str]:
        return self.members.names()

    def scored(self, gains: dict[str, int]) -> None:
        self.standings.add(self.table, gains)
        for member in self.members:
            member.own.seat_in_game = None
            if member.guest:
                continue
            if self.table.plays_rounds:
                member.rounds_missed += 1
            else:
                result = f"{listed(list(gains))} won at {self.title}."
                member.missed = [*member.missed, result][-_GAMES_RECALLED:]

    def vacated(self, player: Player) -> None:
        if member := self.members.in_seat(player.seat):
            member.seat = None
            self._take_from_table(member, player)
            if self.table.in_play and self.table.passes_hands_on:
                member.own.seat_in_game = player.seat
        if not self.table.people:
            for member in self.members:
                member.own.seat_in_game = None

    def settled(self) -> None:
        if self._rearranging or (self.members.line and self._seat_someone_in_line()):
            return  # The table will settle again.
        self.upcoming.check(self.table)
        if (self.emptied_at is None) != bool(self.guests or self.table.people):
            self.note_emptied(self.clock.now() if self.emptied_at is None else None)
        if not self.dealer_hosts and (self._is_followed or self.members.host or self.is_locked):
            self.members.choose_host()
            self.is_locked &= self.members.could_have_a_host
        if self.listeners or self._is_followed:
            self._tell_of_room()

    def note_change(self) -> None:
        """For a change that the table knows nothing of."""
        self.table.saver.note_change()
        self.settled()

    def note_emptied(self, at: float | None) -> None:
        self.emptied_at = at
        self._evening.cancel()
        if at is not None:
            self._evening.set(at + EVENING_OVER_SECONDS - self.clock.now(), self._end_evening)

    def _end_evening(self) -> None:
        self.members, self.standings, self.is_locked = Members(), Standings(), False
        self.table.saver.note_change()
        if self.listeners:
            self._tell_of_room()
        self._on_over(self)

    # Telling. Whatever follows from a change is sent only once that change is saved.

    def welcome(
        self, guest: Guest, name: str, seat: int | None, note: str = "", is_back: bool = False
    ) -> None:
        guest.take_seat(seat, self.table)
        welcome = Welcome(guest.protocol, self.table.game, self.code, seat, name, guest.token, note)
        self._audience.welcome(guest, welcome, is_back)
        self._told = None
        self._is_followed |= guest.follows  # A room of bots is spared the work.

    def refuse(self, guest: Guest, reason: str) -> None:
        self.table.saver.save_then(lambda: guest.send(framed(Refused(reason))))

    def say(self, chat: Chat) -> None:
        """Chat is never saved, so it is sent at once."""
        self._audience.tell_followers(chat)
        for listener in self.listeners:
            listener.chatted(chat)

    def _tell_of_room(self) -> None:
        if (view := self.view()) != self._told:
            self._told = view
            self.table.saver.save_then(partial(self._tell, self._audience, view))

    def _tell(self, audience: Audience, view: RoomView) -> None:
        audience.tell_followers(view)
        for listener in self.listeners:
            listener.room_changed(view)
