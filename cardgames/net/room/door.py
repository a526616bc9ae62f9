"""What people ask of a room: to come in, to go, and all in between. A refusal is an error."""

import secrets
from functools import partial

from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.net import protocol
from cardgames.net.connection import Guest, framed
from cardgames.net.room.people import Member
from cardgames.net.room.room import Room
from cardgames.net.room_client import ONLY_THE_HOST, clean_chat
from cardgames.table.client import WATCHING
from cardgames.table.messages import Command, Request
from cardgames.table.names import clean_name, name_key, sanitize, unique_name

_REMOVED = "The host has removed you from the table."
_FULL = "The table is full. Watch it, and join the line for a seat."
_UNDER_WAY = "A game is under way. Watch it, and join the line for the next."


def admit_newcomer(room: Room, guest: Guest, name: str, most_watchers: int) -> None:
    """In mid-game, someone who could have a computer's seat at the next deal joins the line."""
    table, watch, seat = room.table, guest.hello.watch, room.seating.seat_for(None)
    if room.is_locked:
        raise protocol.NetError(
            "The host has locked the room. Ask them to unlock it.", protocol.Cause.FULL, True
        )
    if not (watch or seat or (table.passes_hands_on and table.computers)):
        is_full = sum(not table.has_left(player.seat) for player in table.people) >= table.seats
        raise protocol.NetError(_FULL if is_full else _UNDER_WAY, protocol.Cause.FULL)
    if (watch or not seat) and room.watchers >= most_watchers:
        raise protocol.NetError(
            f"The table has its {room.watchers} watchers. Try later.", protocol.Cause.FULL
        )
    token = f"{room.code}.{secrets.token_urlsafe(24)}"
    member = room.members.enrol(unique_name(name, _taken_names(room)), token)
    _attach(room, guest, member, token)
    if watch:
        room.seating.welcome(member)
    else:
        room.seating.find_a_place(member)
    room.note_change()


def take_back(room: Room, guest: Guest, member: Member, token: str) -> None:
    """They get their own seat, or else a free one or a place in line. A watcher watches on."""
    if member.own.removed:
        raise protocol.NetError(_REMOVED, protocol.Cause.CLOSED)
    if old := member.guest:
        room.detach(old)
        old.send_away(protocol.Cause.REPLACED, "Your seat was taken up again from another window.")
    wants_to_play = not guest.hello.watch and (member.has_left or member in room.members.line)
    wants_seat = wants_to_play or member.own.lost_seat
    _attach(room, guest, member, token)
    if seat := room.seating.seat_of(member):
        room.seating.return_to_seat(member, seat)
    elif wants_seat and member.is_present:
        room.seating.find_a_place(member)
    else:
        room.seating.welcome(member)
    room.note_change()


def part(room: Room, guest: Guest, for_good: bool) -> None:
    if member := room.guests.get(guest):
        room.detach(guest)
        if for_good:
            _let_go(room, member)
        else:
            _note_away(room, member)


def _attach(room: Room, guest: Guest, member: Member, token: str) -> None:
    room.guests[guest] = member
    member.guest, member.has_left, guest.token = guest, False, token
    room.note_presence(member, not guest.hello.away)


def _note_away(room: Room, member: Member) -> None:
    room.note_presence(member, False)
    if member.seat:
        room.table.drop(member.seat)
    room.note_change()


def _note_back(room: Room, member: Member) -> None:
    """For someone who is connected, and has acted."""
    room.note_presence(member, True)
    if seat := room.seating.seat_of(member):
        room.table.come_back(seat)
    elif member.own.lost_seat:
        room.seating.find_a_place(member)
    else:
        member.own.missed, member.own.rounds_missed = [], 0  # They were sent it all.
    room.note_change()


def _let_go(room: Room, member: Member) -> None:
    room.members.note_presence(member, False)
    room.members.leave_line(member)
    member.has_left, member.own.lost_seat = True, False
    if seat := room.seating.seat_of(member):
        (room.table.expel if member.own.removed else room.table.leave)(seat)
    room.note_change()


def _taken_names(room: Room) -> list[str]:
    seated = [player.name for player in room.table.seated]
    return [*seated, *room.members.names(), *room.standings.names()]


