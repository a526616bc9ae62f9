"""Real apps and servers, killed in mid-play at any table and held to what they had shown.

What was saved is retold as events, and the events that were shown must be among them, in order.
A seed chooses the cards, moves and moments, but the process runs in real time. Unix only.
"""

import json
import re
import select
import shutil
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import reduce
from itertools import pairwise
from pathlib import Path
from random import Random

import msgspec
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardgames.engine.money import CHIP
from cardgames.games import GAMES
from cardgames.games.slap.entry import HEAD_START
from cardgames.games.solitaire.adviser import Adviser
from cardgames.games.solitaire.position import GIVE_UP, REDO, UNDO
from cardgames.games.solitaire.rules import DRAW, Layout
from cardgames.games.solitaire.shortcuts import finishing_moves, safe_move
from cardgames.games.solitaire.solver import QUICK_POSITIONS
from cardgames.storage.history import History
from cardgames.storage.journal import whole_table
from cardgames.storage.past import past_games
from cardgames.table.messages import Command, Request, StoredGame, decoder
from cardgames.table.options import singly
from cardgames.table.scene import Scene
from cardgames.table.turns.position import GameInPlay
from cardgames.table.turns.view import HINT
from tests.support.forked import Forked
from tests.support.random_play import every_table, pick, request_for

FRESH = 1000 * CHIP
PATIENCE = 30
_LOCAL = every_table("play")
_HOSTED = dict(reversed(every_table("serve").values()))  # Each with its fewest seats.
_read_scene = decoder(Scene).decode
_LONGEST_WAITS = (0, 0, 0.002, 0.006, 0.04, 0.3)
_LONGEST_ANSWER = 0.4
"""Some requests, such as a pause during a race, get no answer of their own."""


class Harm(StrEnum):
    LOST = "Results that were shown, then lost"
    TWICE = "Results that counted twice"
    CHIPS = "Bankrolls that did not add up"
    HAND = "Hands, bets or shoes that did not come back"
    SEAT = "Seats that did not come back"
    ROOM = "Rooms with the wrong game, host or standings"


class Fault(AssertionError):
    def __init__(self, harm, evidence):
        super().__init__(f"{harm}: {evidence}")
        self.harm = harm


def require(condition, harm, *evidence):
    if not condition:
        raise Fault(harm, evidence)


@dataclass
class Tally:
    """`kills` are counted by what was going on. `seen` says how much there was to check."""

    kills: Counter = field(default_factory=Counter)
    seen: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)


def kill_often(victim, kills, seed, early=0.1, most_faults=20):
    """`victim` is a kind of `_Victim`. `early` is the share of kills that come during start-up."""
    tally, chance = Tally(), Random(seed)
    while tally.kills.total() < kills:
        # After a fault nothing would add up, so the remaining kills get a new folder.
        with tempfile.TemporaryDirectory() as folder:
            try:
                victim(Path(folder), chance, tally).die_often(kills, early)
            except Fault as fault:
                tally.faults.append(fault)
                if len(tally.faults) == most_faults:
                    break
    return tally


def _retold(game, saved, seat):
    """The updates of the last game that a saved table has."""
    record = saved.shoe.last if hasattr(saved, "shoe") else saved.record
    seats = getattr(saved.setup, "seats", None) or saved.setup.rules.seats
    names = [f"Seat {number}" for number in range(1, seats + 1)]
    return list(game.updates_of(StoredGame(seat, names, record, []))) if record else []


def _is_foregone(game, saved):
    if not (hasattr(game, "foregone") and saved.record):
        return False
    position = GameInPlay(game.start, saved.record).position
    return bool(position.to_move) and game.foregone(position) is not None


def _events(updates):
    return [update.event for update in updates if update.event]


def _check_cards(saved, shown):
    """A pause hides a pile's cards, and a finished round's shoe may have been shuffled.

    A new bet takes the place of that seat's last hands.
    """
    has_bet = {place.seat for place in shown.places if place.name.startswith("bet ")}
    ours, theirs = (
        [
            (p.name, p.count, p.name != "pile" and p.cards)
            for p in scene.places
            if p.name != "shoe" and p.seat not in has_bet
        ]
        for scene in (saved, shown)
    )
    require(ours == theirs, Harm.HAND, ours, theirs)


def _check_chips(before, after):
    """Whoever is broke may have taken a fresh bankroll."""
    require(after in (before, _afloat(before)), Harm.CHIPS, before, after)


def _afloat(chips):
    return FRESH if chips < CHIP else chips


