"""Checks on what a server sends, so that a broken or hostile one cannot harm the screen."""

import msgspec

from cardgames.net.protocol import Cause, NetError
from cardgames.net.room_messages import LONGEST_CHAT, Chat, RoomView
from cardgames.table.contract import AnyGame
from cardgames.table.messages import TableUpdate
from cardgames.table.names import LONGEST_NAME, as_typed, sanitize

NONSENSE = "The server sent something that makes no sense. It may need updating."
_LONGEST_TITLE = 40


def validate_room(room: RoomView) -> RoomView:
    """With all of its text cleaned."""
    standings = room.standings
    if any(len(row.wins) != len(standings.games) for row in standings.rows):
        raise NetError(NONSENSE, Cause.MALFORMED)
    for person in room.people:
        person.name = sanitize(person.name, LONGEST_NAME)
    for row in standings.rows:
        row.name = sanitize(row.name, LONGEST_NAME)
    room.host, room.stands_in_for, *room.absent = (
        sanitize(name, LONGEST_NAME) for name in (room.host, room.stands_in_for, *room.absent)
    )
    room.title, room.next = (
        sanitize(room.title, _LONGEST_TITLE),
        sanitize(room.next, _LONGEST_TITLE),
    )
    room.phrases = [sanitize(phrase, _LONGEST_TITLE) for phrase in room.phrases]
    standings.games = [sanitize(title, _LONGEST_TITLE) for title in standings.games]
    standings.note = sanitize(standings.note)
    return room


def validate_chat(chat: Chat) -> Chat:
    return Chat(sanitize(chat.name, LONGEST_NAME), as_typed(chat.text, LONGEST_CHAT))


def validate(game: AnyGame, data: msgspec.Raw) -> TableUpdate:
    """Read an update, with its names cleaned. Refuse one whose parts do not fit together."""
    try:
        update: TableUpdate = game.formats.update.read(data)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        raise NetError(NONSENSE, Cause.MALFORMED) from None
    if len(update.view.players) > game.most_seats or not game.is_sound(update):
        raise NetError(NONSENSE, Cause.MALFORMED)
    for named in (*update.view.players, *update.view.departed, update.notice):
        if named:
            named.name = sanitize(named.name, LONGEST_NAME)
    if update.notice:
        update.notice.was = sanitize(update.notice.was, LONGEST_NAME)
    return update
