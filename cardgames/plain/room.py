"""A server's room, a line at a time. A line that starts with a slash is never a move."""

import asyncio
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from cardgames.engine.errors import BadValue, quoted
from cardgames.net import protocol
from cardgames.net.client.remote import RemoteClient
from cardgames.net.room_client import (
    COULD_RETURN,
    LOCKED,
    RoomListener,
    clean_chat,
    options_for,
    seat_span,
    seats_at,
)
from cardgames.plain.console import Console, is_yes
from cardgames.table.entry import Games, Offer
from cardgames.table.grammar import count, listed
from cardgames.table.names import clean_name
from cardgames.table.options import SEATS, Value

_FOR_ALL = (
    "/say WORDS chats, and /mute turns chat off or on.",
    "/who lists the people here, and /standings the games that they have won.",
    "/sit takes a free seat or a place in line, and /watch gives it up.",
    "/name NAME changes your name, and /device gives a private link to move to another device.",
)
_FOR_THE_HOST = (
    "/start deals now, /fill puts the computer in the empty seats, and /remove NAME sends "
    "someone away.",
    "/next GAME picks the next game. Options follow it, as in /next snap seats=3 first-to=5.",
    "The same game keeps its rules, but for those that you give. /cancel forgets the next game.",
    "/now GAME is like /next, but stops a game under way, which is then scored for nobody.",
    "/lock keeps newcomers out, and /unlock lets them in again.",
)
_REQUESTS: dict[str, protocol.RoomRequest] = {
    "sit": protocol.Sit(),
    "cancel": protocol.Cancel(),
    "start": protocol.Start(),
    "fill": protocol.Fill(),
    "lock": protocol.Lock(True),
    "unlock": protocol.Lock(False),
}
_GIVE_UP = (
    "Give up your seat in mid-game? At Blackjack your hand stands, in a slap game you are out, "
    "and in the others a computer plays your cards. Type yes or no. Enter is yes."
)
_ENDED = {"lock": "The room is unlocked.", "next": "No game is next now."}
_PRIVATE = "Private: whoever has this link plays as you. Open or join it on your other device."
_LONGEST_REQUEST = 200  # A longer one could pass the server's limit on a message.
_OPTION = re.compile(r"-*([^\s=]+)(?:\s*=\s*|\s+(?!--))?(\S*)")


class PlainRoom(RoomListener):
    """`has_moved` is set when the table must be opened again."""

    def __init__(self, console: Console, client: RemoteClient, games: Games) -> None:
        self._console, self.client = console, client
        self._games = games
        self._said: dict[str, str] = {}
        self._is_known = asyncio.Event()
        self.has_moved = asyncio.Event()
        client.room_listener = self

    # What the room says.

    def room_changed(self, room: protocol.RoomView) -> None:
        if not self._is_known.is_set():
            self._is_known.set()
            self._console.say("Type /help for chat, the standings and who is here.")
            self._console.say(self.client.host_news if room.host else "")
        for topic, text in self._states(room).items():
            if text != self._said.get(topic, ""):
                self._console.say(text or _ENDED.get(topic, ""))
                self._said[topic] = text

    def _states(self, room: protocol.RoomView) -> dict[str, str]:
        """Each is said when it comes about."""
        client = self.client
        line, place, away = client.line, client.place_in_line, client.away_news
        return {
            "host": "/next picks the next game." if client.is_host else "",
            "next": room.next and f"{room.next} is next, when this ends.",
            "lock": LOCKED if room.locked else "",
            "line": f"In line: {listed(line)}." if line and client.is_host else "",
            "place": place and f"{place}.",
            "away": away and f"{away} Type anything to come back.",
        }

    def left_alone(self) -> None:
        self._console.say("Everyone else has left the table. /fill adds computers.")

    def chatted(self, chat: protocol.Chat) -> None:
        who = "You say" if chat.name == self.client.name else f"{chat.name} says"
        self._console.say(f"{who}: {chat.text}")

    def noted(self, note: str) -> None:
        self._console.say(note)

    def renamed(self, name: str) -> None:
        self._console.say(f"You are now {name}.")

    def moved(self) -> None:
        self._said.pop("next", "")  # If it has begun, it was not cancelled.
        self.has_moved.set()

    def whereabouts(self) -> str:
        seats = self.client.seats
        place = f"You have seat {seats[0]}" if seats else "You are watching"
        return f"The game is {self.client.title}. {place}."

    # What the player types.

    @contextmanager
    def away_while_stopped(self) -> Iterator[None]:
        """Ctrl+Z leaves the connection open, so the room has to be told."""
        if sys.platform == "win32":
            yield
            return
        loop = asyncio.get_running_loop()

        def stop() -> None:
            self.client.ask(protocol.Away())
            loop.remove_signal_handler(signal.SIGTSTP)
            signal.raise_signal(signal.SIGTSTP)
            loop.add_signal_handler(signal.SIGTSTP, stop)
            self.client.ask(protocol.Back())

        loop.add_signal_handler(signal.SIGTSTP, stop)
        try:
            yield
        finally:
            loop.remove_signal_handler(signal.SIGTSTP)

    async def act(self, typed: str) -> None:
        """Raises `CardGamesError` for a line that cannot be carried out."""
        await self._is_known.wait()
        room = self.client.room
        assert room
        word, rest = [*typed.removeprefix("/").split(maxsplit=1), "", ""][:2]
        if word.lower() == "watch":
            await self._stand()
        elif not (self._ask(word.lower(), rest, room) or self._answer(word.lower(), room)):
            raise BadValue(f"{quoted('/' + word)} is not a command. Type /help for them.")

    async def _stand(self) -> None:
        """A script has no answer ready for a question that it did not expect."""
        must_ask = self.client.is_dealt_in and self._console.is_live
        if not must_ask or await self._console.ask(_GIVE_UP, is_yes):
            self.client.ask(protocol.Stand())

    def _ask(self, word: str, rest: str, room: protocol.RoomView) -> bool:
        phrases = {str(number): phrase for number, phrase in enumerate(room.phrases, 1)}
        if word == "say" or word in phrases:
            self.client.ask(protocol.Say(clean_chat(phrases.get(word, rest))))
        elif word in _REQUESTS:
            self.client.ask(_REQUESTS[word])
        elif word == "remove":
            self.client.ask(protocol.Remove(rest[:_LONGEST_REQUEST]))
            if self.client.could_return(rest):
                self._console.say(f"{COULD_RETURN} /lock keeps newcomers out.")
        elif word in ("next", "now"):
            self.client.ask(read_next(rest[:_LONGEST_REQUEST], self._games, room, word == "now"))
        elif word == "name":
            self.client.ask(_rename(rest))
        else:
            return False
        return True

    def _answer(self, word: str, room: protocol.RoomView) -> bool:
        if word == "who":
            self._console.say(*_who(room))
        elif word == "standings":
            self._console.say(*_standings(room.standings))
        elif word == "device":
            self._console.say(_PRIVATE, self.client.private_address.private_link)
        elif word == "mute":
            self.client.muted = not self.client.muted
            self._console.say("Chat is muted." if self.client.muted else "Chat is on.")
        elif word in ("help", "?", ""):
            phrases = "  ".join(f"/{n} {phrase}" for n, phrase in enumerate(room.phrases, 1))
            self._console.say(*_FOR_ALL, phrases, *(_FOR_THE_HOST if self.client.is_host else ()))
        else:
            return False
        return True


