"""A real server on loopback, and a client that speaks the protocol as a bot would."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

from websockets.asyncio.client import connect

from cardgames.engine.cards import parse_cards
from cardgames.games import GAMES
from cardgames.games.blackjack.rules.events import Variant
from cardgames.games.blackjack.rules.house import HouseRules
from cardgames.games.blackjack.table import BlackjackTable
from cardgames.games.blackjack.view import BlackjackSetup
from cardgames.net.address import Address, parse_address
from cardgames.net.client.remote import RemoteClient, Visit
from cardgames.net.connection import Limits
from cardgames.net.server.listening import ListeningSocket
from cardgames.net.server.server import Server
from cardgames.table.deals import SecretDeals

SHOWDOWN = BlackjackSetup(Variant.SHOWDOWN, seats=2, delay_ms=0, turn_seconds=30)
CASINO = BlackjackSetup(Variant.CASINO, HouseRules(), seats=6, delay_ms=0, turn_seconds=30)
# Seat 1 has 5, seat 2 has 19 and the dealer 17; then come a 2, a 3 and a king.
CARDS = "2C TD 9H 3C 9D 8S 2H 3H KC"
PATIENCE = 20
STOPS = SimpleNamespace(count=0)
"""Of servers and proxies. A browser outlives them, and may still ask them for things."""


@asynccontextmanager
async def serving(
    clock,
    cards=CARDS,
    setup=SHOWDOWN,
    make_table=None,
    listening=None,
    limits=None,
    code="CODE",
    **more,
):
    server = Server(
        listening or ListeningSocket("127.0.0.1", 0),
        GAMES,
        make_table or partial(BlackjackTable, setup),
        clock,
        code,
        SecretDeals(top=parse_cards(cards)),
        limits=replace(Limits(guess_seconds=0.01, burst=10_000), **(limits or {})),
        **more,
    )
    await server.start()
    try:
        yield server
    finally:
        STOPS.count += 1
        await server.stop()


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():
            await asyncio.sleep(0.002)


class Bot:
    def __init__(self, socket):
        self.socket = socket
        self.frames = []
        self.updates = []
        self.view = None

    @classmethod
    async def connect(cls, server, **options):
        return cls(await connect(server.listening.own_address.url, proxy=None, **options))

    @classmethod
    async def hello(cls, server, name="Bot", via=None, **fields):
        """Join; `answer` is then the welcome or the goodbye. `via` is options for `connect`."""
        bot = await cls.connect(server, **via or {})
        await bot.send(**{"type": "hello", "protocol": 2, "code": "code", "name": name} | fields)
        bot.answer = await bot.receive()
        if bot.answer["type"] == "welcome":
            await bot.receive()
        return bot

    async def send(self, **message):
        await self.socket.send(json.dumps(message))

    async def receive(self):
        self.frames.append(await asyncio.wait_for(self.socket.recv(), PATIENCE))
        message = json.loads(self.frames[-1])
        if message["type"] == "updates":
            self.updates += message["updates"]
            self.view = self.updates[-1]["view"]
        return message

    async def next(self, kind):
        while (message := await self.receive())["type"] != kind:
            pass
        return message

    async def sync(self):
        """Read all that the server has sent so far, and return the refusals among it."""
        await self.socket.send("end")
        refusals = []
        while "JSON is malformed" not in (reason := (await self.next("refused"))["reason"]):
            refusals.append(reason)
        return refusals

    async def move(self, move, **fields):
        """Make a move at the latest state, and return its refusal, if any."""
        await self.sync()
        await self.send(**{"type": "move", "move": move, "state": self.view["state"]} | fields)
        return next(iter(await self.sync()), None)

    def cards(self, seat):
        return next(hand["cards"] for hand in self.view["round"]["hands"] if hand["seat"] == seat)


class Listener:
    """Stands in for a screen."""

    def __init__(self):
        self.updates, self.refusals, self.cuts = [], [], []

    @property
    def view(self):
        return self.updates[-1].view

    def show(self, updates):
        self.updates += updates

    def refused(self, reason):
        self.refusals.append(reason)

    def cut_off(self, reason, for_good):
        self.cuts.append((reason, for_good))


@asynccontextmanager
async def seated(port, name="Ana", tls=None):
    client, listener = (
        RemoteClient(Visit(Address("127.0.0.1", port, "CODE", bool(tls)), name, tls=tls), GAMES),
        Listener(),
    )
    await client.join()
    client.open(listener)
    try:
        yield client, listener
    finally:
        await client.close()


def server_on_screen(game):
    address = parse_address(re.search(r"cardgames join (\S+)", game.text)[1])
    own = replace(address, host="127.0.0.1")
    return SimpleNamespace(listening=SimpleNamespace(own_address=own)), address.code
