"""A real room with no sockets and no disk, so that a whole evening takes milliseconds."""

import json
from random import Random

from websockets.protocol import State

from cardgames.cli.games import GAMES
from cardgames.engine.errors import CardGamesError
from cardgames.net import door
from cardgames.net.guest import Guest
from cardgames.net.next_game import NextGames
from cardgames.net.protocol import Hello, NetError, Play
from cardgames.net.requests import answer
from cardgames.net.rooms import Rooms
from cardgames.net.saved_room import SavedRoom
from cardgames.net.store import Store
from cardgames.table.codec import decoder, encode
from cardgames.table.deals import SecretDeals
from cardgames.table.options import Choices, singly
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

    __slots__ = ("heard", "sentences")

    def __init__(self, follows=True):
        super().__init__(State.OPEN)
        self.introduce(Hello(2 if follows else 1, scenes=follows, room=follows, can_host=follows))
        self.heard, self.sentences = {}, []

    def take_seat(self, seat, table):
        self.seat = seat

    def send(self, frame):
        message = json.loads(frame[frame.index(b'{"type"') :])
        self.heard[message["type"]] = message
        self.sentences += message.get("scene", {}).get("sentences", [])

    def send_away(self, cause, reason):
        self.heard["goodbye"] = {"cause": cause, "reason": reason}

    @property
    def name(self):
        return self.heard["welcome"]["name"]

    @property
    def scene(self):
        return self.heard["updates"]["scene"]

    @property
    def me(self):
        players = self.heard["updates"]["updates"][-1]["view"]["players"]
        return next(player for player in players if player["seat"] == self.seat)


class StoreInMemory(Store):
    def __init__(self, bodies):
        self.rooms = {code: decoder(SavedRoom).decode(body) for code, body in bodies.items()}
        self._bodies, self.unreadable, self._own, self._savers = bodies, [], set(), {}

    def note(self, code, saver, then):
        then()

    def bodies(self):
        return {code: encode(saver.saved()).decode() for code, saver in self._savers.items()}


class Evening:
    def __init__(self, clock, table, seats=3, **options):
        self.clock, self.chance = clock, Random(0)
        self._make_table = table_maker(table, **short_game(table, seats) | options)
        self._open({})

    def _open(self, bodies):
        games = NextGames(GAMES, Choices({"delay_ms": 0}), self.clock)
        self._store = StoreInMemory(bodies)
        self.rooms = Rooms(games, self._make_table, "CODE", SecretDeals(), self._store, True)
        assert not self._store.unreadable
        self.room = self.rooms.first

    def restart(self):
        bodies = self._store.bodies()
        self.room.close()
        self._open(bodies)

    @property
    def table(self):
        return self.room.table

    def join(self, name, token="", watch=False, follows=True):
        guest = Visitor(follows)
        try:
            if member := self.room.members.holding(token):
                door.take_back(self.room, guest, member, token, watch)
            else:
                door.admit_newcomer(self.room, guest, name, watch)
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
        if self.table.has_chips and guest.me["chips"] < 10_00:
            self.ask(guest, Play("rebuy", self.table.state))
        move = "bet" if self.table.has_chips else "ready"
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
        for _ in range(5000):
            for guest in self.room.guests[:]:
                if not self.table.in_play:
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
