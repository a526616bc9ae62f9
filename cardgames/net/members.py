"""The people of a room: whose token is whose, who waits for a seat, and who hosts."""

import hashlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from cardgames.net.guest import Guest
from cardgames.net.limits import Talk
from cardgames.net.saved_room import SavedRoom, Unseated
from cardgames.table.clock import Alarm, Clock
from cardgames.table.table import ABANDON_SECONDS, Table


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


@dataclass(eq=False, slots=True)
class Member:
    """Someone with a name here, who is away while they have no `guest`. `token` is hashed."""

    name: str
    token: str
    seat: int | None = None
    guest: Guest | None = None
    protocol: int = 2
    talk: Talk = field(default_factory=Talk)
    absence: Alarm | None = None


class Members:
    """In order of arrival. `on_expiry` is called when someone has been away for too long."""

    def __init__(self, clock: Clock, on_expiry: Callable[[], None]) -> None:
        self._all: list[Member] = []
        self.line: list[Member] = []
        self.host: Member | None = None
        self._clock, self._on_expiry = clock, on_expiry

    def __iter__(self) -> Iterator[Member]:
        return iter(self._all)

    def holding(self, token: str) -> Member | None:
        hashed = _hashed(token)
        return next((member for member in self._all if member.token == hashed), None)

    def of(self, guest: Guest) -> Member | None:
        return next((member for member in self._all if member.guest is guest), None)

    def in_seat(self, seat: int) -> Member | None:
        return next((member for member in self._all if member.seat == seat), None)

    def add(self, name: str, token: str) -> Member:
        self._all.append(member := Member(name, _hashed(token)))
        return member

    def remove(self, member: Member) -> None:
        self.stop_holding(member)
        self.leave_line(member)
        self._all.remove(member)
        if member is self.host:
            self.host = None

    def next_in_line(self) -> Member | None:
        """Someone who is away keeps their place, but holds nobody up."""
        return next((member for member in self.line if member.guest), None)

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
        for member in displaced:
            if not member.guest:
                self.hold(member)

    def hold(self, member: Member) -> None:
        """Keep a place for as long as a table keeps a seat."""

        def expire() -> None:
            self.remove(member)
            self._on_expiry()

        self.stop_holding(member)
        member.absence = Alarm(self._clock)
        member.absence.set(ABANDON_SECONDS, expire)

    def stop_holding(self, member: Member) -> None:
        if member.absence:
            member.absence.cancel()
            member.absence = None

    def choose_host(self) -> None:
        """A host who is away stays the host, for as long as their place is held."""
        if self.host is None or (self.host.guest and not self.host.guest.can_host):
            players = (member for member in self._all if member.seat or member in self.line)
            self.host = next((m for m in players if m.guest and m.guest.can_host), None)

    # Saving.

    @property
    def tokens(self) -> dict[int, str]:
        return {member.seat: member.token for member in self._all if member.seat}

    @property
    def host_token(self) -> str:
        return self.host.token if self.host else ""

    @property
    def unseated(self) -> list[Unseated]:
        """Of the watchers, only the host has anything to lose."""
        kept = [Unseated(member.name, member.token, in_line=True) for member in self.line]
        if (host := self.host) and not host.seat and host not in self.line:
            kept.append(Unseated(host.name, host.token, in_line=False))
        return kept

    def restore(self, saved: SavedRoom, table: Table) -> None:
        for player in table.people:
            if token := saved.tokens.get(player.seat):
                self._all.append(Member(player.name, token, player.seat))
        for unseated in saved.unseated:
            self._all.append(member := Member(unseated.name, unseated.token))
            self.hold(member)
            if unseated.in_line:
                self.line.append(member)
        self.host = next((member for member in self._all if member.token == saved.host), None)
