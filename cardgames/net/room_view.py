"""A room, as everyone in it may see it."""

from cardgames.net.members import Members
from cardgames.net.room_messages import PHRASES, Person, Phase, RoomView, StandingsView
from cardgames.table.table import Table

_MOST_LISTED = 200


def view_of(
    table: Table,
    members: Members,
    title: str,
    host: str,
    unnamed: int,
    upcoming: str,
    standings: StandingsView,
    browser: bool,
    locked: bool,
) -> RoomView:
    people, free = _people(table, members), len(table.free_seats())
    return RoomView(
        title,
        _phase(table),
        table.seats,
        free,
        host,
        people[:_MOST_LISTED],
        unnamed,
        upcoming,
        standings,
        list(PHRASES),
        browser,
        locked,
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
    people += [
        Person(m.name, away=not m.guest, in_line=True) for m in members.line if not m.is_gone
    ]
    watchers = [m for m in members if (m.guest or m is members.host) and not m.seat]
    return people + [Person(m.name, away=not m.guest) for m in watchers if m not in members.line]
