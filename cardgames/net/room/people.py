"""The people of a room: what is theirs, who is present, who waits, who hosts and who has won."""

import hashlib
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from cardgames.engine.errors import IllegalMove
from cardgames.net.connection import Guest
from cardgames.net.protocol import Standing, StandingsView
from cardgames.net.room.audience import Recap
from cardgames.table.clock import Clock
from cardgames.table.messages import Count
from cardgames.table.names import name_key

MOST_PEOPLE = 150
MOST_NAMES = 100
HOLD_SECONDS = 120
"""After this long away, a seat may be freed, and someone stands in for the host."""
_NOTES_AT_EACH_END = 4
_LINES_AT_ONCE, _SECONDS_A_LINE = 5, 2
_SLACK = 0.001  # A timer that rings on the dot must not find its time a hair short.


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def has_lasted(seconds: float) -> bool:
    return seconds >= HOLD_SECONDS - _SLACK


class Belongings(Struct, omit_defaults=True):
    """What is a person's wherever they sit. It is stored, so never rename a field.

    A seated player's chips and score are at the table.
    """

    chips: Count | None = None
    """None until they have played for chips."""
    score: tuple[Count, Count, Count] = (0, 0, 0)
    """Wins, losses and ties at the table that the room has now."""
    seat_in_game: int | None = None
    """The one that they gave up in the game in play."""
    has_cards: bool = False
    """The cards in that seat are still the ones that they saw, so they may take them back."""
    lost_seat: bool = False
    """It was freed while they were away, so they come back to the head of the line."""
    lost_name: bool = False
    """Only in a room that release 1.2.0 saved: a newcomer has taken their name."""
    removed: bool = False
    missed: list[str] = []
    rounds_missed: Count = 0


@dataclass(eq=False, slots=True)
class Member:
    """A person, known by their hashed `token` alone.

    One who has given up their `seat` at Blackjack keeps it until the round ends.
    """

    name: str
    token: str
    own: Belongings = field(default_factory=Belongings)
    seat: int | None = None
    guest: Guest | None = None
    is_present: bool = False
    has_left: bool = False
    away_since: float = 0
    """By the room's own time."""
    unready_since: float | None = None
    """By the clock: from when they have kept the table from dealing, with someone in line."""
    recap: Recap | None = None
    quiet_at: float = float("-inf")
    """By the clock: when their chat so far stops counting against them."""

    @property
    def can_host(self) -> bool:
        return self.guest is None or self.guest.hello.can_host

    def talk(self, now: float) -> None:
        """A few lines at once, and then one every two seconds."""
        quiet_at = max(self.quiet_at, now) + _SECONDS_A_LINE
        if quiet_at - now > _LINES_AT_ONCE * _SECONDS_A_LINE + _SLACK:
            raise IllegalMove("That is a lot of chat at once. Wait a moment, then send it again.")
        self.quiet_at = quiet_at

    def miss(self, *notes: str) -> None:
        """The first are kept too, since they tell how the person's own hand ended."""
        missed = self.own.missed = [*self.own.missed, *notes]
        del missed[_NOTES_AT_EACH_END:-_NOTES_AT_EACH_END]

    def end_recap(self) -> None:
        """What their last seat was to tell them is kept with the rest that they missed."""
        if self.recap:
            self.miss(*self.recap.notes)
        self.recap = None


