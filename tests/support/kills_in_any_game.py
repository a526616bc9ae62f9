"""Kills at every table, played from its scenes.

What was saved is retold as events, and the events that were shown must be among them, in order.
"""

import json
import os
import re
import select
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import pairwise
from pathlib import Path

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardgames.cli.games import GAMES
from cardgames.engine.money import CHIP
from cardgames.games.slap.options import HEAD_START
from cardgames.storage.history import History
from cardgames.storage.past import past_games
from cardgames.table.messages import StoredGame
from cardgames.table.options import singly
from tests.support.forked import Forked
from tests.support.kills import FRESH, PATIENCE, Harm, Victim, require
from tests.support.random_play import every_table, pick, request_for

_LOCAL, _HOSTED = every_table("play"), every_table("serve")
_LONGEST_ANSWER = 0.4
"""Some requests, such as a pause during a race, get no answer of their own."""


def _retold(game, saved, seat):
    """The updates of the last game that a saved table has."""
    record = saved.shoe.last if hasattr(saved, "shoe") else saved.record
    names = [f"Seat {number}" for number in range(1, game.most_seats + 1)]
    return list(game.updates_of(StoredGame(seat, names, record, []))) if record else []


def _events(updates):
    return [update.event for update in updates if update.event]


def _cards(game, update, seat):
    """A pause hides a pile's cards, and a finished round's shoe may have been shuffled."""
    places = game.scene([update], (seat,)).places
    return [
        (place.name, place.count, () if place.name == "pile" else place.cards)
        for place in places
        if place.name != "shoe"
    ]


def _check_cards(game, story, update, seat):
    saved, shown = _cards(game, story[-1], seat), _cards(game, update, seat)
    require(saved == shown, Harm.HAND, saved, shown)


def _short_game(table):
    """A race for one pile, or else the usual game."""
    return {"first_to": 1} if HEAD_START in singly(table.serve or ()) else {}


@contextmanager
def _copy_of(file):
    """So that the next process finds the files just as the kill left them."""
    with tempfile.TemporaryDirectory() as copy:
        for part in file.parent.glob(f"{file.name}*"):
            shutil.copy(part, copy)
        yield Path(copy, file.name)


class _FromScenes(Victim):
    """Subclasses `listen`, and say what there is `to_do`."""

    longest_waits = (0, 0, 0.002, 0.006, 0.04, 0.3)
    tables = tuple(table.name for table in GAMES.tables)
    mischief = None
    scene = None

    @property
    def most_moves(self):
        return 5 if self.scene.race else 16  # A card stays uncovered for a while in a race.

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"It has stopped at {self.scene}")
            self.listen(0.02)
        return found

    def move(self):
        self.listen(0)
        self.until(self.to_do)()

    def await_answer(self):
        self.listen(_LONGEST_ANSWER)

    await_first_word = await_answer