def _short_game(table, choices):
    """A race is for one pile."""
    given = {name: value for name, value in choices.given.items() if name != "delay_ms"}
    return given | ({"first_to": 1} if HEAD_START in singly(table.serve or ()) else {})


@contextmanager
def _copy_of(file):
    """So that the next process finds the files just as the kill left them."""
    with tempfile.TemporaryDirectory() as copy:
        for part in file.parent.glob(f"{file.name}*"):
            shutil.copy(part, copy)
        yield Path(copy, file.name)


class _Victim:
    """The course of one life. Subclasses start the process, say what is `to_do`, and check it."""

    tables = tuple(table.name for table in GAMES.tables)
    mischief = scene = None

    def __init__(self, folder, chance, tally):
        self.folder, self.chance, self.tally = folder, chance, tally
        self.delay_ms = self._start_seconds = 0

    @property
    def most_moves(self):
        return 5 if self.scene.race else 16  # A card stays uncovered for a while in a race.

    def start(self, arguments, options, home):
        return Forked(arguments, options, home, self.chance.random(), self.mischief)

    def die_often(self, kills, early):
        while self.tally.kills.total() < kills:
            self._live_and_die(early=self.chance.random() < early)
        with self.running():
            self.come_back()

    def _live_and_die(self, early):
        self.delay_ms = self.chance.choice([0, 0, 20])
        early, began = early and self._start_seconds, time.monotonic()
        with self.running() as process:
            if early:  # The first half of start-up is imports, which touch no saved file.
                time.sleep(self.chance.uniform(0.5, 1) * self._start_seconds)
            else:
                self.come_back()
                self._start_seconds = time.monotonic() - began
                self._play_until_the_moment()
            process.kill()
            try:
                self.read_last_words()
            finally:
                self.tally.kills["starting" if early else self.doing()] += 1

    def _play_until_the_moment(self):
        """Most moments are just after a move, where it is being saved and shown."""
        for left in reversed(range(self.chance.randint(1, self.most_moves))):
            self.listen(0)
            self.until(self.to_do)()
            if left:
                self.listen(_LONGEST_ANSWER)
        self.await_the_moment()

    def await_the_moment(self):
        if longest := self.chance.choice(_LONGEST_WAITS):
            time.sleep(self.chance.uniform(0, longest))
        else:
            self.listen(_LONGEST_ANSWER)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            if time.monotonic() > deadline:
                raise TimeoutError(f"It has stopped at {self.scene}")
            self.listen(0.02)
        return found

    def request(self, action, scene):
        """Now and then it bets all that it may, so that players go broke."""
        request = request_for(action, scene, self.chance)
        if action.amount and self.chance.random() < 0.04:
            return msgspec.structs.replace(request, amount=action.amount.most * action.amount.unit)
        self.tally.seen["passes of several cards"] += bool(action.pick)
        return request


class App(_Victim):
    """The full-screen app, at each table in turn, with one history."""

    def __init__(self, *given):
        super().__init__(*given)
        self._records = []
        self._open = {}
        """By table, the updates of the game that was left in play."""
        self._saved = {}
        """By table, that game as it was saved."""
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
        given = _short_game(self._table, self._seats[self._table])
        if any(option.name == "delay_ms" for option in singly(self._table.play)):
            given["delay_ms"] = self.delay_ms
        if len(entry.local_tables) > 1:
            given["table"] = self._table.name
        self._game, self._shown = entry.game, []
        with self.start([entry.name], given, self.folder) as self._app:
            yield self._app

    def listen(self, seconds):
        deadline, app = time.monotonic() + seconds, self._app
        while ready := select.select([app.tap, app.master], [], [], seconds)[0]:
            app.output(0)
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
            _check_cards(*(self._game.scene([each], (1,)) for each in (story[-1], update)))
            self.tally.seen["games that came back"] += 1
        elif GAMES.record_kind(self._table.name).banked:
            _check_chips(self._balance, update.view.players[0].chips)

    def come_back(self):
        self.until(lambda: self._shown)

    def to_do(self):
        if action := pick(self.scene, self.chance):
            return lambda: self._app.tap.send(self.request(action, self.scene))
        return None

    def doing(self):
        return f"at {self._table.title}"

    def read_last_words(self):
        with suppress(EOFError, ConnectionResetError):
            self.listen(0)
        with _copy_of(self.folder / "history.sqlite3") as copy, closing(History(copy)) as history:
            records, slots = list(past_games(history, "")), history.slots("")
            bankroll = history.bankroll("")
            in_play = [
                whole_table(self._game, saved.body, history.parts)
                for slot, saved in slots.items()
                if saved.in_play and slot.game == self._table.name
            ]
        known, self._records, older = len(self._records), records, self._records
        require(records[:known] == older, Harm.LOST, "an older record has changed")
        require(len(in_play) <= 1, Harm.TWICE, "two games are in play", in_play)
        kept = self._saved[self._table] = self._game.read_saved(in_play[0]) if in_play else None
        left = _retold(self._game, kept, 1) if kept else []
        finished = [past.retold(GAMES).updates for past in records[known:]]
        self._check_story([_events(game) for game in finished], _events(left))
        for past in records[known:]:
            if GAMES.record_kind(past.game).banked:
                self._balance = _afloat(self._balance) + past.gain
        _check_chips(self._balance, bankroll)
        _check_shoes([p.retold(GAMES).stored.record for p in records[-20:] if p.game == "casino"])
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
        if self._table.name in Solitaire.tables:
            shown = _without_unplayed_deals(shown)
        unsaved = [event.kind for event in shown[len(saved) :]]
        require(unsaved in ([], ["dealt"]), Harm.LOST, shown[len(saved) :])
        require(shown[: len(saved)] == saved[: len(shown)], Harm.HAND, shown, saved)
        self.tally.seen["events"] += len(_events(self._shown))


