"""A room on a server: it lends the seats of one table after another to the same people.

A person is their token, a hand of cards is seen by one person, and time acts only for someone
who is being kept waiting.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from cardgames.engine.errors import IllegalMove
from cardgames.net.connection import Guest, framed
from cardgames.net.protocol import (
    DEALER,
    PHRASES,
    VERSION,
    Cause,
    Chat,
    Next,
    Person,
    Phase,
    Refused,
    RoomView,
    StandingsView,
    Welcome,
)
from cardgames.net.room.audience import Audience
from cardgames.net.room.next_game import NextGames, Upcoming
from cardgames.net.room.people import HOLD_SECONDS, Member, Members, Standings, has_lasted
from cardgames.net.room_client import RoomListener
from cardgames.table.clock import Alarm
from cardgames.table.contract import AnyGame
from cardgames.table.grammar import count, listed
from cardgames.table.messages import Player, Request, TableUpdate
from cardgames.table.publisher import Observer, Saver
from cardgames.table.table import Table
from cardgames.table.words import STOPPED

EVENING_OVER_SECONDS = 6 * 3600
"""A room in which nobody has been present for this long is forgotten."""
_AWAY_TOO_LONG = "You were away for over two minutes, so your seat was freed."
_UNREADY_TOO_LONG = "The table waited two minutes for you, so your seat went to someone in line."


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
        self.guests: dict[Guest, Member] = {}
        self.members = Members(self.clock)
        self.standings = Standings()
        self.listeners: list[RoomListener] = []
        self.dealer_hosts = self.is_locked = False
        self.acting_host: Member | None = None
        self.upcoming = Upcoming(self.clock, self._change_table)
        self.emptied_at: float | None = None
        """Since when nobody has been present. None also before anyone has come."""
        self._deadline = Alarm(self.clock)
        self._on_over, self._has_browser = on_over, has_browser
        self._told: RoomView | None = None
        self._last_seen: tuple[Player, ...] | None = None
        """The table's players when the room last looked, or None if its people have changed."""
        self._was_in_play = self._has_scored = self._is_busy = False
        self._lay(table)

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self.guests)

    def close(self) -> list[Guest]:
        """Nothing changes or is saved after this. Return the guests, who are owed a goodbye."""
        self.table.close()
        self.table.saver = Saver()
        self.upcoming.cancel()
        self._deadline.cancel()
        guests = list(self.guests)
        for guest in guests:
            self.detach(guest)
        return guests

    # Connections and presence.

    def attach(self, guest: Guest, member: Member, token: str) -> None:
        self.guests[guest] = member
        member.guest, member.has_left, guest.token = guest, False, token
        self.members.note_presence(member, not guest.hello.away)

    def detach(self, guest: Guest) -> None:
        self.guests.pop(guest).guest = None
        self._audience.forget(guest)
        guest.stop_measuring()

    def note_away(self, member: Member) -> None:
        self.members.note_presence(member, False)
        self._last_seen = None
        if member.seat:
            self.table.drop(member.seat)
        self.note_change()

    def note_back(self, member: Member) -> None:
        """For someone who is connected, and has acted."""
        self.members.note_presence(member, True)
        self._last_seen = None
        if seat := self.seat_of(member):
            self.table.come_back(seat)
        elif member.own.lost_seat:
            self.find_a_place(member)
        else:
            member.own.missed, member.own.rounds_missed = [], 0  # They were sent it all.
        self.note_change()

    # Seats.

    def seat_of(self, member: Member) -> int | None:
        """Not one that they have given up, even if it is kept for their hand."""
        return None if self.table.has_left(member.seat) else member.seat

    def seat_for(self, member: Member | None) -> int | None:
        """One that they could take now. In mid-game, cards go only to whoever has seen them."""
        if member and self.table.has_left(member.seat):
            return member.seat
        if member and member.own.has_cards and member.own.seat_in_game in self.table.computers:
            return member.own.seat_in_game
        return next(iter(self.table.free_seats()), None)

    def find_a_place(self, member: Member) -> None:
        """Welcome them to a seat, or else to the line."""
        lost_seat, member.own.lost_seat = member.own.lost_seat, False
        if seat := self.seat_for(member):
            self.sit(member, seat)
            return
        if member not in self.members.line:
            self.members.line.insert(0 if lost_seat else len(self.members.line), member)
            member.miss(f"You are {'first in line' if lost_seat else 'in line'} for a seat.")
        self.welcome(member)

    def join_line(self, member: Member) -> None:
        if self.seat_of(member):
            raise IllegalMove("You have a seat already.")
        if member not in self.members.line:
            self.members.line.append(member)
        self.note_change()

    def stand(self, member: Member) -> None:
        """Give up a seat or a place in line, and watch."""
        self.members.leave_line(member)
        member.own.lost_seat = False
        if seat := self.seat_of(member):
            self._free(member, seat)
        self.note_change()

    def sit(self, member: Member, seat: int) -> None:
        self.members.leave_line(member)
        is_own, member.seat = member.seat == seat, seat
        member.own.seat_in_game, member.own.has_cards = None, False
        if is_own:
            self.return_to_seat(member, seat)
        else:
            self._take_seat(member, seat)

    def return_to_seat(self, member: Member, seat: int) -> None:
        self.welcome(member, seat, is_back=True)
        if member.is_present or self.table.has_left(seat):
            self.table.come_back(seat)
        if not member.is_present:
            self.table.drop(seat)

    def _take_seat(self, member: Member, seat: int) -> None:
        self.keep_recap(member, seat)
        self.welcome(member, seat)
        self._put_at_table(member)

    def keep_recap(self, member: Member, seat: int) -> None:
        member.end_recap()
        member.recap = self._audience.new_recap(seat)

    def _put_at_table(self, member: Member) -> None:
        brought = dict(zip(("wins", "losses", "ties"), member.own.score, strict=True))
        if self.table.has_chips and member.own.chips is not None:
            brought["chips"] = member.own.chips
        self.table.sit(member.name, member.seat, not member.is_present, **brought)

    def _take_from_table(self, member: Member, player: Player) -> None:
        own = member.own
        own.score = (player.wins, player.losses, player.ties)
        if self.table.has_chips and (player.playing or any(own.score) or own.chips is not None):
            own.chips = player.chips
        if member.is_present:
            member.recap = None

    def _free(self, member: Member, seat: int) -> None:
        self.welcome(member)
        self.table.leave(seat)

    def _take_away(self, member: Member, seat: int, why: str) -> None:
        """They count as away until they act, and then get a seat or the head of the line."""
        self.members.note_presence(member, False)
        member.own.lost_seat = True
        for other in self.members:
            other.unready_since = None  # With a new neighbour, everyone gets another chance.
        member.end_recap()
        member.miss(why)
        self._free(member, seat)

    def _seat_the_line(self) -> None:
        while waiting := self.members.waiting():
            if places := [(m, seat) for m in waiting if (seat := self.seat_for(m))]:
                self.sit(*places[0])
            elif self.table.in_play or not self._make_way():
                return

    def _make_way(self) -> bool:
        """Between games, free a seat that has been held too long, if there is one."""
        now = self.clock.now()
        for member in self.members:
            if member.seat and self.members.is_long_away(member):
                self._take_away(member, member.seat, _AWAY_TOO_LONG)
                return True
        for member in sorted(self.members.seated(), key=lambda m: m is self.members.host):
            since = member.unready_since
            if member.seat and since is not None and has_lasted(now - since):
                self._take_away(member, member.seat, _UNREADY_TOO_LONG)
                return True
        return False

    def play(self, member: Member, seat: int, request: Request) -> None:
        if self.upcoming.is_near:
            raise IllegalMove(f"{self.upcoming.title} is about to start.")
        if member.recap:
            member.recap.moved(request.move)
        self.table.request(seat, request)

    # From game to game.

    def play_next(self, asked: Next) -> None:
        self.expect_next(asked)
        self.upcoming.start(self.table)
        self.note_change()

    def expect_next(self, asked: Next) -> None:
        people = len(self.view().players)
        self.upcoming.choose(asked, self.next_games.read(asked, people, self._options))

    def _change_table(self, new: Table) -> None:
        old, same_kind = self.table, self.next_games.kind_of(new) == self._kind
        for member in self.members.seated():
            self._take_from_table(member, old.players[member.seat or 0])
            member.seat = self.seat_of(member)
            if old.in_play and not old.plays_rounds:
                member.miss(STOPPED)
            elif old.in_play:
                member.miss("The host stopped the round, so any stakes have gone back.")
        old.close()
        new.saver = old.saver
        new.count_states_from(old.state + 1)
        self._lay(new)
        self._forget_old_seats()
        if not (new.plays_rounds and same_kind):
            self.end_sitting()
        for listener in self.listeners:
            listener.moved()
        self._move_everyone()

    def end_sitting(self) -> None:
        """At another game, only chips and the standings carry over."""
        self.standings.end_sitting(self.members.leavers())
        for member in self.members:
            member.own.score = (0, 0, 0)

    def _lay(self, table: Table) -> None:
        self.table, self.game = table, self.next_games.games[table.game].game
        self.title = self.next_games.title_at(table)
        self._kind, self._options = self.game.choices_of(table.setup)
        self._audience = Audience(self.game, table)
        table.observer = self

    def _move_everyone(self) -> None:
        """All are welcomed before any sits, since the last to sit may start the game."""
        was_busy, self._is_busy = self._is_busy, True
        self.members.reseat(self.table.seats)
        for member in self.members:
            member.end_recap()
            if member.seat:
                self.keep_recap(member, member.seat)
            self.welcome(member, member.seat)
        for member in self.members.seated():
            self._put_at_table(member)
        self._is_busy = was_busy
        self.note_change()

    def _forget_old_seats(self) -> None:
        for member in self.members:
            member.own.seat_in_game, member.own.has_cards = None, False

    # What the table says.

    def names(self) -> list[str]:
        return self.members.names()

    def happened(self, updates: Mapping[int | None, Sequence[TableUpdate]]) -> None:
        self._audience.recap(updates)

    def dozed(self, seat: int) -> None:
        if member := self.members.in_seat(seat):
            self.members.note_presence(member, False)
            self._last_seen = None

    def dealing(self) -> None:
        if not self.table.in_play:
            overdue = [m for m in self.members if m.seat and self.members.is_long_away(m)]
            if overdue:
                self._rearrange(partial(self._free_all, overdue))
        elif self.members.line:
            self._rearrange(self._replace_computers)
        for member in self.members:
            member.own.has_cards = False

    def _rearrange(self, change: Callable[[], None]) -> None:
        was_busy, self._is_busy = self._is_busy, True
        self.table.flush()
        change()
        self._is_busy, self._last_seen = was_busy, None

    def _free_all(self, overdue: list[Member]) -> None:
        for member in overdue:
            self._take_away(member, member.seat or 0, _AWAY_TOO_LONG)

    def _replace_computers(self) -> None:
        """Each gets their own old seat, and newcomers first those that were always a computer's."""
        computers = self.table.computers
        for member in self.members.waiting():
            if member.own.seat_in_game in computers:
                self.sit(member, member.own.seat_in_game)
        old_seats = {member.own.seat_in_game for member in self.members}
        seats = sorted(computers, key=lambda seat: (seat in old_seats, seat))
        for member, seat in zip(self.members.waiting(), seats, strict=False):
            self.sit(member, seat)

    def scored(self, gains: dict[str, int]) -> None:
        self.standings.add(self.title, gains, self.table.plays_rounds)
        self._has_scored = True
        if not self.table.plays_rounds:
            self._forget_old_seats()
        for member in self.members:
            if member.guest or member.seat:  # A seat has its recap.
                continue
            if self.table.plays_rounds:
                member.own.rounds_missed += 1
            else:
                member.miss(f"{listed(list(gains))} won at {self.title}.")

    def vacated(self, player: Player) -> None:
        if member := self.members.in_seat(player.seat):
            member.seat = member.unready_since = None
            self._take_from_table(member, player)
            if self.table.in_play and self.table.passes_hands_on:
                member.own.seat_in_game, member.own.has_cards = player.seat, player.playing
        if not self.table.people:
            self._forget_old_seats()
        self._last_seen = None

    def settled(self) -> None:
        """Most moves change nothing that the room shows, and are spared all but the sending."""
        if self._is_busy:
            return
        table, tell = self.table, self._audience.send
        if table.seated is not self._last_seen or table.in_play != self._was_in_play:
            view = self._review()
            self._last_seen, self._was_in_play = table.seated, table.in_play
            if view != self._told:
                self._told, tell = view, partial(self._tell, self._audience, view)
        table.saver.save_then(tell)

    def note_change(self) -> None:
        """For a change that the table knows nothing of."""
        self._last_seen = None
        self.settled()

    # What follows from a change, or from time passing.

    def _review(self) -> RoomView:
        """Return the room as it then stands. Play alone changes only a little of it."""
        self.upcoming.check(self.table)
        if self._told and self._last_seen is not None and not self.members.line:
            return self._after_play(self._told)
        self._is_busy = True
        self._seat_the_line()
        self.table.note_line(bool(self.members.waiting()))
        self._is_busy = False
        self.acting_host = None if self.dealer_hosts else self.members.settle_host()
        if self.is_locked and not self.dealer_hosts:
            self.is_locked = not all(member.has_left for member in self.members)
        self._set_deadline()
        return self.view()

    def _set_deadline(self) -> None:
        """For the next time at which anything would change by itself."""
        members, now = self.members, self.clock.now()
        is_asked = not self.table.in_play and bool(members.waiting())
        for member in members:
            if not (is_asked and member.seat and not self.table.players[member.seat].ready):
                member.unready_since = None
            elif member.unready_since is None:
                member.unready_since = now
        self._deadline.cancel()
        if members.has_company:
            self.emptied_at = None
            times = [members.seconds_away(m) for m in members if not (m.is_present or m.has_left)]
            times += [now - m.unready_since for m in members if m.unready_since is not None]
            if running := [seconds for seconds in times if not has_lasted(seconds)]:
                self._deadline.set(HOLD_SECONDS - max(running), self.note_change)
        elif any(members):
            self.emptied_at = now if self.emptied_at is None else self.emptied_at
            self._deadline.set(self.emptied_at + EVENING_OVER_SECONDS - now, self._end_evening)

    def _end_evening(self) -> None:
        for guest in list(self.guests):
            self.detach(guest)
            guest.send_away(Cause.CLOSED, "Nobody has been here for six hours.")
        self.members, self.standings, self.is_locked = Members(self.clock), Standings(), False
        self.emptied_at = None
        self.upcoming.cancel()
        self._change_table(self.next_games.another(self.table))
        self._on_over(self)

    # Telling. Whatever follows from a change is sent only once that change is saved.

    def view(self) -> RoomView:
        table, members, acting = self.table, self.members, self.acting_host
        people = self._at_seats()
        absent = []
        for member in (*members.line, *(m for m in members if m not in members.line)):
            is_in_line = member in members.line
            if member.seat or member.own.removed:
                continue
            is_awaited = is_in_line and not members.is_long_away(member)
            if member.guest or is_awaited or member is members.host:
                people.append(Person(member.name, away=not member.is_present, in_line=is_in_line))
            else:
                absent.append(member.name)
        return RoomView(
            self.title,
            self._phase(),
            table.seats,
            len(table.free_seats()),
            DEALER if self.dealer_hosts else acting.name if acting else "",
            people,
            0,
            self.upcoming.title,
            self._standings_view(people),
            list(PHRASES),
            self._has_browser,
            self.is_locked,
            members.host.name if members.host and members.host is not acting else "",
            absent,
            self._kind,
            self._options,
        )

    def _after_play(self, told: RoomView) -> RoomView:
        people = self._at_seats() + [person for person in told.people if not person.seat]
        has_scored, self._has_scored = self._has_scored, False
        is_alike = len(people) == len(told.people) and not has_scored
        standings = told.standings if is_alike else self._standings_view(people)
        free = len(self.table.free_seats())
        return replace(told, people=people, phase=self._phase(), free=free, standings=standings)

    def _at_seats(self) -> list[Person]:
        computers, is_between = self.table.computers, not self.table.in_play
        return [
            Person(p.name, p.seat, is_between, False, True)
            if p.seat in computers
            else Person(p.name, p.seat, p.ready, not p.connected)
            for p in self.table.seated
        ]

    def _standings_view(self, people: list[Person]) -> StandingsView:
        here = [p.name for p in people if p.in_line or (p.seat and not self.table.has_left(p.seat))]
        return self.standings.view(here, self.members.leavers())

    def _phase(self) -> Phase:
        if self.table.in_play:
            return Phase.PLAYING
        return Phase.BETWEEN if any(p.playing for p in self.table.people) else Phase.LOBBY

    def welcome(self, member: Member, seat: int | None = None, is_back: bool = False) -> None:
        """If they are connected, with what they have missed."""
        if (guest := member.guest) is None:
            return
        if not seat and not member.seat:
            member.end_recap()
        own = member.own
        rounds = [f"You missed {count(own.rounds_missed, 'round')}."] if own.rounds_missed else []
        note = " ".join([*rounds, *own.missed])
        if member.is_present:
            own.missed, own.rounds_missed = [], 0
        guest.take_seat(seat, self.table)
        welcome = Welcome(VERSION, self.table.game, self.code, seat, member.name, guest.token, note)
        self._audience.welcome(guest, welcome, is_back)
        self._told = self._last_seen = None

    def refuse(self, guest: Guest, reason: str) -> None:
        self.table.saver.save_then(lambda: guest.send(framed(Refused(reason))))

    def say(self, chat: Chat) -> None:
        """Chat is never saved, so it is sent at once."""
        self._audience.send(framed(chat))
        for listener in self.listeners:
            listener.chatted(chat)

    def _tell(self, audience: Audience, view: RoomView) -> None:
        audience.send(framed(view))
        for listener in self.listeners:
            listener.room_changed(view)
