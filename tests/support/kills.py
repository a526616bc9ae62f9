"""Real apps and servers, killed in mid-play and held to what they had shown. Unix only.

A seed fixes the dice for the bets, moves and moments. The cards are the game's own random ones.
"""

import json
import os
import re
import select
import shutil
import subprocess
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardgames.cli.games import GAMES
from cardgames.engine.cards import Card
from cardgames.engine.money import CHIP, parse_chips
from cardgames.storage.history import History
from cardgames.storage.past import past_games
from cardgames.ui.key_guard import DEAD_SECONDS
from tests.support.terminal import CARDGAMES, Terminal

FRESH = 1000 * CHIP
PATIENCE = 30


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
    """`victim` is a kind of `Victim`. `early` is the share of kills that come during start-up."""
    tally, chance = Tally(), Random(seed)
    while tally.kills.total() < kills:
        # After a fault nothing would add up, so the remaining kills get a new folder.
        with tempfile.TemporaryDirectory() as folder:
            try:
                _kill_in_turn(victim(Path(folder), chance, tally), kills, early)
            except Fault as fault:
                tally.faults.append(fault)
                if len(tally.faults) == most_faults:
                    break
    return tally


def _kill_in_turn(victim, kills, early):
    while victim.tally.kills.total() < kills:
        victim.live_and_die(early=victim.chance.random() < early)
    with victim.running():
        victim.come_back()


class Victim:
    """The course of one life. Subclasses start the process, play it and check it."""

    most_moves: int
    longest_waits = (0, 0.002, 0.006, 0.04)

    def __init__(self, folder, chance, tally):
        self.folder, self.chance, self.tally = folder, chance, tally
        self.delay_ms = 0
        self._start_seconds = 0

    def live_and_die(self, early):
        self.delay_ms = self.chance.choice([0, 0, 20])
        early, began = early and self._start_seconds, time.monotonic()
        with self.running() as process:
            if early:  # The first half of start-up is imports, which touch no saved file.
                time.sleep(self.chance.uniform(0.5, 1) * self._start_seconds)
            else:
                self.come_back()
                self._start_seconds = time.monotonic() - began
                self._play_until_the_moment()
            if process.poll() is not None:
                raise RuntimeError(f"It exited by itself, with status {process.returncode}.")
            process.kill()
            process.wait()
            try:
                self.read_last_words()
            finally:
                self.tally.kills["starting" if early else self.doing()] += 1

    def _play_until_the_moment(self):
        """Most moments are just after a move, where it is being saved and shown."""
        for _ in range(self.chance.randrange(self.most_moves)):
            self.move()
            self.await_answer()
        self.move()
        if longest := self.chance.choice(self.longest_waits):
            time.sleep(self.chance.uniform(0, longest))
        else:
            self.await_first_word()

    def pick_bet(self, chips):
        """Now and then everything, so that players go broke."""
        most = min(chips, FRESH) // CHIP
        return most if self.chance.random() < 0.04 else self.chance.randint(1, min(most, 50))


# The app.

_FRAME_END = b"\x1b[1;1H"
_FELT_ROWS = slice(1, 17)
_SUITS = dict(zip("♣♦♥♠", "CDHS", strict=True))
_AMOUNT = r"[\d,]+(?:\.\d+)?"


