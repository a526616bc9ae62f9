"""What a room does with each thing that is asked of it. A refusal is a `CardGamesError`."""

from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.net import door
from cardgames.net.guest import Guest, framed
from cardgames.net.members import Member
from cardgames.net.protocol import Ping, Play, Pong
from cardgames.net.room import Room
from cardgames.net.room_client import ONLY_THE_HOST, clean_chat
from cardgames.net.room_messages import (
    Away,
    Back,
    Cancel,
    Chat,
    Fill,
    HostRequest,
    Lock,
    Next,
    Remove,
    Rename,
    RoomRequest,
    Say,
    Sit,
    Stand,
    Start,
)
from cardgames.table.client import WATCHING
from cardgames.table.messages import Command, Request
from cardgames.table.names import clean_name, name_key, sanitize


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
            door.rename(room, member, name)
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
        door.remove(room, member)
    elif computer and table.in_play:
        raise IllegalMove("A computer stays until these cards are played out.")
    elif computer:
        table.leave(computer)
    else:
        raise BadValue(f"Nobody here is called {quoted(name)}.")
