"""People coming into a room and going out of it, and the names that they have there."""

import secrets

from cardgames.engine.errors import IllegalMove
from cardgames.net.guest import Guest, framed
from cardgames.net.members import Member
from cardgames.net.protocol import Cause, NetError
from cardgames.net.room import Room
from cardgames.net.room_messages import Renamed
from cardgames.table.names import LONGEST_NAME, name_key, unique_name
from cardgames.text.grammar import count

REMOVED = "The host has removed you from the table."
_LEFT = " (left)"


def admit_newcomer(room: Room, guest: Guest, name: str, watch: bool) -> None:
    """A watcher who does not follow the room has no name in it."""
    if room.is_locked:
        raise NetError("The host has locked the room. Ask them to unlock it.", Cause.FULL)
    if not watch:
        namesake = room.members.called(name)
        if not (seat := room.seat_for(namesake if namesake and namesake.is_gone else None)):
            raise _no_seat(room)
        room.sit(_enrol(room, guest, name), seat)
        return
    if guest.follows:
        room.welcome(guest, _enrol(room, guest, name).name, None)
    else:
        room.attach(guest)
        room.welcome(guest, "", None)
    room.note_change()


def take_back(room: Room, guest: Guest, member: Member, token: str, watch: bool = False) -> None:
    """They get their own seat, or else a free one or a place in line, unless they only `watch`."""
    if member.own.removed:
        raise NetError(REMOVED, Cause.CLOSED)
    if not (member.seat or guest.follows or room.seat_for(member)):
        raise _no_seat(room)
    if old := member.guest:
        room.detach(old)
        old.send_away(Cause.REPLACED, "Your seat was taken up again from another window.")
    room.attach(guest, member, token)
    lost_name = member.own.lost_name
    if lost_name:
        member.name, member.own.lost_name = unique_name(member.name, _taken_names(room)), False
    note = _what_was_missed(member)
    if seat := member.seat:
        room.welcome(guest, member.name, seat, note, is_back=True)
        room.table.come_back(seat)
        if lost_name:
            room.table.rename(seat, member.name)
    else:
        _find_a_place(room, guest, member, watch, note)
    room.note_change()


def part(room: Room, guest: Guest, for_good: bool) -> None:
    if guest not in room.guests:
        return
    member = room.members.of(guest)
    room.detach(guest)
    if member and for_good:
        room.members.leave_line(member)
        room.let_go(member)
    elif member and member.seat:
        room.table.drop(member.seat)
    else:
        room.note_change()


def remove(room: Room, member: Member) -> None:
    """Their token is refused from now on, even if their seat is kept to the end of a round."""
    member.own.removed = True
    if guest := member.guest:
        room.detach(guest)
        guest.send_away(Cause.CLOSED, REMOVED)
    room.members.leave_line(member)
    room.let_go(member)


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
    else:
        room.note_change()


def _no_seat(room: Room) -> NetError:
    staying = [player for player in room.table.people if not room.table.has_left(player.seat)]
    if len(staying) < room.table.seats:
        return NetError(
            "A game is under way. Watch it, and join the line for the next.", Cause.FULL
        )
    return NetError("The table is full. Watch it, or try later.", Cause.FULL)


def _enrol(room: Room, guest: Guest, name: str) -> Member:
    token = f"{room.code}.{secrets.token_urlsafe(24)}"
    namesake = room.members.called(name)
    if namesake and namesake.is_gone:
        _give_up_name(room, namesake)
    member = room.members.add(_name_for_newcomer(room, name), token)
    if namesake and namesake.own.lost_name:
        member.own.seat_in_game = namesake.own.seat_in_game
    room.attach(guest, member, token)
    return member


def _name_for_newcomer(room: Room, name: str) -> str:
    """They take up a standing only by giving its very name, and never a computer's."""
    key, seated = name_key(name), [player.name for player in room.table.players.values()]
    is_free = unique_name(name, [*seated, *room.members.names()]) == name
    if is_free and not key.startswith("computer"):
        return name
    return unique_name(name, _taken_names(room))


def _give_up_name(room: Room, member: Member) -> None:
    member.own.lost_name = True
    if member.seat:  # Their hand is still being played out.
        label = member.name[: LONGEST_NAME - len(_LEFT)] + _LEFT
        room.table.rename(member.seat, unique_name(label, _taken_names(room)))


def _taken_names(room: Room) -> list[str]:
    seated = [player.name for player in room.table.players.values()]
    return [*seated, *room.members.names(), *room.standings.names()]


def _find_a_place(room: Room, guest: Guest, member: Member, watch: bool, note: str) -> None:
    lost_seat, member.own.lost_seat = member.own.lost_seat, False
    wants_seat = not watch and (lost_seat or member is not room.members.host)
    if lost_seat:
        note = f"You were away for over two minutes, so your seat was freed. {note}".strip()
    if wants_seat and (seat := room.seat_for(member)):
        room.sit(member, seat, note)
        return
    if wants_seat and member not in room.members.line:
        room.members.line.insert(0 if lost_seat else len(room.members.line), member)
        place = "first in line" if lost_seat else "in line"
        note = f"{note} You are {place} for a seat.".strip()
    room.welcome(guest, member.name, None, note)


def _what_was_missed(member: Member) -> str:
    rounds = [f"You missed {count(member.rounds_missed, 'round')}."] if member.rounds_missed else []
    missed, member.missed, member.rounds_missed = member.missed, [], 0
    return " ".join([*rounds, *missed])
