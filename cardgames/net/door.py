"""People coming into a room and going out of it, and the names that they have there."""

import secrets

from cardgames.engine.errors import IllegalMove
from cardgames.net.guest import Guest, framed
from cardgames.net.members import Member
from cardgames.net.protocol import Cause, NetError
from cardgames.net.room import Room
from cardgames.net.room_messages import Renamed
from cardgames.table.names import name_key, unique_name

REMOVED = "The host has removed you from the table."


def admit_newcomer(room: Room, guest: Guest, name: str, most_watchers: int) -> None:
    """In mid-game, someone who could have a computer's seat at the next deal joins the line."""
    table, watch = room.table, guest.hello.watch
    if room.is_locked:
        raise NetError("The host has locked the room. Ask them to unlock it.", Cause.FULL, True)
    if not watch and not room.seat_for(None) and not (table.passes_hands_on and table.computers):
        raise _no_seat(room)
    if (watch or not room.seat_for(None)) and room.watchers >= most_watchers:
        raise NetError(f"The table has its {room.watchers} watchers. Try later.", Cause.FULL)
    token = f"{room.code}.{secrets.token_urlsafe(24)}"
    member = room.members.enrol(unique_name(name, _taken_names(room)), token)
    room.attach(guest, member, token)
    if watch:
        room.welcome(member)
    else:
        room.find_a_place(member)
    room.note_change()


def take_back(room: Room, guest: Guest, member: Member, token: str) -> None:
    """They get their own seat, or else a free one or a place in line. A watcher watches on."""
    if member.own.removed:
        raise NetError(REMOVED, Cause.CLOSED)
    if old := member.guest:
        room.detach(old)
        old.send_away(Cause.REPLACED, "Your seat was taken up again from another window.")
    asks = not guest.hello.watch and (member.has_left or member in room.members.line)
    wants_seat = asks or member.own.lost_seat
    room.attach(guest, member, token)
    if seat := room.seat_of(member):
        room.return_to_seat(member, seat)
    elif wants_seat and member.is_present:
        room.find_a_place(member)
    else:
        room.welcome(member)
    room.note_change()


def part(room: Room, guest: Guest, for_good: bool) -> None:
    if member := room.guests.get(guest):
        room.detach(guest)
        if for_good:
            _let_go(room, member)
        else:
            room.note_away(member)


def remove(room: Room, member: Member) -> None:
    """Their token is refused from now on, even if their seat is kept to the end of a round."""
    member.own.removed = True
    if guest := member.guest:
        room.detach(guest)
        guest.send_away(Cause.CLOSED, REMOVED)
    _let_go(room, member)


def _let_go(room: Room, member: Member) -> None:
    room.members.note_presence(member, False)
    room.members.leave_line(member)
    member.has_left, member.own.lost_seat = True, False
    if seat := room.seat_of(member):
        (room.table.expel if member.own.removed else room.table.leave)(seat)
    room.note_change()


def rename(room: Room, member: Member, wanted: str) -> None:
    """Their standing goes with them. They cannot take anyone else's, even of someone who left."""
    if wanted == member.name:
        raise IllegalMove("That is your name already.")
    others = [name for name in _taken_names(room) if name_key(name) != name_key(member.name)]
    was, member.name = member.name, unique_name(wanted, others)
    room.standings.rename(was, member.name)
    if guest := member.guest:
        answer = framed(Renamed(member.name))
        room.table.saver.save_then(lambda: guest.send(answer))
    if member.seat:
        room.table.rename(member.seat, member.name)
    room.note_change()


def _no_seat(room: Room) -> NetError:
    staying = [player for player in room.table.people if not room.table.has_left(player.seat)]
    if len(staying) < room.table.seats:
        return NetError(
            "A game is under way. Watch it, and join the line for the next.", Cause.FULL
        )
    return NetError("The table is full. Watch it, and join the line for a seat.", Cause.FULL)


def _taken_names(room: Room) -> list[str]:
    seated = [player.name for player in room.table.seated]
    return [*seated, *room.members.names(), *room.standings.names()]
