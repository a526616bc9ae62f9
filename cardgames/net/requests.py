"""What a room does with each thing that is asked of it. A refusal is a `CardGamesError`."""

from cardgames.engine.errors import BadValue, IllegalMove, quoted
from cardgames.net import door
from cardgames.net.guest import Guest, framed
from cardgames.net.members import Member
from cardgames.net.protocol import Ping, Play, Pong
from cardgames.net.room import Room
from cardgames.net.room_client import ONLY_THE_HOST, clean_chat
from cardgames.net.room_messages import (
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
from cardgames.table.messages import Request
from cardgames.table.names import clean_name, name_key, sanitize


def answer(room: Room, guest: Guest, asked: Play | Ping | RoomRequest) -> None:
    if guest not in room.guests:  # Its goodbye is on the way.
        return
    if isinstance(asked, Play):
        _play(room, guest, asked)
    elif isinstance(asked, Ping):
        guest.send(framed(Pong()))
    elif guest.follows and (member := room.members.of(guest)):
        _answer_member(room, member, asked)
    else:
        raise IllegalMove("That is only for a client whose hello asks for the room.")


def _play(room: Room, guest: Guest, play: Play) -> None:
    if guest.seat is None:
        raise IllegalMove(WATCHING)
    room.play(guest.seat, Request(play.move, play.state, play.amount, play.card, play.ms))


def _answer_member(room: Room, member: Member, asked: RoomRequest) -> None:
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
        case _ if member is room.members.host:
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
        case Lock():
            room.is_locked = asked.locked
            room.note_change()


def _remove(room: Room, name: str) -> None:
    key, table = name_key(name), room.table
    member = room.members.called(name)
    computer = next((s for s in table.computers if name_key(table.players[s].name) == key), None)
    if member and member is room.members.host:
        raise IllegalMove("The host cannot be removed.")
    if member and not member.own.removed:
        door.remove(room, member)
    elif computer and table.in_play:
        raise IllegalMove("A computer stays until these cards are played out.")
    elif computer:
        table.leave(computer)
    else:
        raise BadValue(f"Nobody here is called {quoted(name)}.")