def _rename(typed: str) -> protocol.Rename:
    if not typed:
        raise BadValue("Give /name your new name, as in /name Ana.")
    return protocol.Rename(clean_name(typed))


def _who(room: protocol.RoomView) -> list[str]:
    lines = [f"{person.name}: {', '.join(_notes(person, room))}." for person in room.people]
    more = f"Here earlier: {listed(room.absent)}." if room.absent else ""
    return [*lines, more, f"{count(room.free, 'seat')} free.", LOCKED if room.locked else ""]


def _notes(person: protocol.Person, room: protocol.RoomView) -> list[str]:
    place = f"seat {person.seat}" if person.seat else "in line" if person.in_line else "watching"
    notes = {
        "host": person.name == (room.stands_in_for or room.host),
        "stand-in": person.name == room.host and bool(room.stands_in_for),
        "computer": person.computer,
        "ready": person.ready,
        "away": person.away,
    }
    return [place, *(note for note, holds in notes.items() if holds)]


def _standings(standings: protocol.StandingsView) -> list[str]:
    if not standings.games:
        return ["No game has been won yet."]
    lines = []
    for row in standings.rows:
        won = [f"{n} at {game}" for game, n in zip(standings.games, row.wins, strict=True) if n]
        lines.append(f"{row.name}: {count(row.total, 'win')}{': ' if won else ''}{', '.join(won)}.")
    return [*lines, standings.note]


def read_next(typed: str, games: Games, room: protocol.RoomView, now: bool) -> protocol.Next:
    """A game that is unknown here is left to the server, which may be newer."""
    offers = [offer for offer in games.offers if offer.table.serve is not None]
    if not typed:
        names = ", ".join(f"{offer.title} (seats {seat_span(offer.table)})" for offer in offers)
        raise BadValue(f"Give {'/now' if now else '/next'} one of these games: {names}.")
    typed = typed.lower()
    for offer in offers:
        if title := _title(offer).match(typed):
            return protocol.Next(
                offer.table.name, _start(offer, room) | _options(typed[title.end() :]), now
            )
    table, options = [*typed.split(maxsplit=1), ""][:2]
    start = next((_start(offer, room) for offer in offers if offer.table.name == table), {})
    return protocol.Next(table, start | _options(options), now)


def _start(offer: Offer, room: protocol.RoomView) -> dict[str, Value]:
    """The same game keeps its seats too, unless more people now want to play."""
    options = options_for(offer, room)
    if SEATS in options and len(room.players) > room.seats:
        options[SEATS] = min(len(room.players), max(seats_at(offer.table).offered))
    return options


def _title(offer: Offer) -> re.Pattern[str]:
    words = map(re.escape, re.split(r"[ -]", offer.title.lower()))
    return re.compile(r"[\s-]+".join(words) + r"(?!\S)")


def _options(typed: str) -> dict[str, str | int | bool]:
    return {name.replace("-", "_"): value or True for name, value in _OPTION.findall(typed)}
