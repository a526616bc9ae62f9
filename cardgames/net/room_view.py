"""A room, as everyone in it may see it."""

from cardgames.net.members import Members
from cardgames.net.room_messages import PHRASES, Person, Phase, RoomView, StandingsView
from cardgames.table.table import Table


def view_of(
    table: Table,
    members: Members,
    title: str,
    host: str,
    unnamed: int,
    upcoming: str,
    standings: StandingsView,
    browser: bool,
) -> RoomView:
    people, free = _people(table, members), len(table.free_seats())
    return RoomView(
        title,
        _phase(table),
        table.seats,
        free,
        host,
        people,
        unnamed,
        upcoming,
        standings,
        list(PHRASES),
        browser,
    )


def _phase(table: Table) -> Phase:
    if table.in_play:
        return Phase.PLAYING
    return Phase.BETWEEN if any(player.playing for player in table.people) else Phase.LOBBY


def _people(table: Table, members: Members) -> list[Person]:
    people = []
    for seat, player in sorted(table.players.items()):
        computer = seat in table.computers
        ready = player.ready or (computer and not table.in_play)
        people.append(Person(player.name, seat, ready, not player.connected, computer))
    people += [Person(m.name, away=not m.guest, in_line=True) for m in members.line]
    watchers = (member for member in members if not member.seat and member not in members.line)
    return people + [Person(member.name, away=not member.guest) for member in watchers]
