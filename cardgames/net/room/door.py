"""What people ask of a room: to come in, to go, and all in between. A refusal is an error."""

import secrets

from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.net.connection import Guest, framed
from cardgames.net.protocol import (
    Away,
    Back,
    Cancel,
    Cause,
    Chat,
    Fill,
    HostRequest,
    Lock,
    NetError,
    Next,
    Ping,
    Play,
    Pong,
    Remove,
    Rename,
    Renamed,
    RoomRequest,
    Say,
    Sit,
    Stand,
    Start,
)
from cardgames.net.room.people import Member
from cardgames.net.room.room import Room
from cardgames.net.room_client import ONLY_THE_HOST, clean_chat
from cardgames.table.client import WATCHING
from cardgames.table.messages import Command, Request
from cardgames.table.names import clean_name, name_key, sanitize, unique_name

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


def answer(room: Room, guest: Guest, asked: Play | Ping | RoomRequest) -> None:
    if (member := room.guests.get(guest)) is None:  # Its goodbye is on the way.
        return
    if isinstance(asked, Ping):
        guest.send(framed(Pong()))
    elif isinstance(asked, Away):
        room.note_away(member)
    else:
        if not (member.is_present or (isinstance(asked, Play) and asked.move == Command.SHOWN)):
            room.note_back(member)
        if isinstance(asked, Play):
            _play(room, member, guest.seat, asked)
        elif not isinstance(asked, Back):
            _answer_member(room, member, asked)


def _play(room: Room, member: Member, seat: int | None, play: Play) -> None:
    if seat is None:
        raise IllegalMove(WATCHING)
    room.play(member, seat, Request(play.move, play.state, play.amount, play.card, play.ms))


def _answer_member(
    room: Room, member: Member, asked: Say | Sit | Stand | Rename | HostRequest
) -> None:
    match asked:
        case Say():
            text = clean_chat(asked.text)
            member.talk.spend(room.clock.now())
            room.say(Chat(member.name, text))
        case Sit():
            room.join_line(member)
        case Stand():
            room.stand(member)
        case Rename():
            if not sanitize(asked.name):
                raise BadValue("Type the name that you would like.")
            name = clean_name(asked.name)
            member.talk.spend(room.clock.now())
            rename(room, member, name)
        case _ if member is room.acting_host:
            answer_host(room, asked)
        case _:
            raise IllegalMove(ONLY_THE_HOST)


def answer_host(room: Room, asked: HostRequest) -> None:
    match asked:
        case Start():
            room.table.start()
        case Fill():
            room.table.fill()
        case Remove():
            _remove(room, asked.name)
        case Next():
            room.play_next(asked)
        case Cancel():
            if not room.upcoming.title:
                raise IllegalMove("No game is waiting to be played next.")
            room.upcoming.cancel()
            room.note_change()
        case Lock():
            room.is_locked = asked.locked
            room.note_change()


def _remove(room: Room, name: str) -> None:
    key, table = name_key(name), room.table
    member = room.members.called(name)
    computer = next((s for s in table.computers if name_key(table.players[s].name) == key), None)
    if member and member in (room.members.host, room.acting_host):
        raise IllegalMove("The host cannot be removed.")
    if member and not member.own.removed:
        remove(room, member)
    elif computer and table.in_play:
        raise IllegalMove("A computer stays until these cards are played out.")
    elif computer:
        table.leave(computer)
    else:
        raise BadValue(f"Nobody here is called {quoted(name)}.")