def _without_unplayed_deals(events):
    """At solitaire, a new deal may take the place of one that was only looked at."""
    pairs = pairwise([*events, None])
    return [one for one, then in pairs if not (then and one.kind == then.kind == "dealt")]


class Solitaire(App):
    """Klondike and FreeCell, killed in mid-game, at the move that wins, and at a new deal."""

    tables = ("klondike", "freecell")

    def _play_until_the_moment(self):
        """The moments come in turn. A win needs a saved game that can still be won."""
        saved, turn = self._saved.get(self._table), self._lives % 3
        moves = [None] * self.chance.randint(2, 12)
        if turn == 2 and saved and (winning := _winning_moves(self._game, saved.record)):
            self._moment, moves = "at a win", winning
        elif turn == 0:
            self._moment, moves = "at a new deal", [*moves, GIVE_UP]
        else:
            self._moment = "in mid-game"
        for move in moves[:-1]:
            state = self._send(move)
            self.until(lambda state=state: self.scene.state > state)
        self._send(moves[-1])
        self.await_the_moment()

    def _send(self, move):
        """None is any card, draw, undo or redo, perhaps while the solver looks for a hint."""
        if self.chance.random() < 0.1 and not move:
            self._app.tap.send(Request(HINT, self.scene.state))
            self.tally.seen["hints"] += 1
        if not move:
            offered = [a for a in self.scene.actions if a.enabled]
            moves = [a.move for a in offered if a.card or a.move in (DRAW, UNDO, REDO)]
            move = self.chance.choice(moves or [Command.READY])
            self.tally.seen["undos and redos"] += move in (UNDO, REDO)
        self._app.tap.send(Request(move, self.scene.state))
        return self.scene.state

    def doing(self):
        return f"{self._table.title}, {self._moment}"


def _winning_moves(game, record):
    """The player's own, without those that the table makes. There may be none."""
    layout, adviser, moves = GameInPlay(game.start, record).position.layout, Adviser(), []
    while not layout.is_won:
        if not (move := adviser.hint(layout, lambda: False, QUICK_POSITIONS).move):
            return []
        moves.append(move)
        was, layout = layout, layout.play(move)
        if layout.cards_home >= was.cards_home:
            while safe := safe_move(layout):
                layout = layout.play(safe)
            layout = reduce(Layout.play, finishing_moves(layout), layout)
    return moves


def _check_shoes(records):
    """Each round takes up the shoe where the last left it, until the cut card."""
    for last, record in pairwise(records):
        dealt = last.dealt + len(last.cards_dealt())
        follows = (last.shoe, dealt) if dealt < last.rules.cut else (record.shoe, 0)
        require((record.shoe, record.dealt) == follows, Harm.HAND, last, record)