class Members:
    """They are in the order that they last came or went."""

    def __init__(self, clock: Clock) -> None:
        self.line: list[Member] = []
        self.host: Member | None = None
        self._all: list[Member] = []
        self._heirs: list[Member] = []
        """Those who were seated when the last host left."""
        self._clock = clock
        self._time = 0.0
        self._time_runs_from: float | None = None

    def __iter__(self) -> Iterator[Member]:
        return iter(self._all)

    def holding(self, token: str) -> Member | None:
        hashed = _hashed(token)
        return next((member for member in self._all if member.token == hashed), None)

    def in_seat(self, seat: int) -> Member | None:
        return next((member for member in self._all if member.seat == seat), None)

    def called(self, name: str) -> Member | None:
        key = name_key(name)
        return next((member for member in self._all if name_key(member.name) == key), None)

    def names(self) -> list[str]:
        return [member.name for member in self._all]

    def leavers(self) -> list[str]:
        return [member.name for member in self._all if member.has_left]

    def enrol(self, name: str, token: str) -> Member:
        """Beyond the limit, whoever has been away longest is forgotten, and the removed last."""
        if len(self._all) >= MOST_PEOPLE:
            absent = [m for m in self._all if not (m.guest or m.seat or m is self.host)]
            if forgotten := min(absent, key=lambda member: member.own.removed, default=None):
                self.leave_line(forgotten)
                self._all.remove(forgotten)
        return self.add(Member(name, _hashed(token)))

    def add(self, member: Member) -> Member:
        self._all.append(member)
        return member

    # Presence.

    @property
    def has_company(self) -> bool:
        return self._time_runs_from is not None

    @property
    def time(self) -> float:
        """The room's own, which runs only while someone is present."""
        since = self._time_runs_from
        return self._time if since is None else self._time + self._clock.now() - since

    def note_presence(self, member: Member, is_present: bool) -> None:
        if is_present != member.is_present:
            self._time = member.away_since = self.time
            member.is_present = is_present
            self._all.remove(member)
            self._all.append(member)
            is_anyone = is_present or any(other.is_present for other in self._all)
            self._time_runs_from = self._clock.now() if is_anyone else None

    def seconds_away(self, member: Member) -> float:
        return 0 if member.is_present else self.time - member.away_since

    def is_long_away(self, member: Member) -> bool:
        return not member.is_present and has_lasted(self.seconds_away(member))

    # The line, the seats and the host.

    def waiting(self) -> list[Member]:
        """Someone who is away keeps their place in line, but holds nobody up."""
        return [member for member in self.line if member.is_present]

    def leave_line(self, member: Member) -> None:
        if member in self.line:
            self.line.remove(member)

    def seated(self) -> list[Member]:
        return sorted((member for member in self._all if member.seat), key=lambda m: m.seat or 0)

    def overdue(self) -> list[Member]:
        return [m for m in self._all if m.seat and not m.is_present and self.is_long_away(m)]

    def forget_old_seats(self) -> None:
        for member in self._all:
            member.own.seat_in_game, member.own.has_cards = None, False

    def reseat(self, seats: int) -> None:
        """At a table of `seats`, all keep theirs who can. The rest move up, or head the line."""
        displaced = [member for member in self.seated() if (member.seat or 0) > seats]
        for member in displaced:
            member.seat = None
        for seat in range(1, seats + 1):
            if displaced and not self.in_seat(seat):
                displaced.pop(0).seat = seat
        self.line[:0] = displaced

    def settle_host(self) -> Member | None:
        """Return who acts as the host: they themselves, or someone who stands in."""
        host = self.host
        if host and not host.has_left and host.can_host and not self.is_long_away(host):
            return host
        able = [m for m in self._all if m.is_present and m.guest and m.guest.seat and m.can_host]
        if host and not host.has_left:
            return able[0] if able else host
        if host:
            self._heirs = self.seated()
        # Better a friend who is asleep for a moment than the next stranger to arrive.
        seated = [member for member in self._heirs if member.seat and member.can_host]
        heirs = [member for member in seated if not (member.has_left or self.is_long_away(member))]
        self.host = next((member for member in able if not heirs or member in heirs), None)
        return self.host


class Standings(Struct):
    """Wins are kept by name, which a room never gives to anyone else.

    `wins` is by a game's title. `sitting` has the gains so far at `sitting_game`, a game of rounds.
    These fields are stored: never rename one.
    """

    wins: dict[str, dict[str, int]] = {}
    sitting_game: str = ""
    sitting: dict[str, int] = {}

    def add(self, title: str, gains: Mapping[str, int], is_round: bool) -> None:
        if is_round:
            self.sitting_game = title
        _add(self.sitting if is_round else self.wins.setdefault(title, {}), gains)

    def names(self) -> list[str]:
        return list(chain(*self.wins.values(), self.sitting))

    def rename(self, was: str, name: str) -> None:
        for totals in (*self.wins.values(), self.sitting):
            for known in [k for k in totals if k != name and name_key(k) == name_key(was)]:
                totals[name] = totals.pop(known)

    def end_sitting(self, leavers: Container[str] = ()) -> None:
        if self.sitting_game:
            _add(self.wins.setdefault(self.sitting_game, {}), self.leaders(leavers))
        self.sitting_game, self.sitting = "", {}

    def leaders(self, leavers: Container[str]) -> dict[str, int]:
        """Equals share the win, and someone who has left has none. Nor has anyone with no gain."""
        gains = {name: gain for name, gain in self.sitting.items() if name not in leavers}
        best = max(gains.values(), default=0)
        return {name: 1 for name, gain in gains.items() if gain == best > 0}

    def view(self, here: Iterable[str], leavers: Container[str] = ()) -> StandingsView:
        """A sitting that is going on counts for whoever leads it now."""
        wins, note = self.wins, ""
        if game := self.sitting_game:
            wins = {**wins, game: dict(wins.get(game, {}))}
            _add(wins[game], self.leaders(leavers))
            note = f"This sitting of {game} counts for whoever leads it."
        rows = []
        for name in dict.fromkeys(chain(*wins.values(), here)):
            won = [names.get(name, 0) for names in wins.values()]
            rows.append(Standing(name, sum(won), won))
        rows.sort(key=attrgetter("total"), reverse=True)
        return StandingsView(list(wins), rows[:MOST_NAMES], note)


def _add(totals: dict[str, int], more: Mapping[str, int]) -> None:
    for name, number in more.items():
        totals[name] = totals.get(name, 0) + number
    while len(totals) > MOST_NAMES:
        del totals[min(totals, key=totals.__getitem__)]
