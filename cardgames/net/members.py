"""The people of a room: who they are, what is theirs, who waits for a seat, and who hosts."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardgames.net.guest import Guest
from cardgames.net.limits import Talk
from cardgames.net.saved_room import Belongings, SavedPerson, SavedRoom, Unseated
from cardgames.table.clock import Alarm
from cardgames.table.names import name_key
from cardgames.table.table import Table

MOST_PEOPLE = 150
"""A room remembers no more. Released clients refuse a list of over 200."""


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass(eq=False, slots=True)
class Member:
    """A person, known by their hashed `token`. They are away while they have no `guest`.

    A person `is_gone` once they have left, or have been away for longer than a place is held.
    """

    name: str
    token: str
    seat: int | None = None
    guest: Guest | None = None
    own: Belongings = field(default_factory=Belongings)
    is_gone: bool = False
    protocol: int = 2
    can_host: bool = True
    talk: Talk = field(default_factory=Talk)
    absence: Alarm | None = None
    missed: list[str] = field(default_factory=list)
    """How the last few games ended, while they were away."""
    rounds_missed: int = 0

    def stop_absence(self) -> None:
        if self.absence:
            self.absence.cancel()
            self.absence = None


class Members:
    """Those who are away are in the order that they went."""

    def __init__(self) -> None:
        self._all: list[Member] = []
        self.line: list[Member] = []
        self.host: Member | None = None

    def __iter__(self) -> Iterator[Member]:
        return iter(self._all)

    def holding(self, token: str) -> Member | None:
        hashed = _hashed(token)
        return next((member for member in self._all if member.token == hashed), None)

    def of(self, guest: Guest) -> Member | None:
        return next((member for member in self._all if member.guest is guest), None)

    def in_seat(self, seat: int) -> Member | None:
        return next((member for member in self._all if member.seat == seat), None)

    def called(self, name: str) -> Member | None:
        key = name_key(name)
        return next((m for m in self._all if not m.own.lost_name and name_key(m.name) == key), None)

    def names(self) -> list[str]:
        return [member.name for member in self._all if not member.own.lost_name]

    def add(self, name: str, token: str) -> Member:
        """Beyond the limit, whoever has been away longest is forgotten."""
        if len(self._all) >= MOST_PEOPLE:
            absent = (m for m in self._all if not (m.guest or m.seat or m is self.host))
            if forgotten := next(absent, None):
                forgotten.stop_absence()
                self.leave_line(forgotten)
                self._all.remove(forgotten)
        self._all.append(member := Member(name, _hashed(token)))
        return member

    def note_away(self, member: Member) -> None:
        member.guest = None
        self._all.remove(member)
        self._all.append(member)

    # The line, the seats and the host.

    def leave_line(self, member: Member) -> None:
        if member in self.line:
            self.line.remove(member)

    def seated(self) -> list[Member]:
        return sorted((member for member in self._all if member.seat), key=lambda m: m.seat or 0)

    def reseat(self, seats: int) -> None:
        """At a table of `seats`, all keep theirs who can. The rest move up, or head the line."""
        displaced = [member for member in self.seated() if (member.seat or 0) > seats]
        for member in displaced:
            member.seat = None
        for seat in range(1, seats + 1):
            if displaced and not self.in_seat(seat):
                displaced.pop(0).seat = seat
        self.line[:0] = displaced

    def choose_host(self) -> None:
        """A host who is away stays the host, for as long as their place is held."""
        host = self.host
        if host is None or host.is_gone or (host.guest and not host.guest.can_host):
            players = (member for member in self._all if member.seat or member in self.line)
            self.host = next((m for m in players if m.guest and m.guest.can_host), None)

    @property
    def could_have_a_host(self) -> bool:
        """Now, or once someone whose place is held comes back."""
        players = (member for member in self._all if member.seat or member in self.line)
        return self.host is not None or any(m.can_host and not m.is_gone for m in players)

    # Saving.

    def save_in(self, saved: SavedRoom) -> None:
        saved.tokens = {member.seat: member.token for member in self._all if member.seat}
        saved.host = self.host.token if self.host else ""
        saved.unseated = [Unseated(member.name, member.token, in_line=True) for member in self.line]
        saved.people = [SavedPerson(m.name, m.token, m.own, m.is_gone) for m in self._all]

    def restore(self, saved: SavedRoom, table: Table) -> None:
        """Older releases saved only those with a seat, a place in line or the hosting."""
        people = {p.token: Member(p.name, p.token, own=p.own, is_gone=p.gone) for p in saved.people}
        for player in table.people:
            if token := saved.tokens.get(player.seat):
                people.setdefault(token, Member(player.name, token)).seat = player.seat
        for unseated in saved.unseated:
            member = people.setdefault(unseated.token, Member(unseated.name, unseated.token))
            if unseated.in_line and not member.seat:
                self.line.append(member)
        self._all, self.host = list(people.values()), people.get(saved.host)