class _Guest:
    """Follows the room, and keeps its own books of the game and of the standings.

    The host is like a phone: it plays from the server's scenes, and has views only for its books.
    """

    def __init__(self, name, seen):
        self.name, self._seen, self._is_phone = name, seen, name == "Ana"
        self.welcome = self.scene = self.room = None
        self.chosen = set()
        """The games that the host has asked for, which may take over at any moment."""
        self.asked = set()
        """In this life and at this table: to change the game, and to hurry that."""
        self.is_racing = False
        """It has gone for a match. Trying again would not let a slower computer finish the race."""
        self._players, self._events, self._gains, self._won_before = {}, [], Counter(), Counter()
        self._story, self._moved_on, self._room_to_find = [], False, None
        self._was_foregone = False

    @property
    def game(self):
        return GAMES[self.welcome["game"]].game

    def join(self, socket, code):
        self.socket, self._returning = socket, bool(self.welcome)
        self.asked.clear()
        self.is_racing = False
        self._room_to_find, self.room = self.room or self._room_to_find, None
        hello = {"type": "hello", "protocol": 2, "code": code, "name": self.name}
        token = self.welcome["token"] if self.welcome else ""
        self.send(hello | {"token": token, "can_host": self._is_phone, "scenes": self._is_phone})

    def action(self, move):
        return next((a for a in self.scene.actions if a.enabled and a.move == move), None)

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
            self._players, self._events, self._story, self._gains = {}, [], [], Counter()
            self.chosen.remove(welcome["game"])
            self.room = self._room_to_find = None
            self.asked.clear()
            self._seen["changes of game"] += self._is_phone
        elif old["seat"]:
            require(old | {"note": ""} == welcome | {"note": ""}, Harm.SEAT, old, welcome)

    def _hear_updates(self, message):
        read, seat = self.game.formats.update.read, self.welcome["seat"]
        updates = [read(json.dumps(update)) for update in message["updates"]]
        if self._is_phone:
            self.scene = _read_scene(json.dumps(message["scene"]))
        else:
            self.scene = self.game.scene(updates, (seat,) if seat else ())
        if self._returning and self._story and seat:
            self._check_table(updates[0], seat)
        for update in updates:
            self._keep_books(update.view)
            self._returning = self._moved_on = False
        self._events += _events(updates)
        self._seen["events"] += len(_events(updates))
        self.is_racing &= not _events(updates)

    def _keep_books(self, view):
        """Each view is held to the one before, whether or not a kill came between them."""
        before, self._players = self._players, {player.name: player for player in view.players}
        nets = {p.seat: p.net for p in getattr(getattr(view, "round", None), "purses", ())}
        for name, old in before.items():
            new = self._players.get(name)
            require(not self._returning or (new and new.seat == old.seat), Harm.SEAT, old, view)
            if new:
                more = [new.wins - old.wins, new.losses - old.losses, new.ties - old.ties]
                may_have_moved = self._moved_on or not self._returning
                require(min(more) >= 0, Harm.LOST, old, new)
                require(sum(more) <= may_have_moved, Harm.TWICE, old, new)
                require(may_have_moved or old.bet in (0, new.bet), Harm.HAND, old, new)
                net = nets.get(new.seat, 0) * sum(more)
                _check_chips(old.chips, new.chips - net)
                self._gains[name] += net if nets else more[0]
                self._seen["results"] += sum(more) * self._is_phone

    def _check_table(self, update, seat):
        """Neither a computer's turn nor a hand that plays itself waits for everyone to be back."""
        self._seen["games that came back"] += 1
        computers = {p.seat for p in update.view.players if p.computer}
        saved, now = (self.game.scene([each], (seat,)) for each in (self._story[-1], update))
        is_computers = any(each.to_move and each.seat in computers for each in saved.seats)
        if saved.race or not (is_computers or self._was_foregone):
            _check_cards(saved, self.scene if self._is_phone else now)
            return
        held = [next((p.cards for p in s.places if p.seat == seat), ()) for s in (saved, now)]
        # A pass may have come, or else the table may have played some of this seat's cards.
        is_played_out = getattr(update.view, "foregone", None) is not None or now.result
        fewer, more = reversed(held) if is_played_out else held
        require(Counter(fewer) <= Counter(more), Harm.HAND, *held)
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
        if game != "blackjack":
            return +self._gains
        best = max(self._gains.values(), default=0)
        return Counter(name for name, gain in self._gains.items() if gain == best > 0)

    def check_saved(self, room, may_have_dealt):
        """The latest events must be in the saved game, unless a new one was dealt unseen."""
        name = self.welcome["game"]
        still_unheard = self._moved_on  # If it was killed again before this guest came back.
        self._story, self._moved_on = [], True
        if name not in room:
            require(self.chosen & room.keys(), Harm.ROOM, name, list(room))
        elif seat := self.welcome["seat"]:
            table = self.game.read_saved(room[name])
            self._story = _retold(self.game, table, seat)
            self._was_foregone = _is_foregone(self.game, table)
            saved, shown = _events(self._story), self._events
            common = [n for n in range(1, len(saved) + 1) if _end_alike(shown, saved[:n])]
            require(common or may_have_dealt or not shown, Harm.LOST, shown[-9:], saved[-9:])
            self._moved_on, self._events = still_unheard or len(saved) not in common, saved