def answer(
    room: Room, guest: Guest, asked: protocol.Play | protocol.Ping | protocol.RoomRequest
) -> None:
    if (member := room.guests.get(guest)) is None:  # Its goodbye is on the way.
        return
    if not member.is_present and _shows_presence(asked):
        _note_back(room, member)
    if isinstance(asked, protocol.Play):
        _play(room, member, guest.seat, asked)
    elif isinstance(asked, protocol.Ping):
        guest.send(framed(protocol.Pong()))
    else:
        _answer_person(room, guest, member, asked)


def _answer_person(room: Room, guest: Guest, member: Member, asked: protocol.RoomRequest) -> None:
    match asked:
        case protocol.Away():
            _note_away(room, member)
        case protocol.Back():
            pass  # Like any request, it has shown them to be here.
        case protocol.Say():
            text = clean_chat(asked.text)
            member.talk(room.clock.now())
            room.say(protocol.Chat(member.name, text))
        case protocol.Sit():
            room.seating.join_line(member)
            room.note_change()
        case protocol.Stand():
            room.seating.stand(member)
            room.note_change()
        case protocol.Rename():
            _rename(room, guest, member, asked.name)
        case _ if member is room.acting_host:
            answer_host(room, asked)
        case _:
            raise IllegalMove(ONLY_THE_HOST)


def _shows_presence(asked: protocol.Play | protocol.Ping | protocol.RoomRequest) -> bool:
    """A client sends some things by itself, with nobody looking."""
    is_shown = isinstance(asked, protocol.Play) and asked.move == Command.SHOWN
    return not (is_shown or isinstance(asked, protocol.Ping | protocol.Away))


def _play(room: Room, member: Member, seat: int | None, play: protocol.Play) -> None:
    if seat is None:
        raise IllegalMove(WATCHING)
    if room.upcoming.is_near:
        raise IllegalMove(f"{room.upcoming.title} is about to start.")
    if member.recap:
        member.recap.moved(play.move)
    room.table.request(seat, Request(play.move, play.state, play.amount, play.card, play.ms))


def _rename(room: Room, guest: Guest, member: Member, typed: str) -> None:
    """Their standing goes with them. They cannot take anyone else's, even of someone who left."""
    if not sanitize(typed):
        raise BadValue("Type the name that you would like.")
    wanted = clean_name(typed)
    member.talk(room.clock.now())
    if wanted == member.name:
        raise IllegalMove("That is your name already.")
    others = [name for name in _taken_names(room) if name_key(name) != name_key(member.name)]
    was, member.name = member.name, unique_name(wanted, others)
    room.standings.rename(was, member.name)
    room.table.saver.save_then(partial(guest.send, framed(protocol.Renamed(member.name))))
    if member.seat:
        room.table.rename(member.seat, member.name)
    room.note_change()


def answer_host(room: Room, asked: protocol.HostRequest) -> None:
    match asked:
        case protocol.Start():
            room.table.start()
        case protocol.Fill():
            room.table.fill()
        case protocol.Remove():
            _remove(room, asked.name)
        case protocol.Next():
            room.expect_next(asked)
            room.upcoming.start(room.table)
            room.note_change()
        case protocol.Cancel():
            if not room.upcoming.title:
                raise IllegalMove("No game is waiting to be played next.")
            room.upcoming.cancel()
            room.note_change()
        case protocol.Lock():
            room.is_locked = asked.locked
            room.note_change()


def _remove(room: Room, name: str) -> None:
    key, table = name_key(name), room.table
    member = room.members.called(name)
    computer = next((s for s in table.computers if name_key(table.players[s].name) == key), None)
    if member and member in (room.members.host, room.acting_host):
        raise IllegalMove("The host cannot be removed.")
    if member and not member.own.removed:
        member.own.removed = True  # Their token is refused, even while a round keeps their seat.
        if guest := member.guest:
            room.detach(guest)
            guest.send_away(protocol.Cause.CLOSED, _REMOVED)
        _let_go(room, member)
    elif computer and table.in_play:
        raise IllegalMove("A computer stays until these cards are played out.")
    elif computer:
        table.leave(computer)
    else:
        raise BadValue(f"Nobody here is called {quoted(name)}.")
