"""A front end's place in a room, beside its place at the room's table."""

from abc import ABC, abstractmethod
from collections import deque
from typing import cast

from cardgames.engine.errors import BadValue
from cardgames.net.protocol import LONGEST_CHAT, Back, Chat, Person, Phase, RoomRequest, RoomView
from cardgames.table.entry import Offer, TableKind
from cardgames.table.grammar import Subject
from cardgames.table.names import as_typed, is_visible, name_key, without_joiners
from cardgames.table.options import SEATS, Option, Value, singly

ONLY_THE_HOST = "Only the host can do that."
LOCKED = "The room is locked: nobody new can join."
COULD_RETURN = "Someone who is removed can join again as a newcomer."
CHAT_TOO_LONG = f"A line of chat may have at most {LONGEST_CHAT} characters."
_CHAT_KEPT = 100


def clean_chat(typed: str) -> str:
    text = as_typed(typed)
    if len(without_joiners(text)) > LONGEST_CHAT:
        raise BadValue(CHAT_TOO_LONG)
    if not is_visible(text):
        raise BadValue("There is nothing to say in that line.")
    return text


def seats_at(table: TableKind) -> Option[int]:
    return next(option for option in singly(table.serve or ()) if option.name == SEATS)


def seat_span(table: TableKind) -> str:
    """As in "2 to 6"."""
    sizes = [*filter(None, seats_at(table).offered)]
    return f"{min(sizes)} to {max(sizes)}" if len(sizes) > 1 else str(sizes[0])


def is_on_table(offer: Offer, room: RoomView) -> bool:
    """A variant's parent is on the table whenever the variant is."""
    return offer.table.name == room.table and offer.given.items() <= room.options.items()


def options_for(offer: Offer, room: RoomView) -> dict[str, Value]:
    """What a host starts from: this table's own options, less any that make it another variant."""
    own = room.options if offer.table.name == room.table else {}
    named = {name for o in offer.table.offers if is_on_table(o, room) for name in o.given}
    kept = {name: own[name] for name in own if name not in named}
    return kept | cast(dict[str, Value], dict(offer.given))


class RoomListener:
    """Whoever is in a room: a screen, the line-by-line mode, or a log."""

    def room_changed(self, room: RoomView) -> None: ...

    def chatted(self, chat: Chat) -> None: ...

    def noted(self, note: str) -> None:
        """What this person missed while away, why the game has changed, or who now hosts."""

    def left_alone(self) -> None:
        """The other players have gone, and computers could take their seats."""

    def renamed(self, name: str) -> None: ...

    def moved(self) -> None:
        """The game or the seat has changed. The client says no more until it is opened again."""


class RoomClient(ABC):
    """It outlasts each game's screen, and so keeps the `chat` and whether that is `muted`.

    `room` is None until the server has told of it.
    """

    name = ""
    seats: tuple[int, ...] = ()

    def __init__(self) -> None:
        self.room: RoomView | None = None
        self.chat: deque[Chat] = deque(maxlen=_CHAT_KEPT)
        self.muted = False
        self.room_listener = RoomListener()
        self._had_company = False

    @property
    def is_host(self) -> bool:
        return self.room is not None and self.room.host == self.name

    @property
    def me(self) -> Person | None:
        """None for the dealer."""
        return self.room.person(self.name) if self.room else None

    @property
    def is_dealt_in(self) -> bool:
        return bool(self.room and self.room.phase == Phase.PLAYING and self.seats)

    @property
    def is_alone(self) -> bool:
        """Whether this is the only person to play, and could add computers now."""
        if not (self.is_host and (room := self.room) and room.phase != Phase.PLAYING):
            return False
        return room.players == [self.name] and sum(bool(p.seat) for p in room.people) < room.seats

    @property
    def away_news(self) -> str:
        """A seat that was given up in mid-round shows as away too, but is no longer ours."""
        if not (self.me and self.me.away) or (self.me.seat and not self.seats):
            return ""
        return "You are away, so your turns are played for you." if self.seats else "You are away."

    @property
    def host_news(self) -> str:
        if not (self.room and self.room.host):
            return "Nobody is the host now."
        who = Subject(self.room.host, self.is_host)
        if absent := self.room.stands_in_for:
            return f"{who.does('stand')} in as host while {absent} is away."
        return f"{who.does('are', 'is')} the host."

    @property
    def place_in_line(self) -> str:
        if not self.room or self.name not in (line := self.line):
            return ""
        if line.index(self.name) < sum(person.computer for person in self.room.people):
            return "You play from the next deal"
        return f"You are number {line.index(self.name) + 1} in line"

    @property
    def line(self) -> list[str]:
        return [person.name for person in self.room.people if person.in_line] if self.room else []

    def could_return(self, removed: str) -> bool:
        """Whether removing that name calls for the lock."""
        if not (self.is_host and (room := self.room)) or room.locked:
            return False
        guests = [p.name for p in room.people if not p.computer and p.name != room.host]
        names = {*guests, *room.absent} - {room.stands_in_for}
        return name_key(removed) in map(name_key, names)

    def come_back(self) -> None:
        """For any key or line, since most of them send nothing that would show us to be here."""
        if self.away_news:
            self.ask(Back())

    @abstractmethod
    def ask(self, request: RoomRequest) -> None:
        """A refusal goes to the table's listener."""

    async def stop_listening(self) -> None:  # noqa: B027
        """Pass nothing more on from the server, but stay in the room until closed."""

    def room_changed(self, room: RoomView) -> None:
        before, self.room = self.room, room
        self.room_listener.room_changed(room)
        if before and (before.host, before.stands_in_for) != (room.host, room.stands_in_for):
            self.room_listener.noted(self.host_news)
        if self._had_company and self.is_alone:
            self._had_company = False
            self.room_listener.left_alone()
        self._had_company |= len(room.players) > 1

    def chatted(self, chat: Chat) -> None:
        if not self.muted or chat.name == self.name:
            self.chat.append(chat)
            self.room_listener.chatted(chat)