class AnyApp(_FromScenes):
    """The full-screen app, at each table in turn, with one history."""

    def __init__(self, *given):
        super().__init__(*given)
        self._records = []
        self._open = {}
        """By table, the updates of the game that was left in play."""
        self._last_result = {}
        """By table, the events of the last game that was recorded."""
        offered = [(table, seats) for table, seats in _LOCAL.values() if table.name in self.tables]
        self._seats = dict(self.chance.sample(offered, len(offered)))
        self._balance = FRESH
        self._lives = 0

    @contextmanager
    def running(self):
        self._table = list(self._seats)[self._lives // 2 % len(self._seats)]
        self._lives += 1
        entry = GAMES.tables[self._table]
        given = self._seats[self._table].given | _short_game(self._table)
        given["delay_ms"] = self.delay_ms
        if len(entry.local_tables) > 1:
            given["table"] = self._table.name
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in given.items()]
        self._game, self._shown = entry.game, []
        with Forked([entry.name, *flags], self.folder, self.mischief) as self._app:
            yield self._app

    def listen(self, seconds):
        deadline, app = time.monotonic() + seconds, self._app
        while ready := select.select([app.tap, app.master], [], [], seconds)[0]:
            if app.master in ready:
                os.read(app.master, 65536)
            if app.tap in ready:
                self._see([self._game.formats.update.read(data) for data in app.tap.recv()])
                deadline = 0
            seconds = max(0, deadline - time.monotonic())

    def _see(self, updates):
        if not self._shown:
            self._check_return(updates[0])
        self._shown += updates
        self.scene = self._game.scene(updates, (1,))

    def _check_return(self, update):
        if story := self._open.get(self._table):
            _check_cards(self._game, story, update, 1)
            self.tally.seen["games that came back"] += 1
        elif GAMES.record_kind(self._table.name).banked:
            chips = update.view.players[0].chips
            require(chips in (self._balance, _afloat(self._balance)), Harm.CHIPS, chips)

    def come_back(self):
        self.until(lambda: self._shown)

    def to_do(self):
        if action := pick(self.scene, self.chance):
            return lambda: self._app.tap.send(request_for(action, self.scene, self.chance))
        return None

    def doing(self):
        return f"at {self._table.title}"

    def read_last_words(self):
        with suppress(EOFError, ConnectionResetError):
            self.listen(0)
        with _copy_of(self.folder / "history.sqlite3") as copy, closing(History(copy)) as history:
            records, slots = list(past_games(history, "")), history.slots("")
            bankroll = history.bankroll("")
        known, self._records, older = len(self._records), records, self._records
        require(records[:known] == older, Harm.LOST, "an older record has changed")
        in_play = [
            s.body for slot, s in slots.items() if s.in_play and slot.game == self._table.name
        ]
        require(len(in_play) <= 1, Harm.TWICE, "two games are in play", in_play)
        left = _retold(self._game, self._game.read_saved(in_play[0]), 1) if in_play else []
        finished = [past.retold(GAMES).updates for past in records[known:]]
        self._check_story([_events(game) for game in finished], _events(left))
        self._check_chips(records[known:], bankroll)
        self._open[self._table] = left
        self.tally.seen["results"] += len(finished)

    def _check_story(self, finished, left):
        """A round is recorded before its last cards are shown, and is left open until they are."""
        results = [self._last_result.get(self._table, []), *finished]
        self._last_result[self._table] = results[-1]
        begun = _events(self._open.get(self._table, ()))
        begun, left = [] if begun == results[0] else begun, [] if left == results[-1] else left
        for one, other in pairwise([*results, left]):
            require(len(other) < 4 or one[: len(other)] != other, Harm.TWICE, one, other)
        saved = [event for game in (*finished, left) for event in game]
        shown = begun + _events(self._shown)
        # A game is not kept until someone has made a move in it.
        unsaved = [event.kind for event in shown[len(saved) :]]
        require(unsaved in ([], ["dealt"]), Harm.LOST, shown[len(saved) :])
        require(shown[: len(saved)] == saved[: len(shown)], Harm.HAND, shown, saved)
        self.tally.seen["events"] += len(_events(self._shown))

    def _check_chips(self, records, bankroll):
        for past in records:
            if GAMES.record_kind(past.game).banked:
                self._balance = _afloat(self._balance) + past.gain
        require(bankroll in (self._balance, _afloat(self._balance)), Harm.CHIPS, bankroll)


def _afloat(chips):
    return FRESH if chips < CHIP else chips


