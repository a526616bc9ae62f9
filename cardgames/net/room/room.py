"""A room on a server: it lends the seats of one table after another to the same people.

A person is their token, and time acts only for someone who is being kept waiting.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from cardgames.net import protocol
from cardgames.net.connection import Guest, framed
from cardgames.net.room.audience import Audience
from cardgames.net.room.next_game import Upcoming, next_table, title_at
from cardgames.net.room.people import HOLD_SECONDS, Member, Members, Standings, has_lasted
from cardgames.net.room.seating import Seating
from cardgames.net.room_client import RoomListener
from cardgames.table.clock import Alarm, Clock
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.grammar import listed
from cardgames.table.messages import Player, TableUpdate
from cardgames.table.publisher import Observer, Saver
from cardgames.table.table import AnyTable

EVENING_OVER_SECONDS = 6 * 3600
"""A room in which nobody has been present for this long is forgotten."""
_STOPPED = "The host stopped the game of {}, so it counts for nobody."
_ROUND_STOPPED = "The host stopped the round, so any stakes have gone back."


class Room(Observer):
    """`on_over` is called when the evening is over. `listeners` are in this process."""

    def __init__(
        self, code: str, table: AnyTable, games: Games, clock: Clock, has_browser: bool
    ) -> None:
        self.code, self.games, self.clock, self.has_browser = code, games, clock, has_browser
        self.on_over: Callable[[Room], None] = lambda room: None
        self.guests: dict[Guest, Member] = {}
        self.members, self.standings = Members(clock), Standings()
        self.listeners: list[RoomListener] = []
        self.dealer_hosts = self.is_locked = False
        self.acting_host: Member | None = None
        self.upcoming = Upcoming(clock, self._change_table)
        self.emptied_at: float | None = None
        """Since when nobody has been present. None also before anyone has come."""
        self._deadline = Alarm(clock)
        self._told: protocol.RoomView | None = None
        self._last_seen: tuple[Player, ...] | None = None
        """The table's players when the room last looked, or None if its people have changed."""
        self._was_in_play = self._has_scored = self._is_busy = False
        self._leaders: dict[str, int] | None = None
        """After the last round, or None if the people have changed since."""
        self._lay(table)

    @property
    def watchers(self) -> int:
        return sum(guest.seat is None for guest in self.guests)

    def note_presence(self, member: Member, is_present: bool) -> None:
        self.members.note_presence(member, is_present)
        self._last_seen = None

    def detach(self, guest: Guest) -> None:
        self.guests.pop(guest).guest = None
        self.seating.audience.forget(guest)
        guest.stop_measuring()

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

    # From game to game.

    def expect_next(self, asked: protocol.Next) -> None:
        table = next_table(asked, self.games, self.clock, len(self.view().players), self._options)
        self.upcoming.choose(asked, table, title_at(table, self.games))

    def _lay(self, table: AnyTable) -> None:
        self.table, self.game = table, self.games[table.game].game
        self.title = title_at(table, self.games)
        self._kind, self._options = self.game.choices_of(table.setup)
        self.seating = Seating(self.code, self.game, table, self.members)
        table.observer = self

    def _change_table(self, new: AnyTable) -> None:
        old, old_kind = self.table, self._kind
        for member in self.members.seated():
            self.seating.take_from_table(member, old.players[member.seat or 0])
            member.seat = self.seating.seat_of(member)
            if old.in_play:
                member.miss(_ROUND_STOPPED if old.plays_rounds else _STOPPED.format(self.title))
        old.close()
        new.saver = old.saver
        new.count_states_from(old.state + 1)
        self._lay(new)
        self.members.forget_old_seats()
        if not (new.plays_rounds and self._kind == old_kind):
            self.end_sitting()
        for listener in self.listeners:
            listener.moved()
        with self._rearranging():
            self.seating.seat_everyone()
        self.note_change()

    def end_sitting(self) -> None:
        """At another game, only chips and the standings carry over."""
        self.standings.end_sitting(self.members.leavers())
        for member in self.members:
            member.own.score = (0, 0, 0)

    @contextmanager
    def _rearranging(self) -> Iterator[None]:
        """The table publishes each step, but the room looks again only when all are done."""
        was_busy, self._is_busy = self._is_busy, True
        yield
        self._is_busy, self._last_seen = was_busy, None

    # What the table says.

    def names(self) -> list[str]:
        return self.members.names()

    def happened(self, updates: Mapping[int | None, Sequence[TableUpdate]]) -> None:
        self.seating.audience.recap(updates)

    def dozed(self, seat: int) -> None:
        if member := self.members.in_seat(seat):
            self.note_presence(member, False)

    def dealing(self) -> None:
        if self.table.in_play and self.members.line:
            with self._rearranging():
                self.table.flush()
                self.seating.replace_computers()
        elif not self.table.in_play and (overdue := self.members.overdue()):
            with self._rearranging():
                self.table.flush()
                for member in overdue:
                    self.seating.take_away(member)
        for member in self.members:
            member.own.has_cards = False

    def scored(self, gains: dict[str, int]) -> None:
        self.standings.add(self.title, gains, self.table.plays_rounds)
        # Most rounds leave the lead where it was, and so the standings as they are shown.
        leaders = self.standings.leaders(self.members.leavers())
        self._has_scored |= not self.table.plays_rounds or leaders != self._leaders
        self._leaders = leaders
        if not self.table.plays_rounds:
            self.members.forget_old_seats()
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
            self.seating.take_from_table(member, player)
            if self.table.in_play and self.table.passes_hands_on:
                member.own.seat_in_game, member.own.has_cards = player.seat, player.playing
        if not self.table.people:
            self.members.forget_old_seats()
        self._last_seen = None

    def settled(self) -> None:
        """Most moves change nothing that the room shows, and are spared all but the sending."""
        if self._is_busy:
            return
        table, seating = self.table, self.seating
        tell: Callable[[], None] = seating.audience.send
        is_same = table.seated is self._last_seen and table.in_play == self._was_in_play
        if seating.has_welcomed or not is_same:
            view = self._review()
            self._last_seen, self._was_in_play = table.seated, table.in_play
            if seating.has_welcomed or view != self._told:
                self._told, seating.has_welcomed = view, False
                tell = partial(self._tell, seating.audience, view)
        table.saver.save_then(tell)

    def note_change(self) -> None:
        """For a change that the table knows nothing of."""
        self._last_seen = None
        self.settled()

    # What follows from a change, or from time passing.

    def _review(self) -> protocol.RoomView:
        """Return the room as it then stands. Play alone changes only a little of it."""
        self.upcoming.check(self.table)
        has_moved = self._last_seen is None or self.seating.has_welcomed
        if self._told and not (has_moved or self.members.line):
            return self._after_play(self._told)
        with self._rearranging():
            self.seating.seat_the_line(self.clock.now())
        self.acting_host = None if self.dealer_hosts else self.members.settle_host()
        if self.is_locked and not self.dealer_hosts:
            self.is_locked = not all(member.has_left for member in self.members)
        self._set_deadline()
        self._leaders = None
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
            guest.send_away(protocol.Cause.CLOSED, "Nobody has been here for six hours.")
        self.members, self.standings, self.is_locked = Members(self.clock), Standings(), False
        self.emptied_at = None
        self.upcoming.cancel()
        self._change_table(self.game.new_table(self.table.setup, SecretDeals(), self.clock))
        self.on_over(self)

    # Telling. Whatever follows from a change is sent only once that change is saved.

    def view(self) -> protocol.RoomView:
        table, members, acting = self.table, self.members, self.acting_host
        people, absent = self.seating.people(), []
        for member in (*members.line, *(m for m in members if m not in members.line)):
            is_in_line = member in members.line
            if member.seat or member.own.removed:
                continue
            is_awaited = is_in_line and not members.is_long_away(member)
            if member.guest or is_awaited or member is members.host:
                people.append(
                    protocol.Person(member.name, away=not member.is_present, in_line=is_in_line)
                )
            else:
                absent.append(member.name)
        return protocol.RoomView(
            self.title,
            self.seating.phase(),
            table.seats,
            len(table.free_seats()),
            protocol.DEALER if self.dealer_hosts else acting.name if acting else "",
            people,
            0,
            self.upcoming.title,
            self._standings_view(people),
            list(protocol.PHRASES),
            self.has_browser,
            self.is_locked,
            members.host.name if members.host and members.host is not acting else "",
            absent,
            self._kind,
            self._options,
        )

    def _after_play(self, told: protocol.RoomView) -> protocol.RoomView:
        seating = self.seating
        people = seating.people() + [person for person in told.people if not person.seat]
        free = len(self.table.free_seats())
        view = replace(told, people=people, phase=seating.phase(), free=free)
        if self._has_scored or len(people) != len(told.people):
            view.standings, self._has_scored = self._standings_view(people), False
        return view

    def _standings_view(self, people: list[protocol.Person]) -> protocol.StandingsView:
        here = [p.name for p in people if p.in_line or (p.seat and not self.table.has_left(p.seat))]
        return self.standings.view(here, self.members.leavers())

    def say(self, chat: protocol.Chat) -> None:
        """Chat is never saved, so it is sent at once."""
        self.seating.audience.send(framed(chat))
        for listener in self.listeners:
            listener.chatted(chat)

    def _tell(self, audience: Audience, view: protocol.RoomView) -> None:
        audience.send(framed(view))
        for listener in self.listeners:
            listener.room_changed(view)
