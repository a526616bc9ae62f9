"""Playing at saved tables without a screen."""

import sqlite3
from contextlib import closing, contextmanager

from cardgames.engine.blackjack.events import Variant
from cardgames.engine.blackjack.house import HouseRules
from cardgames.engine.cards import parse_cards
from cardgames.storage.home import Home
from cardgames.storage.local import blackjack_chair, snap_chair
from cardgames.storage.paths import history_file
from cardgames.tables.blackjack.view import BlackjackSetup
from cardgames.tables.deals import Deals
from cardgames.tables.messages import Request
from cardgames.tables.snap.computer import Computer
from cardgames.tables.snap.view import SnapSetup
from tests.support.clock import ManualClock
from tests.support.net import Sitter

WIN, LOSE, TIE = "TC TD TH 9S", "TC TD 8H 9S", "TC TD 9H 9S"


def for_real(cards="", seed=1):
    """Known cards that count as an ordinary game."""
    deals = Deals(seed, parse_cards(cards))
    deals.practice = False
    return deals


def sql(statement):
    """As another program would run it."""
    with closing(sqlite3.connect(history_file(), isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@contextmanager
def history_locked():
    with closing(sqlite3.connect(history_file(), isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


class Window(Sitter):
    """One copy of the app at one table."""

    def __init__(self, open_chair, player=None):
        super().__init__()
        self.home, self.clock = Home(), ManualClock()
        if player:
            self.home.pick_by_name(player, add=True)
        self.chair = open_chair(self.home, self.clock)
        self.chair.open(self)

    @classmethod
    def casino(cls, cards="", player=None, deals=None, delay_ms=0, **rules):
        setup = BlackjackSetup(Variant.CASINO, HouseRules(**rules), delay_ms=delay_ms)
        return cls(lambda *at: blackjack_chair(*at, setup, deals or for_real(cards)), player)

    @classmethod
    def snap(cls, cards="", deals=None, afresh=False):
        computer = Computer(900, exact=True)
        return cls(
            lambda *at: snap_chair(
                *at, SnapSetup(), deals or for_real(cards), computer=computer, afresh=afresh
            )
        )

    @property
    def chips(self):
        return self.view.chips(self.view.player(1)) / 100

    def ask(self, *moves, **fields):
        """A number is a bet."""
        for move in moves:
            more = {"amount": move * 100} if isinstance(move, int) else fields
            self.chair.send(
                1, Request("bet" if isinstance(move, int) else move, self.view.state, **more)
            )
        return self

    def play_snap(self, reaction_ms):
        """Play to the end, snapping each match in `reaction_ms`."""
        while self.view.in_play:
            game = self.view.game
            self.ask("shown", card=game.placed)
            if len(game.top) > 1 and game.top[-1].rank == game.top[-2].rank:
                self.ask("snap", card=game.placed, ms=reaction_ms)
            elif not self.clock.ring_next():
                self.ask("place")
        return self

    def die(self):
        """As a kill would: the locks go, and nothing more is written."""
        self.chair._table.keeper._lock.release()
        self.home.history.close()
