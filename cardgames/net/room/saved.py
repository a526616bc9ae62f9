"""A room, as a row of `server.sqlite3` has it. A field that is added needs a default."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct, field

from cardgames.engine.errors import CardGamesError
from cardgames.net.protocol import Next
from cardgames.net.room.people import HOLD_SECONDS, Belongings, Member, Standings
from cardgames.net.room.room import Room
from cardgames.storage.journal import whole_table
from cardgames.table.clock import Clock
from cardgames.table.deals import SecretDeals
from cardgames.table.entry import Games
from cardgames.table.messages import Count, Player, decoder
from cardgames.table.names import unique_name
from cardgames.table.publisher import Observer
from cardgames.table.table import AnyTable

_decode_fields = decoder(dict[str, msgspec.Raw]).decode


class SavedPerson(Struct, omit_defaults=True):
    """Release 1.2.0 also called someone `gone` who had only been away for long."""

    name: str
    token: str
    own: Belongings
    gone: bool = False
    seconds_away: float = 0
    notes: list[str] = []
    """What their seat has yet to tell them."""


class Unseated(Struct):
    name: str
    token: str
    in_line: bool


class SavedRoom(Struct):
    """Tokens are hashed, and `host` is one. A row also has the table, under its game's name."""

    first: bool
    tokens: dict[int, str] = field(default_factory=dict)
    state: Count = 0
    host: str = ""
    unseated: list[Unseated] = []
    standings: Standings = field(default_factory=Standings)
    next: Next | None = None
    people: list[SavedPerson] = []
    departed: dict[int, str] = {}
    """By seat, who played the cards on show and has since left."""
    locked: bool = False
    emptied_at: float | None = None
    """In seconds since 1970."""
    given_up: list[int] = []
    """The seats that are kept only until the round ends."""


def save_room(room: Room, first: bool) -> SavedRoom:
    table, members = room.table, room.members
    empty_for = None if room.emptied_at is None else room.clock.now() - room.emptied_at
    return SavedRoom(
        first,
        {member.seat: member.token for member in members if member.seat},
        table.state,
        members.host.token if members.host else "",
        [Unseated(member.name, member.token, in_line=True) for member in members.line],
        room.standings,
        room.upcoming.asked,
        [
            SavedPerson(m.name, m.token, m.own, m.has_left, members.seconds_away(m), _notes(m))
            for m in members
        ],
        {player.seat: player.name for player in table.departed},
        room.is_locked,
        None if empty_for is None else time.time() - empty_for,
        [seat for seat in table.players if table.has_left(seat)],
    )


def _notes(member: Member) -> list[str]:
    return member.recap.notes if member.recap else []


def restore_room(room: Room, saved: SavedRoom, is_new_table: bool) -> None:
    """Everyone is away, and so nothing runs until someone is back."""
    table = room.table
    table.count_states_from(unused_state(saved))
    room.standings, room.is_locked = saved.standings, saved.locked
    _name_the_games(room)
    _restore_people(room, saved)
    if saved.emptied_at:
        room.emptied_at = room.clock.now() - max(0, time.time() - saved.emptied_at)
    if is_new_table and room.standings.sitting_game != room.title:
        room.end_sitting()
    if not is_new_table:
        table.departed = tuple(Player(*left, playing=True) for left in saved.departed.items())
        with suppress(CardGamesError):  # A later release may have chosen it.
            if saved.next:
                room.expect_next(saved.next)
    for seat in [player.seat for player in table.people]:
        owner = room.members.in_seat(seat)
        is_given_up = seat in saved.given_up or table.has_left(seat)
        if seat in table.players and (owner is None or owner.has_left or is_given_up):
            table.leave(seat)
    room.note_change()


def _name_the_games(room: Room) -> None:
    """Up to release 1.2.0, wins were kept by a game's command, and not by its title."""
    standings, games = room.standings, room.games
    wins, standings.wins = standings.wins, {}
    for game, names in wins.items():
        standings.add(games[game].title if game in games else game, names, is_round=False)
    if standings.sitting_game in games:
        title = games[standings.sitting_game].title
        standings.sitting_game = room.title if room.table.plays_rounds else title


def _restore_people(room: Room, saved: SavedRoom) -> None:
    """The first releases saved only those with a seat, a place in line or the hosting."""
    people = {person.token: person for person in saved.people}
    seats = {token: seat for seat, token in saved.tokens.items() if seat in room.table.players}
    for token, seat in seats.items():
        people.setdefault(token, SavedPerson(room.table.players[seat].name, token, Belongings()))
    for unseated in saved.unseated:
        people.setdefault(unseated.token, SavedPerson(unseated.name, unseated.token, Belongings()))
    in_line = [unseated.token for unseated in saved.unseated if unseated.in_line]
    members = {}
    for token, person in people.items():
        only_slept = person.gone and (person.own.lost_seat or token in in_line)
        member = members[token] = Member(person.name, token, person.own, seats.get(token))
        member.has_left = person.gone and not only_slept
        member.away_since = -(HOLD_SECONDS if only_slept else person.seconds_away)
        if member.seat:
            room.seating.keep_recap(member, member.seat)
        if member.recap:
            member.recap.notes = person.notes
        else:
            member.miss(*person.notes)
    _give_each_a_name(room, members.values())
    for member in members.values():
        room.members.add(member)
    room.members.line = [members[token] for token in in_line if not members[token].seat]
    room.members.host = members.get(saved.host)


def _give_each_a_name(room: Room, members: Collection[Member]) -> None:
    """In release 1.2.0 a newcomer could take a name and its wins, in any spelling."""
    for member in members:
        if not member.own.lost_name:
            room.standings.rename(member.name, member.name)
    for member in members:
        if member.own.lost_name:
            member.name = unique_name(member.name, [other.name for other in members])
            member.own.lost_name = False


def unused_state(old: SavedRoom | None) -> int:
    """The file may lack the last number, or be behind it after a failed write.

    The time in milliseconds runs ahead of any table's count, so it covers both.
    """
    return max(old.state + 1 if old else 0, time.time_ns() // 1_000_000)


class _Scorer(Observer):
    """A round that was over, but not yet shown to its end, is scored as its table is restored."""

    def __init__(self, table: AnyTable, standings: Standings) -> None:
        self._table, self._standings = table, standings

    def scored(self, gains: dict[str, int]) -> None:
        self._standings.add(self._table.game, gains, self._table.plays_rounds)


def table_in(
    body: str,
    parts: Callable[[str], Sequence[str]],
    standings: Standings,
    games: Games,
    clock: Clock,
) -> AnyTable | None:
    """None if what was saved makes no sense."""
    table = None
    try:
        ((name, data),) = [field for field in _decode_fields(body).items() if field[0] in games]
        game = games[name].game
        saved = game.read_saved(whole_table(game, bytes(data), parts))
        table = game.new_table(saved.setup, SecretDeals(), clock)
        table.observer = _Scorer(table, standings)
        table.restore(saved)
    except Exception:  # Damage can break a game in any way, and must not stop the others.
        if table:
            table.close()
        return None
    return table
