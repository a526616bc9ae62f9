"""A real server whose clock a test moves, with a browser and a terminal at its table."""

from contextlib import AsyncExitStack, asynccontextmanager
from random import Random

from cardgames.engine.cards import parse_cards
from cardgames.games import GAMES
from cardgames.net.address import parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.protocol import Phase
from cardgames.net.room_client import RoomListener
from cardgames.table.deals import Deals
from cardgames.table.messages import Command
from cardgames.table.options import Choices
from tests.support.chromium import HOME_NETWORK
from tests.support.net import serving, until
from tests.support.random_play import MOST_STEPS, RandomPlayer, legal_actions, request_for

CODE = "K7M2PX"
TABLES = {table.name: table for table in GAMES.tables if table.serve is not None}
_A_PILE = {"first_to": 1}
# Seat 1 has the clubs, so it takes every trick and shoots the moon.
_A_SUIT_EACH = " ".join(rank + suit for rank in "23456789TJQKA" for suit in "CDSH")
# Short games that seat 1 wins. A game that is not here is played from a seeded shuffle.
SHORT_GAMES = {
    "snap": ("2C 9D 5H 5S", _A_PILE),
    "slapjack": ("2C 9D JH", _A_PILE),
    "ratscrew": ("2C 9D 5H 5S", _A_PILE),
    "showdown": ("TC TD 9H 5C 9D 8S 6H KC KD", {}),
    "casino": ("TC TD 9H 5C 9D 8S 6H KC KD", {}),
    "crazy-eights": ("2C 9C 3C TC 4C JC 5C QC 6C KC 8H AC 8S KD 7C", {}),
    "hearts": (_A_SUIT_EACH, {"first_to": 1, "seats": 4, "passing": "none"}),
}


class Terminal(RandomPlayer, RoomListener):
    """The client that `cardgames join` uses, following the room from game to game."""

    def __init__(self, client):
        super().__init__(client, Random(0))
        client.room_listener = self

    def moved(self):
        self.game = GAMES[self.client.game].game
        self.client.open(self)

    def cut_off(self, reason, for_good):
        """It comes back by itself."""

    async def catch_up(self, table):
        await until(lambda: self.scene.state == table.state)

    async def play(self, action):
        self.client.send(action.seats[0], request_for(action, self.scene, self.chance))


class Evening:
    def __init__(self, server, clock, leaving):
        self.server, self.clock, self._leaving = server, clock, leaving
        self.port = server.listening.own_address.port
        self.link = f"http://{HOME_NETWORK}:{self.port}/{CODE}"

    @property
    def table(self):
        return self.server.first.table

    def scene(self, seat):
        return self.server.first.game.scene([self.table.update(seat)], (seat,) if seat else ())

    def faces(self, seat):
        places = self.scene(seat).places
        return sorted(card.code for place in places for card in place.cards if card)

    async def terminal(self, name="Bo"):
        address = parse_address(self.link.replace(HOME_NETWORK, "127.0.0.1"))
        await (client := RemoteClient(Visit(address, name), GAMES)).join()
        self._leaving.push_async_callback(client.close)
        return Terminal(client)

    async def heard(self, sending):
        """Wait for the table to take the move that is being sent, and for what that sets off."""
        table, taken = self.table, []
        request = table.request
        table.request = lambda *move: taken.append(request(*move))
        await sending
        await until(lambda: taken)
        del table.request
        self.clock.advance(0.5)  # Longer than a race stays open, or a card uncovered.

    async def step(self, *players):
        """The first of the players, in order of seats, who has a move makes it."""
        for seat, player in enumerate(players, 1):
            if action := _plain_move(self.scene(seat)):
                await player.catch_up(self.table)
                return await self.heard(player.play(action))
        return self.clock.advance(0.5)

    def steps(self):
        """Yield until a game has been dealt and has ended."""
        for _ in range(MOST_STEPS):
            if self.server.first.view().phase is Phase.BETWEEN:
                return
            yield
        raise AssertionError("The game does not end.")


def _plain_move(scene):
    """No pause and no false snap."""
    may_snap = scene.race and scene.race.winnable
    actions = (a for a in legal_actions(scene) if may_snap or not a.timed)
    return next((action for action in actions if action.move != Command.PAUSE), None)


@asynccontextmanager
async def evening(clock, table="showdown", cards=None, rules=None, **options):
    stacked, given = SHORT_GAMES.get(table, ("", {}))
    given = given | (rules or {})
    game, choices = GAMES.tables[TABLES[table]].game, Choices({"delay_ms": 0, "seats": 2} | given)
    setup, deals = game.setup(table, choices, hosted=True), Deals(1, parse_cards(cards or stacked))
    options |= {"make_table": lambda _, clock: game.new_table(setup, deals, clock)}
    async with (
        serving(clock, "", code=CODE, **options) as server,
        AsyncExitStack() as leaving,
    ):
        yield Evening(server, clock, leaving)