def _end_alike(shown, saved):
    """As far back as both go: a guest may have seen the game before, or missed this one's start."""
    return bool(shown) and shown[-len(saved) :] == saved[-len(shown) :]


def _places(room):
    people = room["people"]
    return {(p["name"], p["seat"], p["in_line"]) for p in people if p["seat"] or p["in_line"]}


class Server(_Victim):
    """Three guests go from game to game. Computers fill spare seats, and who has none waits."""

    def __init__(self, *given):
        super().__init__(*given)
        self._guests = [_Guest(name, self.tally.seen) for name in ("Ana", "Ben", "Cy")]
        self._host = self._mover = self._guests[0]
        self._may_have_dealt = True
        self._first = self._choose_game()

    def _choose_game(self, other_than="", fewest_seats=3):
        """Guests who join the first table are turned away unless it has seats for them."""
        others = [
            t for t in _HOSTED if t.name in self.tables and GAMES.tables[t].name != other_than
        ]
        table = self.chance.choice(others)
        given = _short_game(table, _HOSTED[table])
        return table, given | {"seats": max(given["seats"], self.chance.randint(fewest_seats, 4))}

    @property
    def scene(self):
        return self._host.scene

    @contextmanager
    def running(self):
        table, given = self._first
        given = given | {"table": table.name, "host": "127.0.0.1", "port": 0, "turn_seconds": 3600}
        given |= {"delay_ms": self.delay_ms, "data": self.folder / "data"}
        self._joined = []
        with ExitStack() as self._stack:
            forked = self.start(["serve", "--headless"], given, self.folder / "home")
            self._server = self._stack.enter_context(forked)
            yield self._server

    def come_back(self):
        log = ""
        while not (found := re.search(r"join (127\.0\.0\.1:\d+)/(\w+)\s", log)):
            if not (more := self._server.output(PATIENCE)):
                raise RuntimeError(f"The server did not start:\n{log}")
            log += more
        again = bool(self._host.welcome)
        for guest in self.chance.sample(self._guests, 3) if again else self._guests:
            guest.join(self._stack.enter_context(connect(f"ws://{found[1]}", proxy=None)), found[2])
            self._joined.append(guest)
            self._mover = guest
            self.until(lambda guest=guest: guest.room)
        for guest in self._guests:  # Or a slap game's few moves would all go on lifting its pause.
            if resume := guest.action(Command.RESUME):
                self._act(guest, resume)
                self.until(lambda guest=guest: not guest.action(Command.RESUME))

    def listen(self, seconds):
        self._server.output(0)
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
        restlessness = (0.2 if room["phase"] == "between" else 0.01) * (len(self.tables) > 1)
        if not (room["next"] or asked) and self.chance.random() < restlessness:
            return lambda: self._change_game("change")
        for guest in self.chance.sample(self._guests, 3):
            if not guest.is_racing and (action := pick(guest.scene, self.chance)):
                return lambda: self._act(guest, action)
        return None

    def _act(self, guest, action):
        guest.is_racing = action.timed and guest.scene.race.winnable
        request = msgspec.to_builtins(self.request(action, guest.scene))
        self._send(
            guest, {"type": "move"} | request, may_deal=action.key == "enter" and not action.pick
        )

    def _change_game(self, why):
        self._host.asked.add(why)
        if not self._host.chosen:
            self._next = self._choose_game(self._host.welcome["game"], fewest_seats=2)
        table, options = self._next
        for guest in self._guests:
            guest.chosen.add(GAMES.tables[table].name)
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
            parts = database.execute("SELECT journal, body FROM parts ORDER BY number").fetchall()
        require(len(rooms) == 1, Harm.ROOM, rooms)
        for name in (name for name in rooms[0] if name in GAMES):
            rooms[0][name] = whole_table(
                GAMES[name].game,
                json.dumps(rooms[0][name]),
                lambda journal: [body for its, body in parts if its == journal],
            )
        for guest in self._guests:
            guest.check_saved(rooms[0], self._may_have_dealt)
