"""Playing at saved tables without a screen."""

import sqlite3
from contextlib import closing, contextmanager

from cardgames.engine.cards import parse_cards
from cardgames.games import GAMES
from cardgames.storage.local import local_client
from cardgames.storage.paths import history_file
from cardgames.storage.user_data import UserData
from cardgames.table.deals import Deals
from cardgames.table.messages import Request
from cardgames.table.options import Choices
from tests.support.clock import ManualClock
from tests.support.net import Listener

WIN, LOSE, TIE = "TC TD TH 9S", "TC TD 8H 9S", "TC TD 9H 9S"


def for_real(cards="", seed=1):
    """Known cards that count as an ordinary game, since no flag asked for them."""
    return Deals(seed, parse_cards(cards))


def table_named(name):
    return next(table for table in GAMES.tables if table.name == name)


def new_user():
    return UserData(GAMES)


def newest_unfinished(user):
    return next(iter(user.games_to_carry_on()), None)


def sql(statement):
    """As another program would run it."""
    with closing(sqlite3.connect(history_file(), isolation_level=None)) as db:
        return db.execute(statement).fetchall()


@contextmanager
def history_locked():
    with closing(sqlite3.connect(history_file(), isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield


class Window(Listener):
    """One copy of the app at one table."""

    def __init__(self, open_client, player=None):
        super().__init__()
        self.user, self.clock = new_user(), ManualClock()
        if player:
            self.user.pick_by_name(player, add=True)
        self.client = open_client(self.user, self.clock)
        self.client.open(self)

    @classmethod
    def at(cls, table, deals=None, player=None, afresh=False, **given):
        """`given` are options by name. With `seed` among them, the game is practice."""
        return cls(
            lambda *at: local_client(*at, table_named(table), Choices(given), afresh, deals), player
        )

    @classmethod
    def casino(cls, cards="", player=None, **given):
        deals = None if "seed" in given else for_real(cards)
        return cls.at("casino", deals, player, **{"delay_ms": 0} | given)

    @classmethod
    def snap(cls, cards="", afresh=False, **given):
        deals = None if "seed" in given else for_real(cards)
        return cls.at("snap", deals, None, afresh, **{"reaction_ms": 900} | given)

    @property
    def chips(self):
        return self.view.chips(self.view.player(1)) / 100

    def ask(self, *moves, **fields):
        """A number is a bet."""
        for move in moves:
            more = {"amount": move * 100} if isinstance(move, int) else fields
            self.client.send(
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
        self.client._table.saver._lock.release()
        self.user.history.close()