@dataclass(frozen=True)
class Felt:
    """A solo Casino table at 80x24. It is one widget, so each frame has it whole."""

    banner: str
    cards: Counter
    own: Counter
    hands: tuple
    chips: int
    left: int

    @classmethod
    def read(cls, screen):
        """None until the table is there."""
        rows = screen.split("\n")[_FELT_ROWS]
        text = "\n".join(rows)
        chips, left = re.search(rf"You ({_AMOUNT})$", text, re.M), re.search(r"(\d+) left", text)
        if not (chips and left):
            return None
        banner = re.search(r"── (.+) ──", text)
        hands = tuple(re.findall(rf"(▸ )?(?:soft )?(\d+) · bet ({_AMOUNT})", text))
        words = banner[1] if banner else ""
        cards, own = _corners(rows), _corners(rows[len(rows) // 2 :])
        return cls(words, cards, own, hands, parse_chips(chips[1]), int(left[1]))

    @property
    def deciding(self):
        return "Your turn" in self.banner

    @property
    def broke(self):
        return "Out of chips" in self.banner

    @property
    def betting(self):
        return "Your bet" in self.banner or self.broke

    @property
    def net(self):
        if found := re.match(rf"You (win|lose) ({_AMOUNT})", self.banner):
            return parse_chips(found[2]) * (1 if found[1] == "win" else -1)
        return 0 if "break even" in self.banner else None


def _corners(rows):
    return Counter(
        Card.parse(rank[0] + _SUITS[suit[0]])
        for row, below in pairwise(rows)
        for suit in re.finditer("[♣♦♥♠]", below)
        if (rank := re.match("10|[2-9AJQK]", row[suit.start() :]))
    )


class _Frames(Terminal):
    """Gives `on_frame` the screen after each whole frame."""

    def __init__(self, command, home, on_frame):
        super().__init__(command, home=home)
        self._on_frame, self._unfinished, self._draw = on_frame, b"", self._emulator.feed
        self._emulator = SimpleNamespace(feed=self._take)

    def _take(self, data):
        *frames, self._unfinished = (self._unfinished + data).split(_FRAME_END)
        for frame in frames:
            self._draw(frame + _FRAME_END)
            self._on_frame(self.text)

    def until(self, condition):
        while not condition():
            if not self.read(PATIENCE):
                raise TimeoutError(f"The app has stopped at:\n{self.text}")


@dataclass
class _Round:
    """What the screen has shown of a round since its bet was made."""

    bet: int
    cards: Counter = field(default_factory=Counter)
    net: int | None = None


class App(Victim):
    """Plays through the terminal, and compares what that showed with the history."""

    most_moves = 10

    def __init__(self, *given):
        super().__init__(*given)
        self._rounds, self._records = [], []
        self._felt = self._pressed_at = None
        self._bankroll = FRESH
        self._rebuy_at, self._rebuy_shown = None, False

    @contextmanager
    def running(self):
        command = [*CARDGAMES, "blackjack", "--table", "casino", "--delay-ms", str(self.delay_ms)]
        self._back = False
        with _Frames(command, self.folder, self._see) as self._terminal:
            yield self._terminal.process

    def come_back(self):
        self._terminal.until(lambda: self._back)

    def move(self):
        felt = self._felt
        if felt.deciding:
            self._press(self._pick_key(felt))
        elif felt.broke:
            self._rebuy_at, self._rebuy_shown = len(self._rounds), False
            self._press("enter")
        else:
            self._bet(self.pick_bet(felt.chips))

    def _pick_key(self, felt):
        if "insurance" in felt.banner:
            return self.chance.choice("yn" if felt.chips >= self._rounds[-1].bet else "n")
        untouched = felt.cards.total() == 3 and felt.chips >= self._rounds[-1].bet
        if untouched and len({card.rank for card in felt.own}) == 1:
            return "p"
        return self.chance.choice("hhssdr" if untouched else "hss")

    def _bet(self, bet):
        self._terminal.press(str(bet))
        self._terminal.until(lambda: f" {bet}_" in self._felt.banner)
        self._rounds.append(_Round(bet * CHIP))
        self._press("enter")

    def _press(self, key):
        self._pressed_at = self._felt
        self._terminal.press(key)

    def await_answer(self):
        rebuying = self._pressed_at.broke
        self._terminal.until(lambda: self.doing() in ("deciding", "between rounds"))
        if rebuying:
            time.sleep(DEAD_SECONDS + 0.05)

    def await_first_word(self):
        select.select([self._terminal.master], [], [], PATIENCE)

    def doing(self):
        if self._pressed_at:
            return "move unanswered"
        if self._felt.betting:
            return "between rounds"
        return "deciding" if self._felt.deciding else "dealing"

    def _see(self, screen):
        if (felt := Felt.read(screen)) is None:
            return
        if not self._back:
            self._check_return(felt)
        elif felt == self._pressed_at:
            return
        self._felt, self._pressed_at, self._back = felt, None, True
        if felt.betting and not felt.broke:
            self._rebuy_shown = True
        if felt.cards:
            self._note(felt, self._rounds[-1])

    def _note(self, felt, round_):
        round_.cards |= felt.cards
        if felt.net is not None:
            require(round_.net in (None, felt.net), Harm.LOST, round_, felt)
            self.tally.seen["results"] += round_.net is None
            round_.net = felt.net

    def _check_return(self, felt):
        if len(self._rounds) > len(self._records):
            self._check_open_round(felt, self._rounds[-1])
        else:
            require(not felt.deciding, Harm.TWICE, "a recorded round is open again", felt)
        if felt.betting:
            require(felt.chips == self._bankroll, Harm.CHIPS, self._bankroll, felt)

    def _check_open_round(self, felt, round_):
        if not (round_.cards or felt.deciding):
            self._rounds.pop()  # The kill came before the bet was taken.
            return
        require(felt.deciding and round_.cards <= felt.cards, Harm.HAND, round_, felt)
        if self.doing() == "deciding":
            require(felt == self._felt, Harm.HAND, self._felt, felt)
        self.tally.seen["hands that came back"] += 1

    def read_last_words(self):
        while self._terminal.read(PATIENCE):
            pass
        records, self._bankroll = _saved(self.folder)
        known = len(self._records)
        require(records[:known] == self._records, Harm.LOST, "an older record has changed")
        self._records = records
        last = max(0, known - 1)  # Its result may have been shown only after the restart.
        _check_results(self._rounds[last:], records[last:])
        _check_shoes([_record_of(past) for past in records[last:]])
        self._check_bankroll()

    def _check_bankroll(self):
        balance = FRESH
        for past in self._records:
            balance = (FRESH if balance < CHIP else balance) + past.gain
            require(past.bankroll == balance, Harm.CHIPS, balance, past)
        allowed = {balance}
        if balance < CHIP and self._rebuy_at == len(self._records):
            allowed = {FRESH} if self._rebuy_shown else {balance, FRESH}
        require(self._bankroll in allowed, Harm.CHIPS, allowed, self._bankroll)


def _saved(home):
    """Read from a copy, so that the next app finds the files just as the kill left them."""
    with tempfile.TemporaryDirectory() as copy:
        for file in home.glob("history.sqlite3*"):
            shutil.copy(file, copy)
        with closing(History(Path(copy, "history.sqlite3"))) as history:
            return list(past_games(history, "")), history.bankroll("")


def _record_of(past):
    return past.retold(GAMES).stored.record


def _check_results(rounds, records):
    require(len(records) <= len(rounds), Harm.TWICE, f"{len(records)} records of", rounds)
    for round_, past in zip(rounds, records, strict=False):
        record = _record_of(past)
        require(round_.bet == record.stakes[0].bet, Harm.LOST, round_, past)
        require(round_.net in (None, past.gain), Harm.LOST, round_, past)
        require(round_.cards <= Counter(record.cards_dealt()), Harm.HAND, round_, past)
    for round_ in rounds[len(records) :]:
        require(round_.net is None, Harm.LOST, round_)


def _check_shoes(records):
    """Each round takes up the shoe where the last left it, until the cut card."""
    for last, record in pairwise(records):
        require((record.shoe, record.dealt) != (last.shoe, last.dealt), Harm.TWICE, record)
        dealt = last.dealt + len(last.cards_dealt())
        follows = (last.shoe, dealt) if dealt < last.rules.cut else (record.shoe, 0)
        require((record.shoe, record.dealt) == follows, Harm.HAND, last, record)


# The server.


class _Client:
    """Keeps its own books, and checks each view against the one before, restart or not."""

    def __init__(self, name, seen):
        self.name, self._seen = name, seen
        self.welcome = self.view = None
        self.unanswered = None
        """Somebody's seat and move, which the server may or may not have made."""
        self._chips = {}

    def join(self, socket, code):
        self.socket = socket
        hello = {"type": "hello", "protocol": 1, "code": code, "name": self.name}
        socket.send(json.dumps(hello | ({"token": self.welcome["token"]} if self.welcome else {})))
        answer = json.loads(socket.recv(PATIENCE))
        answer.pop("note", None)  # It may say what was missed.
        self.welcome = self.welcome or answer
        require(answer == self.welcome and answer["type"] == "welcome", Harm.SEAT, answer)
        self.receive()

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        if message["type"] != "updates":
            raise RuntimeError(f"The server said {message}")
        for update in message["updates"]:
            self._see(update["view"])
        self.unanswered = None

    def await_company(self, count):
        """Until everyone is there, and the table is waiting for one of them."""
        while (
            self.unanswered
            or self.view["phase"] == "dealing"
            or sum(player["connected"] for player in self.view["players"]) < count
        ):
            self.receive()

    def _see(self, view):
        if old := self.view:
            _check_seats(old, view)
            _check_progress(old, view, self.unanswered)
            if _finished(view) > _finished(old):
                self._settle(view["round"])
        for player in view["players"]:
            self._check_chips(player["seat"], player["chips"])
        self.view = view

    def _settle(self, round_):
        self._seen["results"] += 1
        for purse in round_["purses"]:
            self._chips[purse["seat"]] += purse["net"]

    def _check_chips(self, seat, chips):
        if self.unanswered == (seat, "rebuy") and chips == FRESH:
            self._chips[seat] = FRESH
        require(self._chips.setdefault(seat, FRESH) == chips, Harm.CHIPS, seat, chips, self._chips)


def _finished(view):
    """Everyone plays every round, so any score counts them."""
    return max((p["wins"] + p["losses"] + p["ties"] for p in view["players"]), default=0)


def _begun(view):
    return _finished(view) + (view["phase"] != "waiting")


def _hands(round_):
    return [*round_["hands"], round_["dealer"]]


def _cards(round_):
    return Counter((h["seat"], card) for h in _hands(round_) for card in h["cards"] if card)


def _results(round_):
    """A bust or a surrender is an outcome at once, but has no net until the hands are settled."""
    return Counter((h["seat"], h[f]) for h in round_["hands"] for f in ("outcome", "net") if h[f])


def _shoe_at_the_deal(round_):
    return round_["cards_left"] + sum(len(hand["cards"]) for hand in _hands(round_))


def _check_seats(old, new):
    before, now = ({(p["seat"], p["name"]) for p in view["players"]} for view in (old, new))
    require(before <= now, Harm.SEAT, before, now)


def _check_progress(old, new, unanswered):
    require(_finished(new) >= _finished(old), Harm.LOST, old, new)
    require(_finished(new) <= _begun(old) + bool(unanswered), Harm.TWICE, old, new)
    require(_begun(new) >= _begun(old), Harm.HAND, old, new)
    if _begun(new) > _begun(old):
        require(all(p["playing"] for p in new["players"]), Harm.SEAT, "dealt out", old, new)
        require(_shoe_at_the_deal(new["round"]) == old["cards_left"], Harm.HAND, old, new)
    elif old["round"]:
        may_move = old["phase"] == "dealing" or (old["phase"] == "deciding" and unanswered)
        _check_same_round(old["round"], new["round"], may_move)
    if old["phase"] == "waiting":
        _check_bets(old, new)


def _check_same_round(old, new, may_move):
    require(new and _cards(old) <= _cards(new), Harm.HAND, old, new)
    require(_results(old) <= _results(new), Harm.LOST, old, new)
    require(_shoe_at_the_deal(old) == _shoe_at_the_deal(new), Harm.HAND, old, new)
    require(may_move or old == new, Harm.HAND, old, new)


def _check_bets(old, new):
    holders = new["round"]["hands"] if _begun(new) > _begun(old) else new["players"]
    bets = {(player["seat"], player["bet"]) for player in old["players"] if player["bet"]}
    require(bets <= {(holder["seat"], holder["bet"]) for holder in holders}, Harm.HAND, old, new)


class Server(Victim):
    """Three clients play at one table, and come back with their tokens."""

    most_moves = 30

    def __init__(self, *given):
        super().__init__(*given)
        self._clients = [_Client(name, self.tally.seen) for name in ("Ana", "Ben", "Cy")]

    @contextmanager
    def running(self):
        # A new port each time, since something else might take the old one in between.
        flags = f"--headless --table casino --port 0 --turn-seconds 3600 --delay-ms {self.delay_ms}"
        command = [*CARDGAMES, "serve", *flags.split(), "--data", str(self.folder / "data")]
        env = dict(os.environ, CARDGAMES_HOME=str(self.folder / "home"))
        self._joined = []
        with ExitStack() as self._stack:
            process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
            self._log = self._stack.enter_context(process).stdout
            try:
                yield process
            finally:
                process.kill()

    def come_back(self):
        url, code = self._address()
        if (view := self._clients[0].view) and view["phase"] != "waiting":
            self.tally.seen["hands that came back"] += len(view["round"]["hands"])
        for client in self.chance.sample(self._clients, len(self._clients)):
            client.join(self._stack.enter_context(connect(url, proxy=None)), code)
            self._joined.append(client)
        self.await_answer()

    def _address(self):
        for line in self._log:
            if found := re.search(r"join (127\.0\.0\.1:\d+)/(\w+)", line):
                return f"ws://{found[1]}", found[2]
        raise RuntimeError("The server did not start.")

    def move(self):
        view = self._clients[0].view
        seat, move = self._pick_move(view)
        for client in self._clients:
            client.unanswered = (seat, move["move"])
        mover = next(client for client in self._clients if client.welcome["seat"] == seat)
        mover.socket.send(json.dumps({"type": "move", "state": view["state"]} | move))

    def _pick_move(self, view):
        if view["phase"] == "deciding":
            round_ = view["round"]
            seat = round_["hands"][round_["turn"]]["seat"]
            return seat, {"move": self.chance.choice(round_["moves"])}
        player = self.chance.choice([player for player in view["players"] if not player["ready"]])
        if player["chips"] < CHIP:
            return player["seat"], {"move": "rebuy"}
        return player["seat"], {"move": "bet", "amount": self.pick_bet(player["chips"]) * CHIP}

    def await_answer(self):
        for client in self._clients:
            client.await_company(len(self._clients))

    def await_first_word(self):
        self._joined[0].receive()

    def read_last_words(self):
        for client in self._joined:
            with suppress(ConnectionClosed):
                while True:
                    client.receive()

    def doing(self):
        client = self._joined[0]
        phase = "move unanswered" if client.unanswered else client.view["phase"]
        return "between rounds" if phase == "waiting" else phase