class _Guest:
    """Follows the room, and keeps its own books of the game and of the standings."""

    def __init__(self, name, seen):
        self.name, self._seen = name, seen
        self.welcome = self.scene = self.room = None
        self.chosen = set()
        """The games that the host has asked for, which may take over at any moment."""
        self.asked = set()
        """In this life and at this table: to change the game, and to hurry that."""
        self.is_racing = False
        """It has gone for a match. Trying again would not let a slower computer finish the race."""
        self._players, self._events, self._won_before = {}, [], Counter()
        self._story, self._moved_on, self._room_to_find = [], False, None

    @property
    def game(self):
        return GAMES[self.welcome["game"]].game

    def join(self, socket, code):
        self.socket, self._returning = socket, bool(self.welcome)
        self.asked.clear()
        self.is_racing = False
        self._room_to_find, self.room = self.room or self._room_to_find, None
        hello = {"type": "hello", "protocol": 2, "code": code, "name": self.name, "room": True}
        token = self.welcome["token"] if self.welcome else ""
        self.send(hello | {"can_host": self.name == "Ana", "token": token})

    def send(self, message):
        self.socket.send(json.dumps(message))

    def listen(self, seconds):
        """Say whether anything came."""
        heard = False
        with suppress(TimeoutError):
            while True:
                message = json.loads(self.socket.recv(0 if heard else seconds))
                heard = True
                getattr(self, f"_hear_{message['type']}")(message)
        return heard

    def _hear_refused(self, _):
        """A computer may have moved first."""

    def _hear_goodbye(self, goodbye):
        require(False, Harm.SEAT, goodbye)

    def _hear_welcome(self, welcome):
        old, self.welcome = self.welcome, welcome
        if old is None:
            return
        require(old["token"] == welcome["token"], Harm.SEAT, old, welcome)
        if old["game"] != welcome["game"]:
            require(welcome["game"] in self.chosen, Harm.ROOM, old, welcome)
            self._won_before += self._won_here(old["game"])
            self._players, self._events, self._story = {}, [], []
            self.chosen.remove(welcome["game"])
            self.room = self._room_to_find = None
            self.asked.clear()
            self._seen["changes of game"] += self.name == "Ana"
        elif old["seat"]:
            require(old | {"note": ""} == welcome | {"note": ""}, Harm.SEAT, old, welcome)

    def _hear_updates(self, message):
        read, seat = self.game.formats.update.read, self.welcome["seat"]
        updates = [read(json.dumps(update)) for update in message["updates"]]
        if self._returning:
            self._check_return(updates[0])
        self._returning = False
        self._players = {player.name: player for player in updates[-1].view.players}
        self._events += _events(updates)
        self._seen["events"] += len(_events(updates))
        self.scene = self.game.scene(updates, (seat,) if seat else ())
        self.is_racing &= not _events(updates)

    def _check_return(self, update):
        if self._story and self.welcome["seat"]:
            self._check_table(update, self.welcome["seat"])
            self._seen["games that came back"] += 1
        now = {player.name: player for player in update.view.players}
        for name, old in self._players.items():
            require(name in now and now[name].seat == old.seat, Harm.SEAT, old, now)
            new = now[name]
            more = [new.wins - old.wins, new.losses - old.losses, new.ties - old.ties]
            require(min(more) >= 0, Harm.LOST, old, new)
            require(sum(more) <= self._moved_on, Harm.TWICE, old, new)
            require(new.chips == old.chips or sum(more), Harm.CHIPS, old, new)

    def _check_table(self, update, seat):
        """A computer whose turn it was does not wait for the people to come back."""
        computers = {p.seat for p in update.view.players if p.name.startswith("Computer")}
        saved, now = (self.game.scene([each], (seat,)) for each in (self._story[-1], update))
        if saved.race or not any(each.to_move and each.seat in computers for each in saved.seats):
            _check_cards(self.game, self._story, update, seat)
            return
        mine = [[p.cards for p in scene.places if p.seat == seat] for scene in (saved, now)]
        require(mine[0] == mine[1], Harm.HAND, *mine)
        self._moved_on, self._events = True, []

    def _hear_room(self, room):
        self.room = room
        shown = Counter({row["name"]: row["total"] for row in room["standings"]["rows"]})
        due = self._won_before + self._won_here(self.welcome["game"])
        require(+shown == due, Harm.ROOM, "standings", shown, due, self._players)
        self._seen["standings"] += 1
        if old := self._room_to_find:
            require(old["host"] == room["host"], Harm.ROOM, old, room)
            require(room["next"] or not old["next"], Harm.ROOM, "the next game", old, room)
            require(_places(old) <= _places(room), Harm.SEAT, old, room)
        self._room_to_find = None

    def _won_here(self, game):
        """A sitting at a game of rounds is one win, for whoever has gained most."""
        players = self._players.values()
        if game != "blackjack":
            return Counter({player.name: player.wins for player in players})
        for_chips = any(player.chips for player in players)
        gains = {p.name: p.chips - FRESH if for_chips else p.wins for p in players}
        return Counter(name for name, gain in gains.items() if gain == max(gains.values()) > 0)

    def check_saved(self, room, may_have_dealt):
        """The latest events must be in the saved game, unless a new one was dealt unseen."""
        name = self.welcome["game"]
        self._story, self._moved_on = [], True
        if name not in room:
            require(self.chosen & room.keys(), Harm.ROOM, name, list(room))
        elif seat := self.welcome["seat"]:
            self._story = _retold(self.game, self.game.read_saved(json.dumps(room[name])), seat)
            saved, shown = _events(self._story), self._events
            common = [n for n in range(1, len(saved) + 1) if _end_alike(shown, saved[:n])]
            require(common or may_have_dealt or not shown, Harm.LOST, shown[-9:], saved[-9:])
            self._moved_on, self._events = len(saved) not in common, saved


def _end_alike(shown, saved):
    """As far back as both go: a guest may have seen the game before, or missed this one's start."""
    return bool(shown) and shown[-len(saved) :] == saved[-len(shown) :]


def _places(room):
    people = room["people"]
    return {(p["name"], p["seat"], p["in_line"]) for p in people if p["seat"] or p["in_line"]}


