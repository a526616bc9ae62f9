"""A server's room, a line at a time. A line that starts with a slash is never a move."""

import asyncio
import re

from cardgames.engine.errors import BadValue, quoted
from cardgames.net.client import RemoteClient
from cardgames.net.room_client import LOCKED, RoomListener, clean_chat
from cardgames.net.room_messages import (
    Chat,
    Fill,
    Lock,
    Next,
    Person,
    Remove,
    Rename,
    RoomRequest,
    RoomView,
    Say,
    Sit,
    Stand,
    StandingsView,
    Start,
)
from cardgames.plain.console import Console
from cardgames.table.entry import Games, Offer
from cardgames.table.names import clean_name
from cardgames.text.grammar import count

_FOR_ALL = (
    "/say WORDS chats, and /mute turns chat off or on.",
    "/who lists the people here, and /standings the games that they have won.",
    "/sit takes a free seat or a place in line, and /watch gives it up.",
    "/name NAME changes your name.",
)
_FOR_THE_HOST = (
    "/start deals now, /fill puts the computer in the empty seats, and /remove NAME sends "
    "someone away.",
    "/next GAME picks the next game. Options follow it, as in /next snap seats=3 first-to=5.",
    "/now GAME does the same, but stops a game under way, which is then scored for nobody.",
    "/lock keeps newcomers out, and /unlock lets them in again.",
)
_REQUESTS: dict[str, RoomRequest] = {
    "sit": Sit(),
    "watch": Stand(),
    "start": Start(),
    "fill": Fill(),
    "lock": Lock(True),
    "unlock": Lock(False),
}
_LONGEST_REQUEST = 200  # A longer one could pass the server's limit on a message.
_OPTION = re.compile(r"-*([^\s=]+)(?:\s*=\s*|\s+(?!--))?(\S*)")


class PlainRoom(RoomListener):
    """`has_moved` is set when the table must be opened again."""

    def __init__(self, console: Console, client: RemoteClient, games: Games) -> None:
        self._console, self._client = console, client
        self._games = games
        self._last: RoomView | None = None
        self._is_known = asyncio.Event()
        self.has_moved = asyncio.Event()
        client.room_listener = self

    # What the room says.

    def room_changed(self, room: RoomView) -> None:
        before, self._last = self._last, room
        self._is_known.set()
        if before is None:
            self._console.say("Type /help for chat, the standings and who is here.")
        if room.host and room.host != (before.host if before else ""):
            mine = "You are the host: /next picks the next game."
            self._console.say(mine if self._client.is_host else f"The host is {room.host}.")
        if room.next and not (before and before.next == room.next):
            self._console.say(f"{room.next} is next, when this ends.")
        if room.locked != bool(before and before.locked):
            self._console.say(LOCKED if room.locked else "The room is unlocked.")
        if self._is_in_line(room) and not (before and self._is_in_line(before)):
            self._console.say("You are in line for a seat.")

    def _is_in_line(self, room: RoomView) -> bool:
        return (me := room.person(self._client.name)) is not None and me.in_line

    def chatted(self, chat: Chat) -> None:
        who = "You say" if chat.name == self._client.name else f"{chat.name} says"
        self._console.say(f"{who}: {chat.text}")

    def noted(self, note: str) -> None:
        self._console.say(note)

    def renamed(self, name: str) -> None:
        self._console.say(f"You are now {name}.")

    def moved(self) -> None:
        self.has_moved.set()

    def whereabouts(self) -> str:
        seats = self._client.seats
        place = f"You have seat {seats[0]}" if seats else "You are watching"
        return f"The game is {self._client.title}. {place}."

    # What the player types.

    async def act(self, typed: str) -> None:
        """Raises `CardGamesError` for a line that cannot be carried out."""
        await self._is_known.wait()
        room = self._last
        assert room
        word, rest = [*typed.removeprefix("/").split(maxsplit=1), "", ""][:2]
        if not (self._ask(word.lower(), rest, room) or self._answer(word.lower(), room)):
            raise BadValue(f"{quoted('/' + word)} is not a command. Type /help for them.")

    def _ask(self, word: str, rest: str, room: RoomView) -> bool:
        phrases = {str(number): phrase for number, phrase in enumerate(room.phrases, 1)}
        if word == "say" or word in phrases:
            self._client.ask(Say(clean_chat(phrases.get(word, rest))))
        elif word in _REQUESTS:
            self._client.ask(_REQUESTS[word])
        elif word == "remove":
            self._client.ask(Remove(rest[:_LONGEST_REQUEST]))
        elif word in ("next", "now"):
            self._client.ask(read_next(rest[:_LONGEST_REQUEST], self._games, now=word == "now"))
        elif word == "name":
            self._client.ask(_rename(rest))
        else:
            return False
        return True

    def _answer(self, word: str, room: RoomView) -> bool:
        if word == "who":
            self._console.say(*_who(room))
        elif word == "standings":
            self._console.say(*_standings(room.standings))
        elif word == "mute":
            self._client.muted = not self._client.muted
            self._console.say("Chat is muted." if self._client.muted else "Chat is on.")
        elif word in ("help", "?", ""):
            phrases = "  ".join(f"/{n} {phrase}" for n, phrase in enumerate(room.phrases, 1))
            self._console.say(*_FOR_ALL, phrases, *(_FOR_THE_HOST if self._client.is_host else ()))
        else:
            return False
        return True


def _rename(typed: str) -> Rename:
    if not typed:
        raise BadValue("Give /name your new name, as in /name Ana.")
    return Rename(clean_name(typed))


def _who(room: RoomView) -> list[str]:
    lines = [f"{person.name}: {', '.join(_notes(person, room))}." for person in room.people]
    more = f"{count(room.unnamed, 'more watcher')}." if room.unnamed else ""
    return [*lines, more, f"{count(room.free, 'seat')} free.", LOCKED if room.locked else ""]


def _notes(person: Person, room: RoomView) -> list[str]:
    place = f"seat {person.seat}" if person.seat else "in line" if person.in_line else "watching"
    notes = {"host": person.name == room.host, "ready": person.ready, "away": person.away}
    return [place, *(note for note, holds in notes.items() if holds)]


def _standings(standings: StandingsView) -> list[str]:
    if not standings.games:
        return ["No game has been won yet."]
    lines = []
    for row in standings.rows:
        won = [f"{n} at {game}" for game, n in zip(standings.games, row.wins, strict=True) if n]
        lines.append(f"{row.name}: {count(row.total, 'win')}{': ' if won else ''}{', '.join(won)}.")
    return [*lines, standings.note]


def read_next(typed: str, games: Games, now: bool = False) -> Next:
    """A game that is unknown here is left to the server, which may be newer."""
    offers = [offer for offer in games.offers if offer.table.serve is not None]
    if not typed:
        names = ", ".join(dict.fromkeys(offer.table.name for offer in offers))
        raise BadValue(f"Give {'/now' if now else '/next'} one of these games: {names}.")
    typed = typed.lower()
    for offer in offers:
        if title := _title(offer).match(typed):
            return Next(offer.table.name, {**offer.given, **_options(typed[title.end() :])}, now)
    table, options = [*typed.split(maxsplit=1), ""][:2]
    return Next(table, _options(options), now)


def _title(offer: Offer) -> re.Pattern[str]:
    words = map(re.escape, re.split(r"[ -]", offer.title.lower()))
    return re.compile(r"[\s-]+".join(words) + r"(?!\S)")


def _options(typed: str) -> dict[str, str | int | bool]:
    return {name.replace("-", "_"): value or True for name, value in _OPTION.findall(typed)}
