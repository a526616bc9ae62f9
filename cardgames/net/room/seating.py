"""Who sits where at one of a room's tables, and how a seat passes to someone in line.

A hand of cards is seen by one person, and a seat is taken away only for someone who is waiting.
"""

from operator import attrgetter

from cardgames.engine.errors import IllegalMove
from cardgames.net.protocol import VERSION, Person, Phase, Welcome
from cardgames.net.room.audience import Audience
from cardgames.net.room.people import Member, Members, has_lasted
from cardgames.table.contract import AnyGame
from cardgames.table.grammar import count
from cardgames.table.messages import Player
from cardgames.table.table import AnyTable

_AWAY_TOO_LONG = "You were away for over two minutes, so your seat was freed."
_UNREADY_TOO_LONG = "The table waited two minutes for you, so your seat went to someone in line."
_is_playing = attrgetter("playing")


class Seating:
    """Whoever moves is welcomed afresh. `has_welcomed` stays set until the room has told them."""

    def __init__(self, code: str, game: AnyGame, table: AnyTable, members: Members) -> None:
        self._code, self.table, self.members = code, table, members
        self.audience = Audience(game, table)
        self.has_welcomed = False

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

    def stand(self, member: Member) -> None:
        """Give up a seat or a place in line, and watch."""
        self.members.leave_line(member)
        member.own.lost_seat = False
        if seat := self.seat_of(member):
            self.welcome(member)
            self.table.leave(seat)

    def sit(self, member: Member, seat: int) -> None:
        self.members.leave_line(member)
        is_own, member.seat = member.seat == seat, seat
        member.own.seat_in_game, member.own.has_cards = None, False
        if is_own:
            self.return_to_seat(member, seat)
        else:
            self.keep_recap(member, seat)
            self.welcome(member, seat)
            self._put_at_table(member)

    def return_to_seat(self, member: Member, seat: int) -> None:
        self.welcome(member, seat, is_back=True)
        if member.is_present or self.table.has_left(seat):
            self.table.come_back(seat)
        if not member.is_present:
            self.table.drop(seat)

    def seat_everyone(self) -> None:
        """At a new table. All are welcomed before any sits, since the last may start the game."""
        self.members.reseat(self.table.seats)
        for member in self.members:
            member.end_recap()
            if member.seat:
                self.keep_recap(member, member.seat)
            self.welcome(member, member.seat)
        for member in self.members.seated():
            self._put_at_table(member)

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
        game = self.table.game
        welcome = Welcome(VERSION, game, self._code, seat, member.name, guest.token, note)
        self.audience.welcome(guest, welcome, is_back)
        self.has_welcomed = True

    def keep_recap(self, member: Member, seat: int) -> None:
        member.end_recap()
        member.recap = self.audience.new_recap(seat)

    def _put_at_table(self, member: Member) -> None:
        brought = dict(zip(("wins", "losses", "ties"), member.own.score, strict=True))
        if self.table.takes_bets and member.own.chips is not None:
            brought["chips"] = member.own.chips
        self.table.sit(member.name, member.seat, not member.is_present, **brought)

    def take_from_table(self, member: Member, player: Player) -> None:
        own = member.own
        own.score = (player.wins, player.losses, player.ties)
        if self.table.takes_bets and (player.playing or any(own.score) or own.chips is not None):
            own.chips = player.chips
        if member.is_present:
            member.recap = None

    # Making way.

    def seat_the_line(self, now: float) -> None:
        while waiting := self.members.waiting():
            if places := [(m, seat) for m in waiting if (seat := self.seat_for(m))]:
                self.sit(*places[0])
            elif self.table.in_play or not self._make_way(now):
                break
        self.table.note_line(bool(self.members.waiting()))

    def _make_way(self, now: float) -> bool:
        """Between games, free a seat that has been held too long, if there is one."""
        if overdue := self.members.overdue():
            self.take_away(overdue[0])
            return True
        for member in sorted(self.members.seated(), key=lambda m: m is self.members.host):
            if member.unready_since is not None and has_lasted(now - member.unready_since):
                self.take_away(member, _UNREADY_TOO_LONG)
                return True
        return False

    def take_away(self, member: Member, why: str = _AWAY_TOO_LONG) -> None:
        """They count as away until they act, and then get a seat or the head of the line."""
        self.members.note_presence(member, False)
        member.own.lost_seat = True
        for other in self.members:
            other.unready_since = None  # With a new neighbour, everyone gets another chance.
        member.end_recap()
        member.miss(why)
        self.welcome(member)
        self.table.leave(member.seat or 0)

    def replace_computers(self) -> None:
        """Each gets their own old seat, and newcomers first those that were always a computer's."""
        computers = self.table.computers
        for member in self.members.waiting():
            if member.own.seat_in_game in computers:
                self.sit(member, member.own.seat_in_game)
        old_seats = {member.own.seat_in_game for member in self.members}
        seats = sorted(computers, key=lambda seat: (seat in old_seats, seat))
        for member, seat in zip(self.members.waiting(), seats, strict=False):
            self.sit(member, seat)

    # As the room shows it.

    def people(self) -> list[Person]:
        computers, is_between = self.table.computers, not self.table.in_play
        return [
            Person(p.name, p.seat, is_between, False, True)
            if p.seat in computers
            else Person(p.name, p.seat, p.ready, not p.connected)
            for p in self.table.seated
        ]

    def phase(self) -> Phase:
        if self.table.in_play:
            return Phase.PLAYING
        return Phase.BETWEEN if any(map(_is_playing, self.table.people)) else Phase.LOBBY