class AnyServer(_FromScenes):
    """Three guests go from game to game. Computers fill spare seats, and who has none waits."""

    def __init__(self, *given):
        super().__init__(*given)
        self._guests = [_Guest(name, self.tally.seen) for name in ("Ana", "Ben", "Cy")]
        self._host = self._mover = self._guests[0]
        self._may_have_dealt = True

    @property
    def scene(self):
        return self._host.scene

    @contextmanager
    def running(self):
        flags = "--headless --table casino --host 127.0.0.1 --port 0 --turn-seconds 3600"
        given = [*flags.split(), f"--delay-ms={self.delay_ms}", f"--data={self.folder / 'data'}"]
        self._joined = []
        with ExitStack() as self._stack:
            forked = Forked(["serve", *given], self.folder / "home", self.mischief)
            self._server = self._stack.enter_context(forked)
            yield self._server

    def _log(self, seconds):
        master = self._server.master
        return (
            os.read(master, 65536).decode() if select.select([master], [], [], seconds)[0] else ""
        )

    def come_back(self):
        log = ""
        while not (found := re.search(r"join (127\.0\.0\.1:\d+)/(\w+)\s", log)):
            if not (more := self._log(PATIENCE)):
                raise RuntimeError(f"The server did not start:\n{log}")
            log += more
        again = bool(self._host.welcome)
        for guest in self.chance.sample(self._guests, 3) if again else self._guests:
            guest.join(self._stack.enter_context(connect(f"ws://{found[1]}", proxy=None)), found[2])
            self._joined.append(guest)
            self._mover = guest
            self.until(lambda guest=guest: guest.room)

    def listen(self, seconds):
        self._log(0)
        self._mover.listen(seconds)
        for guest in self._joined:
            guest.listen(0)

    def to_do(self):
        if not (room := self._host.room) or self.scene is None:
            return None
        playing = room["phase"] == "playing"
        asked = self._host.asked  # One request too many would lay the new table a second time.
        if room["next"] and not playing and "hurry" not in asked:
            return lambda: self._change_game("hurry")  # It spares the wait that shows the result.
        if room["phase"] == "lobby" and room["free"] > sum(p["computer"] for p in room["people"]):
            return lambda: self._send(self._host, {"type": "fill"}, may_deal=True)
        if not (room["next"] or asked) and self.chance.random() < self._restlessness(room):
            return lambda: self._change_game("change")
        for guest in self.chance.sample(self._guests, 3):
            if not guest.is_racing and (action := pick(guest.scene, self.chance)):
                return lambda: self._act(guest, action)
        return None

    def _act(self, guest, action):
        guest.is_racing = action.timed and guest.scene.race.winnable
        request = msgspec.to_builtins(request_for(action, guest.scene, self.chance))
        self._send(guest, {"type": "move"} | request, may_deal=action.key == "enter")

    def _restlessness(self, room):
        if len(self.tables) == 1:
            return 0
        if room["phase"] == "between":
            return 0.1 if self._host.welcome["game"] == "blackjack" else 0.3
        return 0.01

    def _change_game(self, why):
        self._host.asked.add(why)
        now = {self._host.welcome["game"], *self._host.chosen}
        others = [table for table, _ in _HOSTED.values() if GAMES.tables[table].name not in now]
        if not self._host.chosen:
            self._next = self.chance.choice(others)
        table = self._next
        for guest in self._guests:
            guest.chosen.add(GAMES.tables[table].name)
        options = _short_game(table) | {"seats": self.chance.choice([2, 3, 4, 4])}
        self._send(self._host, {"type": "next", "table": table.name, "options": options}, True)

    def _send(self, guest, message, may_deal):
        self._mover, self._may_have_dealt = guest, may_deal
        guest.send(message)

    def doing(self):
        if self._host.chosen:
            return "with a change of game to come"
        return f"at {GAMES[self._host.welcome['game']].title}"

    def read_last_words(self):
        for guest in self._joined:
            with suppress(ConnectionClosed):
                while guest.listen(PATIENCE):
                    pass
        file = self.folder / "data" / "server.sqlite3"
        with _copy_of(file) as copy, closing(sqlite3.connect(copy)) as database:
            rooms = [json.loads(body) for (body,) in database.execute("SELECT body FROM rooms")]
        require(len(rooms) == 1, Harm.ROOM, rooms)
        for guest in self._guests:
            guest.check_saved(rooms[0], self._may_have_dealt)
