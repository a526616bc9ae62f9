"""A real room with no sockets and no disk, so that a whole evening takes milliseconds."""

import json
from random import Random

from websockets.protocol import State

from cardgames.engine.errors import CardGamesError
from cardgames.games import GAMES
from cardgames.net.connection import Guest
from cardgames.net.protocol import Hello, NetError, Play
from cardgames.net.room import door
from cardgames.net.room.door import answer
from cardgames.net.room.saved import SavedRoom
from cardgames.net.server.rooms import Rooms
from cardgames.net.server.store import Store
from cardgames.table.deals import SecretDeals
from cardgames.table.messages import decoder, encode
from cardgames.table.options import singly
from tests.support.random_play import pick, request_for
from tests.support.rooms import table_maker

TABLES = [table.name for table in GAMES.tables if table.serve is not None]
TURN = 30


def short_game(table, seats):
    """Options for a table of this size, with a game that is soon over."""
    kind = next(kind for kind in GAMES.tables if kind.name == table)
    offered = {getattr(option, "name", None) for option in (*kind.rules, *kind.serve)}
    allowed = next(option.allowed for option in singly(kind.serve) if option.name == "seats")
    given = {"seats": max(seats, allowed[0]), "first_to": 1}
    return {name: value for name, value in given.items() if name in offered}


class Visitor(Guest):
    """It keeps the latest of each message, and every sentence."""

    __slots__ = ("heard", "scenes", "sentences")

    def __init__(self, watch=False, can_host=True):
        super().__init__(State.OPEN)
        self.hello = Hello(2, watch=watch, scenes=True, can_host=can_host)
        self.heard, self.sentences, self.scenes = {}, [], []

    def take_seat(self, seat, table):
        self.seat = seat

    def send(self, frame=b""):
        data, self.held = self.held + frame, b""
        while data:
            start = data.index(b'{"type"')
            size = data[1] if start == 2 else int.from_bytes(data[2:start])
            self._hear(json.loads(data[start : start + size]))
            data = data[start + size :]

    def _hear(self, message):
        self.heard[message["type"]] = message
        if scene := message.get("scene"):
            self.sentences += scene["sentences"]
            self.scenes.append(scene)

    def send_away(self, cause, reason, locked=False):
        self.heard["goodbye"] = {"cause": cause, "reason": reason}

    @property
    def room(self):
        return self.heard["room"]

    @property
    def note(self):
        return self.heard["welcome"].get("note", "")

    @property
    def view(self):
        return self.heard["updates"]["updates"][-1]["view"]

    @property
    def hand(self):
        return next(p["cards"] for p in self.scene["places"] if p["seat"] == self.seat)

    @property
    def name(self):
        return self.heard["welcome"]["name"]

    @property
    def scene(self):
        return self.heard["updates"]["scene"]

    @property
    def me(self):
        return next(player for player in self.view["players"] if player["seat"] == self.seat)


class StoreInMemory(Store):
    """It is its own database, which holds the `parts` of long games by their journal."""

    def __init__(self, bodies, parts):
        self.rooms = {code: decoder(SavedRoom).decode(body) for code, body in bodies.items()}
        self._bodies, self.unreadable, self._own, self._savers = bodies, [], set(), {}
        self._database, self._parts = self, parts

    def read(self, query, journal):
        return [(body,) for body in self._parts[journal]]

    def note(self, code, saver, then):
        then()

    def contents(self):
        bodies = {code: encode(saver.saved()).decode() for code, saver in self._savers.items()}
        return bodies, dict(saver.journal.parts for saver in self._savers.values())


class Evening:
    def __init__(self, clock, table, seats=3, **options):
        self.clock, self.chance = clock, Random(0)
        self._make_table = table_maker(table, **short_game(table, seats) | options)
        self._open({}, {})

    def _open(self, bodies, parts):
        self._store = StoreInMemory(bodies, parts)
        self.rooms = Rooms(
            GAMES, self.clock, self._make_table, "CODE", SecretDeals(), self._store, True
        )
        assert not self._store.unreadable
        self.room = self.rooms.first

    def restart(self):
        contents = self._store.contents()
        self.room.close()
        self._open(*contents)

    @property
    def table(self):
        return self.room.table

    def join(self, name, token="", watch=False, can_host=True):
        guest = Visitor(watch, can_host)
        try:
            if member := self.room.members.holding(token):
                door.take_back(self.room, guest, member, token)
            else:
                door.admit_newcomer(self.room, guest, name, most_watchers=1000)
        except NetError as error:
            guest.send_away(error.cause, str(error))
        return guest

    def gather(self, *names):
        return [self.join(name) for name in names]

    def back(self, guest):
        return self.join("Stranger", guest.token)

    def drop(self, guest):
        door.part(self.room, guest, for_good=False)

    def leave(self, guest):
        door.part(self.room, guest, for_good=True)

    def ask(self, guest, request):
        """Return the refusal, if any."""
        try:
            answer(self.room, guest, request)
        except CardGamesError as refusal:
            return str(refusal)
        return None

    def get_ready(self, guest):
        if self.table.takes_bets and guest.me["chips"] < 10_00:
            self.ask(guest, Play("rebuy", self.table.state))
        move = "bet" if self.table.takes_bets else "ready"
        return self.ask(guest, Play(move, self.table.state, 10_00))

    def deal(self, *guests):
        for guest in guests:
            if not self.table.in_play:
                assert self.get_ready(guest) is None
        assert self.table.in_play or self.table.plays_rounds

    def some_move(self, guest):
        seats = (guest.seat,) if guest.seat else ()
        scene = self.room.game.scene([self.table.update(guest.seat)], seats)
        if action := pick(scene, self.chance):
            asked = request_for(action, scene, self.chance)
            return Play(asked.move, asked.state, asked.amount, asked.card, asked.ms)
        return None

    def finish(self):
        self.play_until(lambda: not self.table.in_play)

    def play_until(self, is_done):
        for _ in range(5000):
            for guest in list(self.room.guests):
                if is_done():
                    return
                if (move := self.some_move(guest)) and move.move != "pause":
                    self.ask(guest, move)
            self.clock.advance(1)
        raise AssertionError("The game never ended.")

    def standing(self, name):
        rows = self.room.view().standings.rows
        return next((row.total for row in rows if row.name == name), 0)

    def names(self):
        return [person.name for person in self.room.view().people]
